from ds_parsers.model import Example
from ds_server.replies.excerpt import short_examples

PAGE = """\
import { Modal } from 'kit';

export const Demo = () => {
  const [open, setOpen] = useState(false);
  return (
    <Modal.Root>
      <Modal
        open={open}
      >
        Hello
      </Modal>
      <Button onClick={() => setOpen(true)} />
    </Modal.Root>
  );
};"""


def first(code, name, limit):
    return next((example.code for example in short_examples([Example(code)], name, limit)), None)


def test_a_short_example_is_shown_whole_and_a_long_one_as_its_use_of_the_component():
    assert first(PAGE, "Modal", 1000) == PAGE
    assert first(PAGE, "Modal", 100) == "<Modal\n  open={open}\n>\n  Hello\n</Modal>"
    assert first(PAGE, "Modal", 10) is None


def test_a_call_is_cut_where_it_closes():
    code = "Column {\n    Chip(\n        a = 1,\n    ) { Text(x) }\n    Chip(b = 2)\n}"
    assert first(code, "Chip", 40) == "Chip(\n    a = 1,\n) { Text(x) }"


def test_an_element_cut_out_of_its_page_loses_the_page_s_margin():
    assert first("<Note>\n      <b />\n    </Note>", "Note", 100) == "<Note>\n  <b />\n</Note>"
