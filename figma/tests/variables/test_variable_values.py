import pytest

from ds_figma.variables import read_definitions
from ds_figma.variables.definitions import MAX_VARIABLES
from ds_indexer.errors import DsError

FONT = 'Font(family: "Inter", style: Bold, size: {}, weight: 700, lineHeight: {}, letterSpacing: 0)'
SHADOW = "Effect(type: DROP_SHADOW, color: #00000040, offset: (0, {}), radius: 8, spread: 0)"


@pytest.mark.parametrize(
    ("name", "code", "same", "different"),
    [
        *(("space-a", code, "16", "15") for code in ("16px", "1rem", "16.dp", "16pt", "16", "calc(1rem * 1)")),
        ("space-a", "0.3px", "0.30000001192092896", "0.4"),
        ("color-a", "#FFF", "#ffffffff", "#fffffe"),
        ("color-a", "rgba(0, 0, 0, 0.5)", "#0000007F", "#000000"),
        ("color-a", "transparent", "#ffffff00", "#ffffff"),
        ("color-a", "#ffffff", "white", "#ffffff,#000000"),
        ("opacity-a", "0.4", "40", "50"),
        ("duration-a", "0.2s", "200", "300"),
        ("font-weight-a", "600", "Semi Bold", "Bold"),
        ("font-weight-a", "FontWeight.Medium", "500", "400"),
        ("font-family-a", '"Open Sans", sans-serif', "Open Sans", "Inter"),
        ("font-a", "700 1rem/24px Inter", FONT.format(16, 24), FONT.format(16, 22)),
        ("font-a", "fontSize: 16sp, fontWeight: FontWeight.Bold", FONT.format(16, 100), FONT.format(18, 100)),
        ("font-a", "16pt bold", FONT.format(16, 1.5), FONT.format(17, 1.5)),
        ("shadow-a", "0 0.25rem 8px rgba(0, 0, 0, 0.25)", SHADOW.format(4), SHADOW.format(2)),
        (
            "shadow-a",
            "0 1px 8px #00000040, 0 4px 8px 0 #00000040",
            f"{SHADOW.format(4)};\n {SHADOW.format(1)}",
            SHADOW.format(4),
        ),
    ],
)
def test_values_are_compared_by_meaning_and_the_codes_is_returned(mapper, name, code, same, different):
    found = mapper({f"--{name}": code})
    assert [(each.value, each.differs) for each in (found.one(name, same), found.one(name, different))] == [
        (code, False),
        (code, True),
    ]


@pytest.mark.parametrize(
    ("name", "code", "figma"),
    [
        ("gradient-a", "linear-gradient(#000, #fff)", ""),
        ("elevation-a", "4dp", SHADOW.format(4)),
        ("line-height-a", "1.5", "24"),
        ("shadow-a", "0 0 4px #000", "Effect(type: BACKGROUND_BLUR, radius: 10)"),
    ],
)
def test_values_that_cannot_be_compared_are_not_said_to_differ(mapper, name, code, figma):
    assert not mapper({f"--{name}": code}).one(name, figma).differs


@pytest.mark.parametrize(
    "value", ["oklch(1e300 1e300 0)", "rgb(1e999 0 0)", "#12345", pytest.param("9" * 3999 + "x", id="long")]
)
def test_a_senseless_value_is_kept_as_it_came(mapper, value):
    result = mapper({"--ink": "#000"}).one("paper", value)
    assert (result.reason, result.value, result.same_value) == ("unknown", value, ())


def test_any_mode_agrees_unless_the_name_says_which(mapper):
    found = mapper({"--text-main": {"light": "#111111", "dark": "#eeeeee"}})
    results = found.map({"text/main": "#EEE", "Text/Main": "#123456", "Dark/text/main": "#111"}).mapped
    assert [(each.value, each.mode, each.differs) for each in results] == [
        ("#eeeeee", "dark", False),
        ("#111111", "light", True),
        ("#eeeeee", "dark", True),
    ]


