import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_catalog.catalog import Catalog
from ds_figma.code_connect import Link, read_map
from ds_figma.design import Fact, Node
from ds_figma.instances import Instance
from ds_figma.instances.matching import MAX_SEARCHES
from ds_figma.layers import LayerMapper
from ds_indexer.config import load_config
from ds_indexer.errors import DsError
from ds_indexer.pipeline import build_index

LINK = "https://figma.com/design/KEY?node-id="
PROPS = {
    "Button": 'tone?: "brand" | "danger"; size?: "sm" | "lg"; isDisabled?: boolean; label?: string; icon?: string',
    "TextField": "label: string; onChange?: (valid: boolean, text: string) => void",
    **dict.fromkeys(["BareInput", "IconButton", "Frame", "Form", "Table", "Radio", "Calendar", "Icon"], "id?: string"),
    **dict.fromkeys(["Header", "AlertInfo", "AlertInfoSubtle", "AlertDanger", "OutlinedTile"], "size?: number"),
    **dict.fromkeys(["Tile", "TileHeader", "FlatTile"], 'variant?: "flat" | "raised"'),
}
FILES = {
    "ds-mcp.toml": '[[projects]]\nid = "kit"\npath = "ui"',
    "package.json": '{"name": "kit"}',
    "figma.config.json": json.dumps({"codeConnect": {"documentUrlSubstitutions": {"<FIGMA_MAIN_CTA>": f"{LINK}1-1"}}}),
    **{f"ui/{name}.tsx": f"export const {name} = (p: {{ {props} }}) => <div />;" for name, props in PROPS.items()},
    "ui/Tick.tsx": 'export const Tick = (p: React.ComponentProps<"input"> & { isDisabled?: boolean }) => <input />;',
    "ui/Tag.tsx": """export enum Hue { green = "green", red = "red" }
        export const Tag = (p: { hue?: Hue | "green" | "red"; isInline?: boolean; hasAvatar?: boolean }) => <b />;""",
    "ui/icons.tsx": "".join(f"export const {x}Icon = () => <svg><path /></svg>;\n" for x in ("Trash", "Radio")),
    "figma/all.figma.tsx": f"""
        figma.connect(Button, "<FIGMA_MAIN_CTA>", {{
          props: {{ tone: figma.enum("Mood", {{ Loud: "danger", Gone: "ghost" }}), old: figma.string("Old") }},
          example: (props) => <Button {{...props}} />,
        }});
        figma.connect(TextField, "{LINK}2-2");
        figma.connect(BareInput, "{LINK}2-2", {{ variant: {{ "Has label": false }} }});
        figma.connect(Carousel, "{LINK}3-3");
        figma.connect(TrashIcon, "{LINK}4-4");
    """,
}
TEXT = Node(kind="text", text="Go")
SMALL = {"facts": (Fact("width", "20px"), Fact("height", "20px")), "children": (Node(kind="vector"),)}


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    build_index(config := load_config(folder / "ds-mcp.toml"))
    return Catalog(config).read(lambda snapshot: snapshot)


def instance(name, properties=(), **more):
    return Node(
        **{"id": "9:9", "kind": "instance", "children": (TEXT,)} | more,
        name=name,
        properties=tuple(dict(properties).items()),
    )


def mapped(snapshot, node, link=None, project=None, file_key=None):
    found = snapshot.one(project)
    return LayerMapper(snapshot, found, found.platform.name, link and {node.id: link}, file_key).map(node)


def outcome(result):
    return result.via, result.found and result.found.component.name


@pytest.mark.parametrize(
    ("layer", "component"),
    [
        ("Button", "Button"),
        ("Forms / Text field", "TextField"),
        ("Form/Text field", "TextField"),
        ("❖ _text-field (new)", "TextField"),
        ("Button/Primary", "Button"),
        ("Button/Icon", "IconButton"),
        ("Icon Button", "IconButton"),
        ("kit-button", "Button"),
        ("Button 2", "Button"),
        ("Text field - Default", "TextField"),
        ("Danger button", "Button"),
        ("InputsTextField", "TextField"),
        ("Header", "Header"),
    ],
)
def test_a_layer_maps_by_its_name(kit, layer, component):
    assert outcome(mapped(kit, instance(layer))) == ("name", component)


@pytest.mark.parametrize("layer", ["Frame 12", "Frame", "Form/Date picker", "Table/Row", "Big button", "Header", "✶"])
def test_a_default_name_a_folder_a_part_and_a_word_for_any_frame_match_nothing(kit, layer):
    assert mapped(kit, instance(layer, kind="frame")) is None


@pytest.mark.parametrize(
    ("layer", "properties", "component", "props"),
    [
        ("Alert", {"Type": "Danger", "Size": "32px"}, "AlertDanger", {"size": "32"}),
        ("Alert", {"Style": "Subtle", "Type": "Info"}, "AlertInfoSubtle", {}),
        ("Alert", {"Type": "Info", "Subtle": "true"}, "AlertInfoSubtle", {}),
        ("Tile", {"Style": "Outlined"}, "OutlinedTile", {}),
        ("Tile", {"Style": "Flat"}, "Tile", {"variant": '"flat"'}),
    ],
)
def test_a_variant_that_is_no_prop_may_be_a_component_of_its_own(kit, layer, properties, component, props):
    result = mapped(kit, instance(layer, properties))
    assert (outcome(result), dict(result.props), result.unmapped) == (("name", component), props, ())


