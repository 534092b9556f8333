import pytest

from ds_parsers.model import Package
from ds_parsers.tokens import read_stylesheet_tokens
from ds_parsers.tree import SourceTree


@pytest.fixture
def values(write):
    def read(text):
        tokens = read_stylesheet_tokens(SourceTree(write({"a.css": text})), Package())
        return {token.expression: token.values for token in tokens}

    return read


@pytest.mark.parametrize("usual", [":root", ".acme-theme", ":root, .acme-theme"])
def test_a_named_theme_does_not_replace_the_default_one(values, usual):
    assert values(usual + "{ --bg: #fff } .black-theme { --bg: #000 }") == {
        "var(--bg)": {"default": "#fff", "black": "#000"}
    }


def test_the_inner_of_two_schemes_holds(values):
    css = "body, body[data-theme=dark] .light { --bg: #fff } body[data-theme=dark] { --bg: #000 }"
    assert values(css) == {"var(--bg)": {"light": "#fff", "dark": "#000"}}


def test_bare_channels_are_a_colour_inside_rgb(values):
    assert values(":root { --grey-4: 136,141,146; --card-margin: 0 0 0 }") == {
        "rgb(var(--grey-4))": {"default": "rgb(136,141,146)"},
        "var(--card-margin)": {"default": "0 0 0"},
    }


def test_a_class_that_carries_the_themes_is_the_root_and_a_component_s_root_is_not(values):
    css = """
        .x-root { --gap: 4px } .x-root_theme_light { --bg: #fff } .x-root_theme_dark { --bg: #000 }
        .card-root { --card-gap: 2px } :root { --bg: #fff }
    """
    assert values(css) == {"var(--gap)": {"default": "4px"}, "var(--bg)": {"light": "#fff", "dark": "#000"}}


def test_densities_are_modes_of_which_the_middle_one_is_the_default(values):
    css = """
        .x-density-high { --gap: 4px } .x-density-medium { --gap: 8px }
        .x-density-high, .x-density-medium { --wide: calc(2 * var(--gap)) }
        .data-table-density-high { --row: 1px }
    """
    assert values(css) == {
        "var(--gap)": {"default": "8px", "density-high": "4px"},
        "var(--wide)": {"default": "16px", "density-high": "8px"},
    }


def test_a_variant_of_the_theme_s_class_may_add_tokens(values):
    css = ".x-theme { --bg: #fff } .x-theme.x-theme-next { --ink: #111; --bg: var(--ink) } .tag-theme-red { --a: red }"
    assert values(css) == {"var(--bg)": {"default": "#fff", "next": "#111"}, "var(--ink)": {"next": "#111"}}
