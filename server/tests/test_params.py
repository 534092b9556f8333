from ds_parsers.model import Signature
from ds_server.replies.params import EVERYTHING, ParamWriter


def test_omitted_attributes_are_named_as_exceptions():
    text = ParamWriter(EVERYTHING, {}).signature(Signature(element="input", omitted=("onChange", "type")), "Props")
    assert text.endswith("Also takes the attributes of `<input>`, except `onChange`, `type`.")