def test_a_variant_never_leads_to_a_part_and_without_one_the_choices_are_listed(kit):
    assert outcome(mapped(kit, instance("Tile", {"Type": "Header"}))) == ("name", "Tile")
    undecided = mapped(kit, instance("Alert"))
    assert outcome(undecided) == ("none", None)
    assert {"AlertInfo", "AlertDanger"} <= set(undecided.note.replace(",", "").split())


def test_what_exists_only_inside_another_component_does_not_take_a_name(tmp_path):
    (tmp_path / "ds-mcp.toml").write_text('[[projects]]\nid = "kt"\npath = "kt"\n[[projects]]\nid = "sw"\npath = "sw"')
    buttons = ("AddonScope.Button", "ButtonFilled", "ButtonGhost")
    sources = {
        "kt/Buttons.kt": "package a\nclass AddonScope\n" + "".join(f"@Composable fun {x}() {{}}\n" for x in buttons),
        "sw/Card.swift": """import SwiftUI
            public struct Card: View { public init() {}; public var body: some View { Text("") } }
            public extension Card { func subtitle(_ text: String) -> Card { self } }
            public extension View { func tooltip(_ text: String) -> some View { self } }""",
    }
    for name, text in sources.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    build_index(config := load_config(tmp_path / "ds-mcp.toml"))
    index = Catalog(config).read(lambda snapshot: snapshot)
    assert "ButtonFilled, ButtonGhost" in mapped(index, instance("Button"), project="kt").note
    assert outcome(mapped(index, instance("Button", {"Type": "Ghost"}), project="kt")) == ("name", "ButtonGhost")
    assert mapped(index, instance("Subtitle"), project="sw").via != "name"
    assert outcome(mapped(index, instance("Tooltip"), project="sw")) == ("name", "tooltip")
    assert mapped(index, instance("Tooltip", kind="frame"), project="sw") is None


def test_a_text_layer_is_never_a_component(kit):
    assert mapped(kit, Node(name="Button", kind="text", text="Button")) is None


def test_icons_and_components_of_one_name_are_told_apart(kit):
    assert outcome(mapped(kit, instance("Radio", {"Checked": "true"}, **SMALL))) == ("name", "Radio")
    assert mapped(kit, instance("Radio", {"Size": "20"}, **SMALL)).code == "<RadioIcon />"
    assert "TODO" in mapped(kit, instance("Icon/Calendar", **SMALL)).code


def test_properties_become_only_props_and_values_that_exist(kit):
    properties = {"Type": "Danger", "Size": "Large", "State": "Disabled", "Label#1:0": "Pay", "Icon": "Cart"}
    result = mapped(kit, instance("Button", properties | {"Tone": "Ghost", "Has label": "False"}))
    assert dict(result.props) == {"tone": '"danger"', "size": '"lg"', "isDisabled": "true", "label": '"Pay"'}
    assert dict(result.unmapped) == {"Icon": "Cart", "Tone": "Ghost", "Has label": "False"}
    assert mapped(kit, instance("Button/Brand")).props == (("tone", '"brand"'),)
    assert mapped(kit, instance("Text field", {"On change": "true"})).props == ()


def test_a_value_that_is_both_a_literal_and_a_member_is_given_as_the_literal(kit):
    assert mapped(kit, instance("Tag", {"Hue": "Green"})).props == (("hue", '"green"'),)


def test_a_word_before_the_name_may_be_a_switch_that_says_what_the_component_is(kit):
    result = mapped(kit, instance("Inline tag"))
    assert (outcome(result), result.props) == (("name", "Tag"), (("isInline", "true"),))
    assert mapped(kit, instance("Avatar tag")).via != "name"


def test_a_switch_that_is_off_or_that_shows_a_part_picks_no_other_component(kit):
    assert outcome(mapped(kit, instance("Alert", {"Type": "Info", "Subtle": "false"}))) == ("name", "AlertInfo")
    assert outcome(mapped(kit, instance("Button", {"Icon": "true"}))) == ("name", "Button")


def test_an_elements_attribute_stands_in_where_the_component_has_no_prop_for_it(kit):
    result = mapped(kit, instance("Tick", {"Checked": "Yes", "State": "Disabled"}))
    assert dict(result.props) == {"checked": "true", "isDisabled": "true"}


@pytest.mark.parametrize(
    ("project", "component", "value"),
    [
        ("harbor-web", "Button", '"critical"'),
        ("harbor-android", "HarborButton", "Tone.Critical"),
        ("harbor-ios", "HarborButton", ".critical"),
    ],
)
def test_one_layer_maps_in_each_platforms_spelling(harbor, project, component, value):
    result = Catalog(harbor).read(
        lambda snapshot: mapped(snapshot, instance("Button", {"Tone": "Critical"}), None, project)
    )
    assert (outcome(result), result.props) == (("name", component), (("tone", value),))


