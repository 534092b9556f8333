import pytest

from ds_parsers.comments import note_on_deprecated
from ds_parsers.model import Param, Signature
from ds_server.replies.params import LEVELS, ParamWriter

CALLBACK = "(change: { event: React.ChangeEvent<HTMLInputElement>; value: string; index: number }) => void"


def written(*params, level=-1, **signature):
    return ParamWriter(LEVELS[level], {}).signature(Signature(params, **signature), "Props").splitlines()[1:]


def test_short_of_room_literals_stand_in_for_their_type_s_name():
    size = Param("size", "Size", values=('"s"', '"m"'), closed=True, nullable=True)
    assert written(size, level=0) == ['- `size: Size` One of `"s" | "m"`.']
    assert written(size) == ['- `size: "s" | "m" | null`']


def test_an_enum_keeps_its_name():
    tone = Param("tone", "Tone", values=(".info", ".error"), closed=True)
    assert written(tone) == ["- `tone: Tone` One of `.info | .error`."]


def test_an_enum_member_that_repeats_a_string_is_left_out():
    side = Param("side", "Side", values=("Side.topStart", '"top-start"', "Side.end"), closed=True)
    assert written(side) == ['- `side: Side` One of `"top-start" | Side.end`.']


def test_a_long_union_is_not_given_twice_and_its_last_value_is_not_traded_for_a_count():
    values = tuple(f'"colour-{number}"' for number in range(9))
    assert written(Param("c", " | ".join(values), values=values, closed=True)) == [f"- `c: {' | '.join(values)}`"]


def test_the_change_handler_and_required_types_are_whole_where_routine_attributes_are_packed():
    routine = [Param(f"aria-{name}", "string") for name in "abcdefg"]
    reply = written(*routine, Param("onChange", CALLBACK), Param("render", CALLBACK, required=True))
    assert f"- `onChange: {CALLBACK}`" in reply
    assert f"- `render: {CALLBACK}` **required**" in reply
    assert reply[-1] == "- aria-f, aria-g: `string`"


def test_the_attributes_of_any_element_are_not_called_those_of_the_html_tag():
    assert written(element="html")[-1] == "Also takes HTML attributes."


def test_short_of_room_deprecated_props_are_only_named_and_with_room_their_reasons_are_cut():
    old = Param("space", "number", deprecated="Use gap. " + "It was a long story. " * 30)
    assert written(old, Param("gap", "number")) == ["- `gap: number`", "- deprecated: space"]
    [line] = written(old, level=0)
    assert line.startswith("- `space: number` **Deprecated.** Use gap.") and len(line) < 200


@pytest.mark.parametrize("level", range(len(LEVELS)))
def test_a_deprecated_value_is_marked_once_at_every_level(level):
    doc = "How large it is. " + note_on_deprecated([('"kilo"', "")])
    [line] = written(Param("size", '"s" | "kilo"', values=('"s"', '"kilo"'), closed=True, doc=doc), level=level)
    assert line.count('Deprecated values: `"kilo"`') == 1


def test_optional_fields_that_differ_only_in_name_share_a_line():
    fields = (*(Param(name, "number") for name in ("xs", "sm", "md", "lg")), Param("base", "number", required=True))
    assert written(Param("gap", "Gaps", fields=fields))[1:] == [
        "  - `xs, sm, md, lg: number`",
        "  - `base: number` **required**",
    ]
