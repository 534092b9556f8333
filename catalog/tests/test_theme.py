import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_catalog.catalog import Catalog
from ds_catalog.theme import theme
from ds_catalog.token_values import parse_raw, raw_in


def ask(config, query, mode=None):
    found = Catalog(config).read(lambda index: theme(index, index.one("harbor-web"), query, None, mode))
    return found.matches[0].token.name.strip("-").removeprefix("harbor-"), found.matches[0].distance, found.confident


@pytest.mark.parametrize(
    ("query", "token"),
    [
        ("error colour", "color-critical"),
        ("page background", "color-surface"),
        ("large padding", "space-lg"),
        ("rounded corners", "radius-md"),
        ("var(--harbor-blue-600)", "blue-600"),
    ],
)
def test_a_token_is_found_by_purpose_or_by_name(harbor, query, token):
    assert ask(harbor, query) == (token, None, True)


def test_a_purpose_that_no_token_has_is_not_answered_with_confidence(harbor):
    assert not ask(harbor, "animation easing curve")[2]


def test_a_raw_value_gets_the_nearest_token_and_how_far_it_is(harbor):
    assert ask(harbor, "16px")[:2] == ("space-md", 0)
    assert ask(harbor, "15px padding")[:2] == ("space-md", 1)
    assert ask(harbor, "15px font size")[:2] == ("font-size-body", 1)
    assert ask(harbor, "#1a1a1a", "light")[0] == "color-text"
    assert ask(harbor, "#1a1a1a", "dark")[0] == "color-surface"


def test_of_equal_values_the_token_with_a_purpose_beats_the_palette(harbor):
    assert ask(harbor, "rgb(20 89 199)")[:2] == ("color-primary", 0)


@pytest.mark.parametrize(
    "spellings",
    [
        ("16px", "1rem", "16dp", "16.dp", "16pt", "calc(1rem * 1)", "RoundedCornerShape(16dp)"),
        ("#ff0000", "#F00", "red", "0xFFFF0000", "hsl(0 100% 50%)", "rgba(255, 0, 0, 1)"),
        ("200ms", ".2s"),
    ],
)
def test_every_platforms_spelling_of_a_value_is_the_same_value(spellings):
    first, *others = map(parse_raw, spellings)
    assert [(other.kind, other.distance(first)) for other in others] == [(first.kind, 0)] * len(others)


@given(st.text("#0123456789abcdefx.-() pxremgb%,", max_size=20))
def test_any_query_is_either_a_raw_value_or_left_as_words(query):
    readings, rest = raw_in(query)
    assert len(rest) < len(query) if readings else rest == query


@pytest.mark.parametrize("query", ["Color(0xFFC22B2B)", "#FFC22B2B", "#C22B2BFF"])
def test_androids_spellings_of_a_colour_find_it_exactly(harbor, query):
    assert ask(harbor, query)[:2] == ("color-critical", 0)
