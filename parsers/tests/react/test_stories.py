from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.model import Component, Param, Signature
from ds_parsers.react.stories import add_story_examples
from ds_parsers.tree import SourceTree

META = "export default { component: Chip };\n"


def component(name, file="Chip/Chip.tsx", **more):
    return Component(name, "react", "", "acme", file, 1, **more)


@pytest.fixture
def read(write):
    def read_stories(source, *components):
        root = write({"Chip/Chip.stories.tsx": source})
        return add_story_examples(SourceTree(root), components or [component("Chip")])

    return read_stories


@pytest.fixture
def codes(read):
    return lambda source: {example.title: example.code for example in read(source)[0].examples}


def test_args_are_merged_from_the_meta_and_other_stories_and_written_as_jsx(codes):
    source = """
        const meta = { component: Chip, args: { size: 2, onClose: fn() } } satisfies Meta<typeof Chip>;
        export default meta;
        export const Default: Story = { args: { children: "New", "aria-label": 'A "b"' } };
        export const Red = { ...Default, name: "In red", args: { ...Default.args, red: true, onClose: undefined } };
    """
    assert codes(source) == {
        "Default": """<Chip size={2} onClose={() => {}} aria-label={'A "b"'}>New</Chip>""",
        "In red": """<Chip size={2} aria-label={'A "b"'} red>New</Chip>""",
    }


def test_a_bound_template_gets_its_args_in_place_of_the_spread(codes):
    source = """
        const Template = (args) => (
          <Row gap={args.size}>
            <Chip tone="a" {...args} size={9} />
          </Row>
        );
        export const Big = Template.bind({});
        Big.args = { tone: "b", size: 1, children: <Icon /> };
        Big.storyName = "Large";
    """
    expected = '<Row gap={1}>\n  <Chip tone="b" size={9}><Icon /></Chip>\n</Row>'
    assert codes(META + dedent(source)) == {"Large": expected}


def test_a_render_function_with_state_becomes_a_component_with_what_it_needs(codes):
    source = """
        const unused = 1;
        const tones = ["a", "b"];
        export const Toggle = {
          args: { start: 1, label: "On" },
          render({ start, ...rest }) {
            const [index] = useState(start);
            return <Chip {...rest} tone={tones[index]} />;
          },
        };
    """
    expected = """\
        const tones = ["a", "b"];

        function Example() {
          const start = 1;
          const [index] = useState(start);
          return <Chip label="On" tone={tones[index]} />;
        }"""
    assert codes(META + dedent(source)) == {"Toggle": dedent(expected)}


def test_factories_extend_one_another(codes):
    source = """
        const meta = preview.meta({ component: Chip, args: { size: 1 } });
        export const Plain = meta.story();
        export const Red = meta.story({ args: { tone: "red" } });
        export const BigRed = Red.extend({ args: { size: 3 } });
    """
    assert codes(source) == {
        "Plain": "<Chip size={1} />",
        "Red": '<Chip size={1} tone="red" />',
        "Big red": '<Chip size={3} tone="red" />',
    }


def test_the_meta_gives_an_intro_and_a_category(read):
    [chip] = read('/** Chips filter a list. */\nexport default { title: "Components/Data Display/Chip/Features" };')
    assert (chip.page_intro, chip.category) == ("Chips filter a list.", "data display")
    [chip] = read(
        'export default { title: "Components/Chip", parameters: { docs: { description: { component: `A tag.` } } } };'
    )
    assert (chip.page_intro, chip.category) == ("A tag.", "")


def test_what_an_app_cannot_paste_is_no_example(codes):
    source = """
        import { useArgs } from "storybook/preview-api";
        export default { component: Chip, excludeStories: /.*Data$/ };
        export const MockData = { args: { a: 1 } };
        export const Hidden = { tags: ["!dev"] };
        export const Made = makeStory(Chip);
        export const Other = () => <Badge />;
        export const Hooked = () => <Chip open={useArgs()} />;
        export const Loop = { ...Loop, render: Missing };
    """
    assert codes(source) == {}


def test_args_that_are_certainly_not_props_are_left_out(read):
    chip = component("Chip", signatures=(Signature((Param("tone", "string"),)),))
    [chip] = read(META + 'export const A = { args: { tone: "red", showGrid: true } };', chip)
    assert chip.examples[0].code == '<Chip tone="red" />'


def test_parts_share_a_story_but_namesakes_and_bystanders_do_not(read):
    components = [
        component("Chip", "old/Tag.tsx"),
        component("Chip"),
        component("Chip.Icon"),
        component("Row", "Row.tsx"),
    ]
    found = read(META + "export const A = () => <Row><Chip><Chip.Icon /></Chip></Row>;", *components)
    assert [len(each.examples) for each in found] == [0, 1, 1, 0]


SOURCE = (
    META + "const T = ({a, ...r}) => <Chip {...r} b={a} />; export const A = T.bind({}); A.args = { a: 1, ...A.args };"
)


@given(
    start=st.integers(0, len(SOURCE)), length=st.integers(0, 8), insert=st.sampled_from(["", "{", "(", "<", "`", "..."])
)
def test_a_damaged_file_gives_only_examples_of_the_component(codes, start, length, insert):
    assert all("<Chip" in code for code in codes(SOURCE[:start] + insert + SOURCE[start + length :]).values())
