import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.model import Package
from ds_parsers.tokens import read_stylesheet_tokens
from ds_parsers.tree import SourceTree


def read(root, **config):
    tree = SourceTree(root, **config)
    return {token.name: token for token in read_stylesheet_tokens(tree, Package())}, tree.skipped


@pytest.fixture
def values(write):
    return lambda text, file="a.css": {name: token.values for name, token in read(write({file: text}))[0].items()}


@pytest.mark.parametrize(
    "dark",
    [
        ".dark { --bg: #000 }",
        ":root:where(.acme-theme-dark) { --bg: #000 }",
        "html[data-color-scheme='dark'], :host([data-color-scheme='dark']) { --bg: #000 }",
        "@media (prefers-color-scheme: dark) { :root:not([data-theme=light]) { --bg: #000 } }",
        ":root { &.dark-theme { --bg: #000 } }",
        ".acme-dark { --bg: #000; --acme-private: 1px }",
        "@layer base { [data-theme=dark] { --bg: #000 !important; } }",
    ],
)
def test_a_base_value_with_a_dark_override_is_light(values, dark):
    assert values(":root { --bg: #fff; --gap: 4px }" + dark) == {
        "--bg": {"light": "#fff", "dark": "#000"},
        "--gap": {"default": "4px"},
    }


def test_aliases_resolve_in_each_mode(write):
    css = """
        :root {
          --ink: light-dark(#111, #eee);
          /** Body copy. @deprecated Use --ink. */
          --text: var(--ink);
          --scale: 2;
          --space-2: calc(var(--unset, 4px) * var(--scale)); /* Between rows */
        }
    """
    tokens, skipped = read(write({"a.css": css}))
    text, space = tokens["--text"], tokens["--space-2"]
    assert (text.values, text.alias_of, text.expression) == ({"light": "#111", "dark": "#eee"}, "--ink", "var(--text)")
    assert (text.doc, text.deprecated, text.line) == ("Body copy.", "Use --ink.", 4)
    assert (space.values, space.category, space.doc, skipped) == ({"default": "8px"}, "spacing", "Between rows", ())


def test_a_combined_mode_is_listed_only_where_it_differs(values):
    css = """
        :root { --a: 1px; --b: 1px }
        .theme-dark { --a: 2px; --b: 2px }
        .theme-dark.theme-contrast:root { --a: 3px }
    """
    assert values(css) == {
        "--a": {"light": "1px", "dark": "2px", "dark-contrast": "3px"},
        "--b": {"light": "1px", "dark": "2px"},
    }


def test_private_conditional_and_demo_variables_are_not_the_theme(write):
    files = {
        "a.css": """
            :root { --gap: 2px; --gap: 4px; --_hidden: 0; --icon: url(data:image/png;base64,AA//) }
            @media (min-width: 40em) { :root { --gap: 8px } }
            .button, .dark .card, .theme-toggle { --own: 1px }
        """,
        "examples/b.css": ":root { --demo: 1px }",
        "components/Card/card.css": ":host { --card: 1px }",
    }
    assert {name: token.values["default"] for name, token in read(write(files))[0].items()} == {
        "--gap": "4px",
        "--icon": "url(data:image/png;base64,AA//)",
    }


def test_cycles_and_unknown_variables_are_reported_and_cost_nothing_else(write):
    tokens, skipped = read(write({"a.css": ":root { --a: var(--b); --b: var(--a); --c: var(--no); --d: 1px }"}))
    assert [token.values["default"] for token in tokens.values()] == ["var(--b)", "var(--a)", "var(--no)", "1px"]
    assert [each.reason for each in skipped] == [
        "has a circular reference: --a → --b → --a",
        "has a reference to an unknown token: --c → --no",
    ]


@pytest.mark.parametrize(("step", "fault"), [("var(--v{0})", "chain"), ("var(--v{0}) var(--v{0})", "characters")])
def test_long_chains_and_doubling_values_are_bounded(write, step, fault):
    css = "".join(f"--v{n}: {step.format(n + 1)};" for n in range(2000))
    tokens, skipped = read(write({"a.css": f":root {{ {css} --v2000: 1px }}"}))
    assert len(tokens) == 2001
    assert any(fault in each.reason for each in skipped)


def test_tailwind_theme_variables_name_their_utilities(write):
    css = "@theme { --color-*: initial; --color-brand: var(--brand); --font-weight-bold: 700 } :root { --brand: #f00 }"
    tokens, _ = read(write({"app.css": css}))
    assert tokens["--color-brand"].values == {"default": "#f00"}
    assert [token.doc for token in tokens.values()] == [
        "Tailwind: bg-brand, text-brand, border-brand",
        "Tailwind: font-bold",
        "",
    ]


def test_bare_hsl_channels_are_typed_inside_hsl(write):
    token = read(write({"a.css": ":root { --primary: 222 47% 11% }"}))[0]["--primary"]
    assert (token.expression, token.category) == ("hsl(var(--primary))", "color")


