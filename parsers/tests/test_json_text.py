import pytest

from ds_parsers.json_text import decode_json, read_json_object
from ds_parsers.tree import SourceTree


def test_half_of_a_surrogate_pair_is_replaced_and_a_whole_one_is_kept():
    text = r'{"a\uD800": ["\ud83d\ude95", "\\ud800"]}'
    assert decode_json(text) == {"a\ufffd": ["🚕", r"\ud800"]}


def test_comments_are_taken_only_where_they_are_allowed():
    assert decode_json("{a: 1, /* b */}", comments=True) == {"a": 1}
    with pytest.raises(ValueError, match="line 1"):
        decode_json("{a: 1}")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[]", "is not a JSON object"),
        ('{\n"a" 1}', "is not valid JSON: Expecting ':' delimiter: line 2"),
        ("[" * 200_000, "is not valid JSON: nested too deeply"),
    ],
    ids=["list", "broken", "deep"],
)
def test_a_file_that_holds_no_object_is_reported(write, text, reason):
    tree = SourceTree(write({"a.json": text}))
    assert read_json_object(tree, tree.root / "a.json", comments=True) == {}
    assert [each.reason[: len(reason)] for each in tree.skipped] == [reason]
