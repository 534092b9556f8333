import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.code_connect.snippets import snippet_component
from ds_parsers.model import PropMapping

URL = "https://www.figma.com/design/KEY/Kit?node-id=1-2"
CHIP = "export function Chip(props: { label: string }) { return <span />; }"
KOTLIN = """
    package kit
    @Composable fun Chip(label: String) {}

    @FigmaConnect(url = "URL")
    @FigmaVariant(value = "Filter", key = "Type")
    @FigmaBooleanVariant("Has icon", false)
    class ChipDoc {
        @FigmaProperty(FigmaType.Text, "Label")
        val text = "Nearby"

        @FigmaProperty(FigmaType.Enum, "Tone")
        val look: Tone = Figma.mapping(
            "Up to date" to Tone.Calm, // "Old" to Tone.Old,
            "Brand" to Tone.of(1),
        )

        @FigmaProperty(FigmaType.Boolean, "Disabled")
        val disabled = false

        @Composable
        fun Example() {
            KitTheme { Row { Chip(label = text, tone = look, enabled = !disabled) { Text(text) } } }
        }
    }
""".replace("URL", URL)
SWIFT = """
    import SwiftUI
    public struct Chip: View {
        public init(_ label: String) {}
        public var body: some View { Text("") }
    }

    public struct ChipDoc: View, FigmaConnect {
        public let component = Chip.self
        public let figmaNodeUrl: String = "URL"
        public var variant = ["Type": "Filter", "Has icon": false]
        @FigmaString("Label") var label: String = "Nearby"
        @FigmaEnum("Tone", mapping: ["Up to date": .calm, "Brand": Tone.of(1)])
        var look: Tone = .calm
        public init() {}
        public var body: some View { VStack { Chip(self.label, tone: self.look).padding() } }
    }
""".replace("URL", URL)


def connections(read, name, text):
    library, skipped = read({"Chip.tsx": CHIP, name: text.replace("URL", URL)})
    assert (skipped, [component.name for component in library.components]) == ({}, ["Chip"])
    return library.connections


def test_react_props_are_followed_through_spreads_and_renames_to_the_element(read):
    first, second, third = connections(
        read,
        "Chip.figma.tsx",
        """
        import { Chip as Pill } from "./Chip";
        const shared = { size: figma.enum("Size", { Small: "sm", "X-Large": Size.XL, Default: undefined }) };
        export const Helper = () => <b />;
        figma.connect(Pill, "URL", {
          variant: { Type: "Filter", "Has icon": false },
          props: { ...shared, text: figma.string("Label"), icon: figma.instance("Icon"), off: figma.boolean("Off") },
          example: ({ text: words, off, ...rest }) => <Row><Pill label={words} on={!off} {...rest} /></Row>,
        });
        figma.connect(Pill, "URL", { props: shared, example: (p) => <Chip.Group gap={p["size"]} /> });
        figma.connect("URL", { example: () => <div><Tag /></div> });
        // figma.connect(Old, "URL");
        """,
    )
    sizes = {"Small": '"sm"', "X-Large": "Size.XL"}
    assert (first.component, first.url, first.variant) == ("Chip", URL, {"Type": "Filter", "Has icon": "false"})
    assert first.props == (PropMapping("Label", "label"), PropMapping("Size", "size", sizes))
    assert (second.component, second.declared) == ("Chip.Group", "Chip")
    assert second.props == (PropMapping("Size", "gap", sizes),)
    assert (third.component, third.declared) == ("Tag", "")


def test_a_ts_file_without_directives_is_read_as_an_html_connection(read):
    text = """
        figma.connect("URL", {
          props: { tone: figma.enum("Tone", { Calm: "calm" }) },
          example: (props) => html`<kit-chip text-tone="${props.tone}"></kit-chip>`,
        });
    """
    (found,) = connections(read, "chip.figma.ts", text)
    assert (found.component, found.props) == ("kit-chip", (PropMapping("Tone", "textTone", {"Calm": '"calm"'}),))


@pytest.mark.parametrize("name", ["a.figma.ts", "a.figma.js", "a.figma.template.ts", "a.figma.template.js"])
def test_a_template_gives_the_props_of_its_outermost_element_only(read, name):
    text = """
        // Kept by the design team.
        // url=URL
        // source=src/Chip.tsx
        // component=Chip
        import figma from "figma";
        const instance = figma.selectedInstance;
        const look = instance.getEnum("Tone", { Calm: "calm" });
        const size = instance.getEnum("Size", { Small: "sm" });
        const off = instance.getBoolean("Off");
        export default {
          id: "filter-chip",
          example: figma.code`<Chip onClick={() => {}} tone="${look}"${figma.helpers.react.renderProp("disabled", off)}>
            <Icon size="${size}" /></Chip>`,
        };
    """
    (found,) = connections(read, name, text)
    assert (found.component, found.url, found.title, found.source) == ("Chip", URL, "filter-chip", "src/Chip.tsx")
    assert found.props == (PropMapping("Tone", "tone", {"Calm": '"calm"'}), PropMapping("Off", "disabled"))


