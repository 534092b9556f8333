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
