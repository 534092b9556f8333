"""What a caller must be told so as not to open the library's source."""

import pytest


def test_types_of_one_name_in_many_files_are_not_a_shared_base(ui):
    members = "".join(f"option{number}?: string;" for number in range(8))
    source = f"type Props = {{ {members} }}; export const NAME = (props: Props) => <b />;"
    files = {f"src/{name}.tsx": source.replace("NAME", name) for name in ("Aa", "Bb", "Cc", "Dd", "Ee", "Ff")}
    parsed = ui("".join(f'export * from "./{name[4:-4]}";' for name in files), files)
    assert {param.inherited_from for name in parsed for param in parsed.props(name).values()} == {None}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Glyph", "string | React.FC"),
        ("Glyph[] | null", "Array<string | React.FC> | null"),
        ("Handler | null", "((index: number) => void) | null"),
        ('Other["onPick"]', "(index: number) => void"),
        ("Child | Child[]", "ReactElement<…> | Array<ReactElement<…>>"),
        ("Sized", "Set<number>"),
        ("Size", "Size"),
        ("Other", "Other"),
        ("Loop", "Loop"),
        ("React.ReactNode", "React.ReactNode"),
    ],
)
def test_an_alias_with_no_values_or_fields_is_spelled_out(ui, written, shown):
    parsed = ui(f"""
        import React, {{ ReactElement }} from "react";
        type Glyph = string | React.FC;
        type Handler = (index: number) => void;
        type Child = ReactElement<NoticeButtonProps | NoticeLinkProps | NoticeTextProps | NoticeIconProps>;
        type Sized<T = number> = Set<T>;
        type Size = "s" | "m";
        type Loop = Loop;
        interface Other {{ onPick?: Handler }}
        export const Notice = (props: {{ it: {written} }}) => <b />;
    """)
    assert parsed.props("Notice")["it"].type == shown


def test_a_flag_that_tells_branches_apart_is_a_boolean(ui):
    parsed = ui("export const Pick = (props: { many: true; all: string } | { many?: false }) => <b />;")
    assert parsed.props("Pick")["many"].type == "boolean"


@pytest.mark.parametrize(("tags", "element"), [(("p", "a"), "a"), (("a", "button"), "html"), (("p", "span"), "p")])
def test_props_of_several_elements_lose_the_attributes_of_none(ui, tags, element):
    props = " & ".join(f'React.ComponentProps<"{tag}">' for tag in tags)
    assert ui(f"export const Link = (props: {props}) => <b />;").signature("Link").element == element


def test_a_member_that_a_deprecation_points_to_is_the_current_name(ui):
    parsed = ui("""
        /** @deprecated use `Field.Label` instead */
        export const Label = () => <label />;
        /** @deprecated gone soon */
        const Hint = () => <p />;
        export const Field = Object.assign(() => <div />, { Label, Hint });
    """)
    assert (parsed["Field.Label"].deprecated, parsed["Field.Label"].alias_of) == (None, None)
    assert (parsed["Label"].deprecated, parsed["Label"].alias_of) == ("use `Field.Label` instead", "Field.Label")
    assert parsed["Field.Hint"].deprecated == "gone soon"


def test_keywords_used_as_names_cost_nothing(ui):
    parsed = ui('import{typeof as t}from"x";export const Cell = (props: { onSet: (any) => void }) => <b />;')
    assert (parsed.props("Cell")["onSet"].type, parsed.skipped) == ("(any) => void", set())


def test_a_name_in_lower_case_is_imported_as_one_that_jsx_can_use(ui):
    parsed = ui("export const beta_Menu = () => <b />;")
    assert parsed["beta_Menu"].import_line == 'import { beta_Menu as BetaMenu } from "@acme/ui";'


@pytest.mark.parametrize("tag", ["@default md", "@default: md", "@defaultValue - md", '@default "md"'])
def test_a_documented_default_is_one_of_the_values(ui, tag):
    parsed = ui(f'export const Chip = (props: {{\n/** {tag} */\nsize?: "sm" | "md" }}) => <b />;')
    assert parsed.props("Chip")["size"].default == '"md"'


