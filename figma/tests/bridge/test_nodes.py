import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_figma.bridge.geometry import Span, arrange
from ds_figma.bridge.nodes import Layer, read_design


def said(facts):
    return {fact.name: fact.value for fact in facts}


def arranged(size, *boxes):
    arrangement = arrange(size, [(Span(x, x + width), Span(y, y + height)) for x, y, width, height in boxes])
    return said(arrangement.facts), [(place, said(facts)) for place, facts in arrangement.children]


def read(layer):
    return read_design([msgspec.convert(layer, Layer)]).roots[0]


def test_even_children_are_a_column_with_gap_and_padding_in_reading_order():
    facts, children = arranged((132, 80), (16, 44, 100, 20), (16, 16, 100, 20))
    assert facts == {"layout": "column", "gap": "8px", "padding": "16px"}
    assert children == [(1, {}), (0, {})]


def test_a_centred_row_keeps_its_alignment_and_spare_room_is_no_padding():
    facts, _ = arranged((300, 40), (12, 8, 24, 24), (40, 11.5, 60, 17))
    assert facts == {
        "layout": "row",
        "gap": "4px",
        "align-items": "center",
        "padding-left": "12px",
        "padding-y": "8px",
    }


def test_uneven_children_get_margins_and_no_gap():
    facts, children = arranged((200, 300), (0, 0, 200, 40), (16, 48, 100, 20), (16, 100, 50, 20))
    assert facts == {"layout": "column"}
    assert [own for _, own in children] == [
        {},
        {"margin-top": "8px", "margin-left": "16px"},
        {"margin-top": "32px", "margin-left": "16px"},
    ]


@pytest.mark.parametrize("second", [(5, 5, 10, 10), (20, 20, 10, 10), (-20, 0, 10, 10)], ids=["over", "aslant", "out"])
def test_children_in_no_sure_line_keep_their_positions(second):
    facts, children = arranged((100, 100), (0, 0, 10, 10), second)
    assert (facts, children[1]) == (
        {},
        (1, {"position": "absolute", "left": f"{second[0]}px", "top": f"{second[1]}px"}),
    )


@given(
    st.lists(st.tuples(*[st.integers(0, 3).map(lambda n: n * 8)] * 2, *[st.sampled_from([8, 16, 24])] * 2), min_size=2)
)
def test_laying_a_column_out_again_puts_every_child_where_it_was(steps):
    boxes, y = [], 0
    for x, gap, width, height in steps:
        boxes.append((x, y + gap, width, height))
        y += gap + height
    facts, children = arranged((64, y + 8), *boxes)

    def length(facts, *names):
        return next((float(facts[name].removesuffix("px")) for name in names if name in facts), 0)

    left, right = (length(facts, f"padding-{side}", "padding-x", "padding") for side in ("left", "right"))
    y = length(facts, "padding-top", "padding-y", "padding")
    for place, own in children:
        spare = 64 - left - right - boxes[place][2]
        x = left + length(own, "margin-left") + spare * {"center": 0.5, "flex-end": 1}.get(facts.get("align-items"), 0)
        y += length(own, "margin-top")
        laid = (x, y) if facts.get("layout") == "column" else (length(own, "left"), length(own, "top"))
        assert laid == boxes[place][:2]
        y += boxes[place][3] + length(facts, "gap")


def test_a_groups_children_are_measured_from_the_group(layer):
    group = layer(
        "1:1", "G", (100, 50, 30, 10), layer("1:2", "A", (100, 50, 10, 10)), layer("1:3", "B", (120, 50, 10, 10))
    )
    assert said(read(group | {"type": "GROUP"}).facts) == {
        "width": "30px",
        "height": "10px",
        "layout": "row",
        "gap": "10px",
    }


def test_hidden_layers_take_no_part(layer):
    node = read(layer("1:1", "F", (0, 0, 10, 10), layer("1:2", "Seen"), layer("1:3", "Hidden", visible=False)))
    assert [(child.name, len(child.facts)) for child in node.children] == [("Seen", 2)]


@pytest.mark.parametrize(
    ("type", "fills", "kind", "paints"),
    [
        ("TEXT", "solid(rgba(26,26,26,1))", "text", [("color", "#1a1a1a")]),
        ("FRAME", "solid(rgba(0,0,0,0.20000000298023224))", "frame", [("background", "#00000033")]),
        ("FRAME", "solid(rgba(0,0,0,1)), solid(rgba(255,255,255,1)), solid", "frame", [("background", "#ffffff")]),
        ("FRAME", "gradient_linear", "frame", [("background", "linear gradient")]),
        ("INSTANCE", "none", "instance", []),
        ("RECTANGLE", "solid(rgba(0,0,0,1)), image", "image", []),
    ],
)
def test_fills_become_the_colours_that_show(layer, type, fills, kind, paints):
    node = read(layer("1:1", "N", type=type, fills=fills))
    assert (node.kind, [(fact.name, fact.value) for fact in node.facts[2:]]) == (kind, paints)