@pytest.mark.parametrize(
    "link",
    [
        Link(name="TextField"),
        Link(snippet='<TextField label="Name" />'),
        Link(name="Form", snippet="<TextField />"),
        Link(source="https://example.com/kit/blob/main/ui/TextField.tsx#L3"),
    ],
)
def test_figmas_link_comes_before_the_layers_name(kit, link):
    assert outcome(mapped(kit, instance("Button"), link)) == ("code-connect", "TextField")


def test_a_connected_name_that_is_not_indexed_is_said_to_be_so(kit):
    for result in (mapped(kit, instance("Frame 1"), Link("Carousel")), mapped(kit, instance("", component_id="3:3"))):
        assert outcome(result) == ("none", None)
        assert result.note == "Code Connect names Carousel, which is not in the index of kit"
    namesake = mapped(kit, instance("Go", snippet="<kit-button />"))
    assert outcome(namesake) == ("name", "Button")
    assert "kit-button, which is not in the index" in namesake.note


def test_a_file_maps_by_id_or_title_and_its_stale_values_are_left_out(kit):
    for node in (instance("Go", {"Mood": "Loud"}, component_id="1:1"), instance("Main CTA", {"Mood": "Loud"})):
        assert (outcome(result := mapped(kit, node)), result.props) == (
            ("code-connect", "Button"),
            (("tone", '"danger"'),),
        )
    stale = mapped(kit, instance("Button", {"Mood": "Gone", "Old": "x"}))
    assert (stale.props, dict(stale.unmapped)) == ((), {"Mood": "Gone", "Old": "x"})


def test_a_nodes_own_id_counts_only_in_the_connections_file(kit):
    node = instance("Frame 1", id="1:1", kind="frame")
    assert outcome(mapped(kit, node, file_key="KEY")) == ("code-connect", "Button")
    assert mapped(kit, node, file_key="OTHER") is mapped(kit, node) is None


def test_the_variant_chooses_among_connections(kit):
    assert outcome(mapped(kit, instance("Text field", {"Has label": "No"}))) == ("code-connect", "BareInput")
    assert outcome(mapped(kit, instance("", {"Has label": "true"}, component_id="2:2"))) == (
        "code-connect",
        "TextField",
    )
    assert "TextField or BareInput" in mapped(kit, instance("", component_id="2:2")).note


def test_a_connected_icon_is_a_picture(kit):
    assert mapped(kit, instance("Bin", component_id="4:4", **SMALL)).code == "<TrashIcon />"
    assert mapped(kit, instance("Trash", **SMALL), Link("Icon")).code == "<TrashIcon />"
    assert "TODO" in mapped(kit, instance("Rocket", **SMALL), Link("Icon")).code


def test_search_results_are_labelled_and_bounded(kit):
    mapper = LayerMapper(kit, kit.one(None), "react")
    results = [outcome(mapper.map(instance(f"Data grid {n}"))) for n in range(MAX_SEARCHES + 1)]
    assert results == [("suggestion", "Table")] * MAX_SEARCHES + [("none", None)]


@given(
    st.text(max_size=30) | st.lists(st.sampled_from(["ic", "24", "/", "_", "Button", "fill", "=", "²"])).map("".join)
)
def test_any_name_maps_to_something_real_or_to_nothing(kit, name):
    for node in (instance(name, {name: name}), instance(name, **SMALL), instance("", snippet=name)):
        result = mapped(kit, node)
        if isinstance(result, Instance):
            assert (result.found is None) == (result.via == "none")
        elif result:
            assert result.code in ("<TrashIcon />", "<RadioIcon />") or "TODO" in result.code


def test_both_shapes_of_figmas_map_are_read():
    entries = {
        "1:1": {"codeConnectName": "Button", "codeConnectSrc": "ui/Button.tsx"},
        "I1:2;3:4": {"componentName": None, "source": "", "snippet": "\n <a-b />", "snippetImports": ["import 'a'"]},
    }
    assert read_map(json.dumps(entries) + "\nUse these.").links == {
        "1:1": Link("Button", "ui/Button.tsx"),
        "I1:2;3:4": Link(snippet="<a-b />", imports=("import 'a'",)),
    }


def test_a_map_that_timed_out_is_not_an_empty_one():
    assert read_map("{}\n\nThe lookup timed out.").timed_out
    assert not read_map('{"1:1": {"snippet": "<Toast>Request timed out</Toast>"}}').timed_out


@pytest.mark.parametrize("text", ["", "No map", "[1]", '{"a":' * 100_000], ids=range(4))
def test_a_reply_that_is_no_map_is_an_error(text):
    with pytest.raises(DsError, match="not a JSON object"):
        read_map(text)


def test_half_an_emoji_in_a_map_can_be_sent_on():
    found = read_map('Here: {"1:1": {"snippet": "Hi \\ud83d"}} Use {these}.')
    assert found.links == {"1:1": Link(snippet="Hi \ufffd")}