def test_variables_inside_a_style_are_resolved_and_offered_as_its_parts(mapper):
    variables = {
        "Lead": 'Font(family: "type/Main face (web)", style: Bold, size: font size/lg, weight: 700, lineHeight: 24)',
        "Card": "Effect(type: DROP_SHADOW, color: shade, offset: (0, space/1), radius: 8, spread: 0)",
        "type/Main face (web)": "Inter",
        "font size/lg": "18",
        "shade": "#00000040",
        "space/1": "4",
        "24": "96",
    }
    found = mapper({"--font-size-lg": "18px", "--shadow-card": "0 4px 8px #00000040"}).map(variables)
    lead = found.unmapped[0]
    assert lead.value == 'Font(family: "Inter", style: Bold, size: 18, weight: 700, lineHeight: 24)'
    assert [(field, part.token.name) for field, part in lead.parts] == [("size", "--font-size-lg")]
    assert (found.mapped[0].token.name, found.mapped[0].differs) == ("--shadow-card", False)


@pytest.mark.parametrize(
    "names", [("typography.lead.fontSize", "typography.lead.lineHeight"), ("--font-size-lead", "--line-height-lead")]
)
def test_a_text_style_that_code_splits_is_given_in_parts(mapper, names):
    (lead,) = mapper(dict(zip(names, ("18px", "26px"), strict=True))).map({"Lead": FONT.format(18, 24)}).unmapped
    assert lead.reason == "in-parts"
    assert [(part.token.name, part.differs) for _, part in lead.parts] == [(names[0], False), (names[1], True)]


def test_a_raw_value_finds_every_token_of_its_kind_that_has_it(mapper):
    tokens = {"--space-a": "1rem", "--radius-a": "16px", "--night": {"light": "#fff", "dark": "#1a1a1a"}}
    found = mapper(tokens | {"--ink": "#1A1A1A", "--near": "#1a1a1b", "colors.ink": "#1a1a1a"}, framework="web")
    assert [token.name for token in found.with_value("spacing", "16")] == ["--space-a"]
    assert [token.name for token in found.with_value("color", "rgba(26,26,26,1)")] == ["--ink", "--night"]
    assert found.with_value("size", "16") == found.with_value("color", "gradient_linear") == ()


def test_an_equal_value_is_only_a_suggestion_and_of_the_same_category(mapper):
    result = mapper({"--space-md": "8px", "--radius-md": "8px"}).one("Corner/card", "8")
    assert (result.reason, [token.name for token in result.same_value]) == ("unknown", ["--radius-md"])


def test_a_class_finds_its_variable_and_adds_one_that_was_not_listed(mapper):
    tokens = {"--border-width-thin": "1px", "--space-2": "8px"}
    found = mapper(tokens).map({"size/Border Width/thin": "1", "Gap/A": "4", "gap/a": "6"})
    assert found.for_css(r"--size\/border-width\/thin") is found.mapped[0]
    assert found.for_css("gap/a", "6px").figma_variable == "gap/a"
    assert found.for_css(r"--space\/2", "8px") is found.for_css("space/2")
    assert [each.token.name for each in found.mapped] == [*tokens]


def test_definitions_may_be_json_text_with_numbers():
    text = '\N{BOM}{\r\n"a": 16, "b": 0.5, "c": true, "d": null, "글": "#fff"}\r\n'
    assert read_definitions(text) == {"a": "16", "b": "0.5", "c": "true", "d": "", "글": "#fff"}


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ("Nothing is selected", "one flat object"),
        ("[1]", "one flat object"),
        pytest.param('{"a":' * 100_000, "one flat object", id="deep"),
        ({"color": {"text": "#000"}}, 'the value of "color"'),
        ({"a" * 501: "1"}, "limit is 500"),
        ({"a": "1" * 4001}, "limit is 4000"),
        (dict.fromkeys(map(str, range(MAX_VARIABLES + 1)), "1"), "limit is 10000"),
    ],
)
def test_definitions_of_another_shape_or_size_are_refused(variables, cause):
    with pytest.raises(DsError, match=cause):
        read_definitions(variables)