@pytest.mark.parametrize("prefix", ["ac", '"ac"', "'ac'"])
def test_sass_interpolation_drops_quotes(write, prefix):
    tokens, _ = read(write({"theme.scss": f"$prefix: {prefix}; :root {{ --#{{$prefix}}-gap: 4px; }}"}))
    assert tokens["--ac-gap"].expression == "var(--ac-gap)"


def test_a_text_cursor_is_not_typography(write):
    tokens, _ = read(write({"a.css": ":root { --cursor-text: text; --text-large: 2rem }"}))
    assert [token.category for token in tokens.values()] == ["other", "typography"]


def test_sass_variables_and_maps_resolve_across_files(write):
    files = {
        "package.json": '{"name": "acme"}',
        "scss/_variables.scss": """
            $prefix: ac- !default;
            $rounded: true;
            $unit: 4px; // One step
            $spacers: (sm: $unit * 2, "lg": (x: math.div($unit, 8)));
            $gutter: -#{map-get($spacers, sm)};
            @mixin pad { $local: 1px; }
        """,
        "scss/_root.scss": ":root { --#{$prefix}gap: #{vars.$unit}; }",
        "scss/_button.scss": "$button-pad: 2px; .button { padding: $button-pad; }",
    }
    tokens, skipped = read(write(files))
    assert {token.expression: token.values["default"] for token in tokens.values()} == {
        "var(--ac-gap)": "4px",
        "$prefix": "ac-",
        "$unit": "4px",
        "map.get($spacers, sm)": "8px",
        'map.get($spacers, "lg", x)': "0.5px",
        "$gutter": "-8px",
    }
    assert (tokens["$unit"].import_line, tokens["$unit"].doc) == ('@use "acme/scss/variables" as *;', "One step")
    assert skipped == ()


@pytest.mark.parametrize(
    ("manifest", "file", "specifier"),
    [
        ({"style": "out/all.css"}, "out/all.css", "acme/out/all.css"),
        ({"exports": {"./css": {"default": "./out/all.css"}}}, "out/all.css", "acme/css"),
        ({"exports": {"./*": "./dist/*"}}, "dist/index.css", "acme/index.css"),
        ({}, "dist/styles/base.css", "acme/dist/styles/base.css"),
    ],
)
def test_a_root_without_tokens_takes_the_stylesheet_that_its_package_ships(write, manifest, file, specifier):
    files = {"package.json": json.dumps({"name": "acme", **manifest}), "lib/a.js": "", file: ":root { --gap: 4px }"}
    root = write(files | {file.replace(".css", ".layer.css"): ":root { --other-build: 0 }"})
    [token] = read(root / "lib")[0].values()
    assert (token.name, token.import_line, token.file) == ("--gap", f'import "{specifier}";', f"../{file}")


def test_a_source_file_that_is_not_published_is_loaded_as_the_set_up_says(write):
    root = write({"package.json": '{"name": "acme", "files": ["dist"]}', "src/a.css": ":root { --gap: 4px }"})
    packages = Package(), Package(setup=('Add `import "acme/dist/all.css";` once.',))
    lines = [read_stylesheet_tokens(SourceTree(root), package)[0].import_line for package in packages]
    assert lines == ["", 'import "acme/dist/all.css";']


def test_configured_light_and_dark_files_are_modes(write):
    root = write({"ui/a.ts": "", "t/light.css": ":root { --bg: #fff }", "t/dark.css": ":root { --bg: #000 }"})
    assert read(root / "ui", tokens=[root / "t"])[0]["--bg"].values == {"light": "#fff", "dark": "#000"}


PIECES = ':root .dark { } ; : ( ) , --a --b $a var( light-dark( calc( #{ /* */ // " 1px / 0 @theme \n'.split(" ")


@given(pieces=st.lists(st.sampled_from(PIECES), max_size=60))
def test_any_stylesheet_keeps_the_tokens_of_the_file_beside_it(write, pieces):
    root = write({"a.css": ":root { --gap: 4px }", "theme.scss": ":root { --a: " + "".join(pieces)})
    assert read(root)[0]["--gap"].values == {"default": "4px"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$x: 1px; $x: 2px;", {"$x": "2px"}),
        ("$x: 1px; $x: 2px !default;", {"$x": "1px"}),
        ("$x: null; $x: 2px !default;", {"$x": "2px"}),
        ("$x: 1px; $y: $x; $x: $x * 3; $z: $x;", {"$y": "1px", "$x": "3px", "$z": "3px"}),
        ("$m: (a: 1px); $m: (b: 2px);", {"$m.b": "2px"}),
    ],
)
def test_sass_assignments_take_effect_in_order(values, text, expected):
    assert {name: modes["default"] for name, modes in values(text, "_tokens.scss").items()} == expected