def test_a_template_that_branches_gives_a_connection_for_each_variant(read):
    text = """
        // url=URL
        let template;
        if (figma.selectedInstance.getPropertyValue("Type") === "Link") {
          template = { example: figma.code`<Link />` };
        } else if (figma.selectedInstance.getPropertyValue("Round") === true) {
          template = { example: figma.code`<Dot />` };
        } else {
          template = { example: figma.code`<Chip />` };
        }
        export default template;
    """
    found = [(each.component, each.variant) for each in connections(read, "a.figma.ts", text)]
    assert found == [("Link", {"Type": "Link"}), ("Dot", {"Round": "true"}), ("Chip", {})]


def test_a_template_for_a_native_library_holds_code_in_its_strings(read):
    template = f"""
        // url={URL}
        const look = figma.selectedInstance.getEnum("Tone", {{ Calm: ".calm" }});
        export default {{ example: figma.code`Chip("Go", icon: Icon(tint: ${{look}}), tone: ${{look}})` }};
    """
    library, _ = read({"Chip.swift": SWIFT.partition("public struct ChipDoc")[0], "a.figma.ts": template}, "swiftui")
    assert [(each.component, each.props) for each in library.connections] == [
        ("Chip", (PropMapping("Tone", "tone", {"Calm": ".calm"}),))
    ]


def test_a_batch_fills_its_template_with_each_entry(read):
    entries = [{"url": URL, "name": "Add", "id": "add"}, {"name": "Lost"}, {"url": f"{URL}3", "name": "Cut"}]
    library, skipped = read(
        {
            "Chip.tsx": CHIP,
            "icons.figma.batch.json": json.dumps([{"templateFile": "./i.figma.batch.ts", "components": entries}]),
            "i.figma.batch.ts": "export default { example: figma.code`<Icon${figma.batch.name} />` }",
        }
    )
    found = [(each.component, each.url, each.title) for each in library.connections]
    assert found == [("IconAdd", URL, "add"), ("IconCut", f"{URL}3", "")]
    assert skipped == {"icons.figma.batch.json": "has a component with no url"}


def test_a_batch_entry_without_a_field_of_the_name_connects_nothing(read):
    batch = {"templateFile": "./i.figma.batch.ts", "components": [{"url": URL}]}
    library, skipped = read(
        {
            "Chip.tsx": CHIP,
            "icons.figma.batch.json": json.dumps(batch),
            "i.figma.batch.ts": "export default { example: figma.code`<Chip${figma.batch.name} />` }",
        }
    )
    assert (library.connections, skipped) == ((), {"icons.figma.batch.json": "has a component with no name"})


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    ("platform", "name", "text", "calm"),
    [("compose", "Chip.kt", KOTLIN, "Tone.Calm"), ("swiftui", "Chip.swift", SWIFT, ".calm")],
    ids=["kotlin", "swift"],
)
def test_a_native_connection_is_read_and_is_no_component(read, platform, name, text, calm, saved):
    library, skipped = read({name: saved(text.replace("\n    ", "\n")).encode()}, platform)
    (found,) = library.connections
    assert (skipped, [component.name for component in library.components]) == ({}, ["Chip"])
    assert (found.component, found.url, found.variant) == ("Chip", URL, {"Type": "Filter", "Has icon": "false"})
    assert found.props == (
        PropMapping("Label", "label"),
        PropMapping("Tone", "tone", {"Up to date": calm, "Brand": ""}),
    )


@pytest.mark.parametrize(
    ("snippet", "name"),
    [
        ('\n  <kit-button shape="pill">Go</kit-button>', "kit-button"),
        ("import { Tabs } from 'kit';\n<div><Tabs.Tab /></div>", "Tabs.Tab"),
        ("// Stack<Item>\nval state = remember { 1 }\nKitTheme {\n  Picker<Item>(state)\n}", "Picker"),
        ("<button>Go</button>", ""),
    ],
)
def test_a_snippet_is_of_its_outermost_component(snippet, name):
    assert snippet_component(snippet) == name


def test_constants_that_refer_to_themselves_come_to_an_end(read):
    template = "// url=URL\nconst a = `<Chip " + "${(a)}" * 20 + " />`;\nexport default { example: a };"
    call = 'const a = { ...a, ...a, b }, b = b;\nfigma.connect(Chip, "URL", { props: a });'
    assert [each.component for each in connections(read, "a.figma.ts", template)] == ["Chip"]
    assert [each.component for each in connections(read, "b.figma.tsx", call)] == ["Chip", "Chip"]


@given(st.data())
def test_a_file_that_is_cut_anywhere_is_read_without_an_error(read, data):
    react = 'figma.connect(Chip, "u", { props: { ...a, b: figma.enum("B", {}) }, example: ({ b }) => <Chip b={b} /> })'
    platform, name, text = data.draw(
        st.sampled_from([("compose", "A.kt", KOTLIN), ("swiftui", "A.swift", SWIFT), ("react", "a.figma.tsx", react)])
    )
    start = data.draw(st.integers(0, len(text)))
    library, _ = read({name: text[:start] + text[start + data.draw(st.integers(1, 40)) :]}, platform)
    assert len(library.connections) <= 1
