import math
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.model import Token
from ds_server.web.charts import columns
from ds_server.web.samples import sample_of
from ds_server.web.samples.shadows import Layer
from ds_server.web.samples.typography import Face


def drawn(category, name, value):
    sample = sample_of(Token(name, category, name), value)
    return sample and sample.value


@pytest.mark.parametrize(
    ("category", "name", "value", "expected"),
    [
        ("color", "scrim", "rgb(0 0 0 / 50%)", "#00000080"),
        ("color", "brand", "hsl(0, 100%, 50%)", "#ff0000ff"),
        ("color", "scheme", "dark", None),
        ("spacing", "pull", "-0.5rem", 8),
        ("spacing", "gutter", "12dp", 12),
        ("spacing", "fluid", "clamp(1rem, 2vw, 2rem)", None),
        ("radius", "card", "RoundedCornerShape(6.dp)", 6),
        ("border", "focus", "2px solid red", 2),
        ("typography", "font-size-lg", "1.25rem", Face(20)),
        ("typography", "font-weight-strong", "600", Face(weight=600)),
        ("typography", "line-height-body", "1.5", Face(leading=27)),
        (
            "typography",
            "body",
            'italic 500 1rem/1.5 "Harbor Sans", serif',
            Face(16, 500, True, ("Harbor Sans", "serif")),
        ),
        ("typography", "title", "17pt semibold", Face(17, 600)),
        ("typography", "title", "fontSize: 22sp, fontWeight: FontWeight.Bold, lineHeight: 28sp", Face(22, 700)),
        ("typography", "text-decoration-width", "1px", None),
        (
            "shadow",
            "card",
            "0 1px 2px rgba(0, 0, 0, 0.2), inset 0 0 0 1px red",
            (Layer("#00000033", 0, 1, 2), Layer("#ff0000ff", spread=1, is_inset=True)),
        ),
        ("shadow", "card", "0 1px 2px var(--unknown)", None),
        ("shadow", "elevation-2", "4dp", (Layer("#00000047", y=2, blur=6),)),
        ("shadow", "flat", "none", ()),
        ("shadow", "shadow-blur-100", "4px", None),
    ],
)
def test_what_a_value_is_drawn_as(category, name, value, expected):
    assert drawn(category, name, value) == expected


PIECES = [
    "0",
    "-1.5",
    "9" * 400,
    "1e999",
    "px",
    "rem",
    "%",
    " ",
    ",",
    "/",
    "(",
    ")",
    "rgb(",
    "oklch(",
    "#fff",
    "inset",
    "bold",
    "size: ",
    "color: ",
]


@given(
    st.sampled_from(["color", "typography", "shadow", "spacing", "radius", "border", "opacity"]),
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
)
def test_any_value_gives_finite_numbers_or_no_sample(category, value):
    def numbers(part):
        return (
            [n for each in part for n in numbers(each)] if isinstance(part, tuple) else [part] * isinstance(part, float)
        )

    sample = sample_of(Token("a", category, "a"), value)
    assert sample is None or all(map(math.isfinite, numbers(astuple(sample))))


@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=91))
def test_a_charts_columns_fit_and_fill_it(values):
    chart = columns(values)
    assert max(values) <= chart.top <= 2 * max([1, *values])
    assert chart.top % 2 == 0
    assert chart.x(0) > 0 and chart.x(len(values) - 1) + chart.width < 100