def test_a_bundler_s_name_for_react_is_not_shown(ui):
    parsed = ui('import * as React$1 from "react"; export const Chip = (props: { icon: React$1.ReactNode }) => <b />;')
    assert parsed.props("Chip")["icon"].type == "React.ReactNode"


def test_a_type_parameter_s_default_does_not_narrow_the_values(ui):
    parsed = ui('export const Text = <T extends string = "p">(props: { as?: T } & { as?: "p" | "span" }) => <b />;')
    assert parsed.props("Text")["as"].values == ('"p"', '"span"')


@pytest.mark.parametrize(("options", "required"), [("{}", "Provider"), ("{ defaultValue: 1 }", None)])
def test_a_context_with_a_fallback_needs_no_provider(ui, options, required):
    parsed = ui(f"""
        import {{ createStrictContext }} from "helpers";
        const [Inner, useIt] = createStrictContext({options});
        export const Provider = () => <Inner />;
        export const Chip = () => <b>{{useIt()}}</b>;
    """)
    assert parsed["Chip"].requires == required


def test_an_attribute_that_is_picked_or_looked_up_has_its_type(ui):
    parsed = ui("""
        type Input = React.ComponentProps<"input">;
        type Props = Pick<Input, "checked" | "onChange" | "value" | "capture"> & { hint?: Input["placeholder"] };
        export const Field = (props: Props) => <input />;
    """)
    assert {name: param.type for name, param in parsed.props("Field").items()} == {
        "checked": "boolean",
        "onChange": "ChangeEventHandler<HTMLInputElement>",
        "value": "string | number | string[]",
        "capture": 'ComponentProps<"input">["capture"]',
        "hint": "string",
    }


def test_fields_that_are_one_choice_among_several_come_with_the_others(ui):
    parsed = ui("""
        type Sprite = { id: string };
        type Picture = Sprite | string;
        export const Glyph = (props: { data: Picture }) => <b />;
    """)
    data = parsed.props("Glyph")["data"]
    assert (data.type, [field.name for field in data.fields]) == ("{ id: string } | string", ["id"])


def test_values_that_several_branches_share_are_given_once(ui):
    parsed = ui("export const Box = (props: { to: 'a' } | { to: 'a' | 'b' }) => <b />;")
    assert parsed.props("Box")["to"].type == '"a" | "b"'


@pytest.mark.parametrize(
    "union",
    [
        "/** @deprecated */ | 'old' | 's' /** @deprecated Use s. */ | 'kilo' | 'm'",
        "/** @deprecated */ | 'old' | 's' | /** @deprecated Use s. */ 'kilo' | 'm'",
    ],
)
def test_a_deprecated_value_is_noted(ui, union):
    size = ui(f"type Size = {union}; export const Box = (props: {{ size?: Size }}) => <b />;").props("Box")["size"]
    assert (size.doc, size.deprecated) == ('Deprecated values: `"old"`, `"kilo"` (Use s).', None)


@pytest.mark.parametrize(
    ("comment", "deprecated"),
    [("Deprecated: use tone", "use tone"), ("**Deprecated.** use tone", "use tone"), ("Deprecated rows fade", None)],
)
def test_a_deprecation_may_be_written_without_its_tag(ui, comment, deprecated):
    parsed = ui(f"export const Box = (props: {{ /** {comment} */ error?: boolean }}) => <b />;")
    assert parsed.props("Box")["error"].deprecated == deprecated


@pytest.mark.parametrize(("stated", "default"), [("normal", None), ("round", '"round"'), ("CORNERS", "CORNERS")])
def test_a_documented_default_that_is_no_value_of_the_prop_is_left_out(ui, stated, default):
    parsed = ui(f"export const Box = (props: {{ /** @default {stated} */ corners?: 'round' | 'square' }}) => <b />;")
    assert parsed.props("Box")["corners"].default == default


def test_type_arguments_on_lines_of_their_own_are_closed_up(ui):
    parsed = ui("export const Box = (props: { ids: Set<\n  | string\n  | number\n> }) => <b />;")
    assert parsed.props("Box")["ids"].type == "Set<string | number>"
