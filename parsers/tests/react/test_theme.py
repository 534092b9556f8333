import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.react.exports import public_exports
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.theme import read_theme_tokens
from ds_parsers.tree import SourceTree


@pytest.fixture
def read(write):
    def read_theme(files):
        graph = ModuleGraph(SourceTree(write({"package.json": '{"name": "acme"}', **files})))
        return {token.name: token for token in read_theme_tokens(graph, public_exports(graph, None))}

    return read_theme


@pytest.fixture
def values(read):
    return lambda source, file="index.ts": {each.expression: each.values for each in read({file: source}).values()}


def test_references_spreads_and_arithmetic_resolve_across_files(read):
    files = {
        "palette.ts": 'export const blue = { 100: "#ccddff", 500: "#0055ff" } as const;',
        "index.ts": """
            import { blue } from "./palette";
            export { blue };
            const unit = 4;
            const px = (steps: number) => `${steps * unit}px`;
            const base = { space: { sm: px(2), "2xl": unit * 8 } };
            export const theme = createTheme(base, {
              name: "Acme",
              space: { lg: rem(24) },
              colors: {
                /** Links. @see nothing */
                primary: blue[500],
              },
              fonts: { body: ["Inter", "serif"].join(", ") },
              components: { Button: { padding: "4px" } },
            });
        """,
    }
    tokens = read(files)
    assert {name: (token.values["default"], token.category) for name, token in tokens.items()} == {
        "blue[100]": ("#ccddff", "color"),
        "blue[500]": ("#0055ff", "color"),
        "theme.space.sm": ("8px", "spacing"),
        'theme.space["2xl"]': ("32", "spacing"),
        "theme.space.lg": ("rem(24)", "spacing"),
        "theme.colors.primary": ("#0055ff", "color"),
        "theme.fonts.body": ("Inter, serif", "typography"),
    }
    primary = tokens["theme.colors.primary"]
    assert (primary.alias_of, primary.import_line, primary.line) == ("blue[500]", 'import { theme } from "acme";', 11)
    assert primary.doc.startswith("Links.")


@pytest.mark.parametrize(
    ("source", "expression"),
    [
        ('export const darkTheme = { bg: "#000" }, lightTheme = { bg: "#fff" };', "lightTheme.bg"),
        ('export const theme = { bg: "#fff" }, darkTheme = { ...theme, bg: "#000" };', "theme.bg"),
        ('export const themes = { dark: { bg: "#000" }, light: { bg: "#fff" } };', "themes.light.bg"),
        ('export const colors = { bg: { light: "#fff", dark: "#000" } };', "colors.bg.light"),
    ],
)
def test_light_and_dark_are_modes_of_one_token(values, source, expression):
    assert values(source) == {expression: {"light": "#fff", "dark": "#000"}}


def test_light_and_dark_beside_other_shades_are_not_modes(values):
    assert len(values('export const palette = { red: { light: "#f88", main: "#f00", dark: "#800" } };')) == 3


def test_an_object_of_variables_is_what_to_type_for_its_themes(values):
    def export(name, value):
        return f"export const {name} = {{ {', '.join(f'color{n}: {value.format(n)!r}' for n in range(30))} }};"

    found = values(export("webLightTheme", "#fff") + export("webDarkTheme", "#000") + export("tokens", "var(--c{})"))
    assert (len(found), found["tokens.color0"]) == (30, {"light": "#fff", "dark": "#000"})


def test_declaration_files_give_literal_types_and_the_values_of_the_script_beside_them(read):
    files = {
        "index.d.ts": """
            export declare const radii: { readonly sm: "2px"; readonly lg: string; readonly odd?: "1px" };
            export { colors } from "./colors";
            interface Theme { fontSize: string }
            export declare const theme: Theme;
        """,
        "colors.d.ts": "export declare const colors: { ink: string };",
        "colors.js": 'export const colors = { ink: "#111" };',
    }
    assert {name: token.values for name, token in read(files).items()} == {
        "radii.sm": {"default": "2px"},
        "radii.lg": {},
        "colors.ink": {"default": "#111"},
    }


def test_other_exports_are_not_tokens(values):
    source = """
        export const ButtonSize = { sm: "sm", lg: "lg" };
        export enum TextColor { Red = "red", Blue = "blue", White = "white" }
        export const defaultProps = { color: "#fff", width: "4px" };
        export const config = { retries: 3, label: "OK", width: 10 };
        export const MAX_WIDTH = 400;
        export const useTheme = () => ({ bg: "#fff" });
    """
    assert values(source) == {}


def test_cycles_deep_nesting_and_doubling_are_bounded(values):
    doubling = "".join(f"const o{n} = {{ a: o{n + 1}, b: o{n + 1} }};" for n in range(40))
    source = f"""
        const f = (n) => f(n) + f(n); const a = b, b = a; {doubling}
        export const theme = {{ bg: "#fff", a, o0, deep: {"{ a: " * 3000}1{" }" * 3000}, f: f(1) }};
    """
    assert values(source) == {"theme.bg": {"default": "#fff"}}


SOURCE = 'const u = 4, f = (n = 1) => `${n * u}px`; export const theme = merge({ gap: f(), c: { dark: ["#000"][0] } });'


@given(
    start=st.integers(0, len(SOURCE)), length=st.integers(0, 8), insert=st.sampled_from(["", "{", "(", "[", "`", "."])
)
def test_a_damaged_file_keeps_the_tokens_of_another(read, start, length, insert):
    files = {
        "index.ts": 'export * from "./a"; export const colors = { ink: "#111" };',
        "a.ts": SOURCE[:start] + insert + SOURCE[start + length :],
    }
    assert read(files)["colors.ink"].values == {"default": "#111"}


def test_the_tokens_of_a_deprecated_theme_object_are_deprecated(read):
    source = """
        /** @deprecated Use the variables. */
        export const colors = { red: '#f00', /** @deprecated Use red. */ pink: '#f88', blue: '#00f' };
        export const spacing = { s: '4px', m: '8px', l: '16px' };
    """
    deprecated = {name: token.deprecated for name, token in read({"index.ts": source}).items()}
    assert [deprecated[name] for name in ("colors.red", "colors.pink", "spacing.s")] == [
        "Use the variables.",
        "Use red.",
        None,
    ]


def test_the_members_of_an_object_of_themes_are_modes(values):
    themes = "{ ocean: { accent: '#0000ff' }, forest: { accent: '#00ff00' } }"
    assert values(f"export const themes = {themes};") == {
        "themes.ocean.accent": {"default": "#0000ff", "forest": "#00ff00"}
    }
    assert values(f"export const palette = {themes};").keys() == {"palette.ocean.accent", "palette.forest.accent"}
