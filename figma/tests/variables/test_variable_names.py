import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_figma.variables import Mapped
from ds_parsers.model import Token

INK, OTHER = "#1a1a1a", "#abcdef"
BODY = 'Font(family: "Inter", style: Regular, size: 14, weight: 400, lineHeight: 20, letterSpacing: 0)'
CSS = {
    "--acme-color-text-primary": {"light": INK, "dark": "#eeeeee"},
    "--acme-color-border-primary": "#cccccc",
    "--acme-color-on-surface": "#000000",
    "--acme-color-blue-500": "#0000ff",
    "--acme-color-error": "#ff0000",
    "--acme-color-button-label": "#ffffff",
    "--acme-color-글자-기본": INK,
    "--acme-color-ขาว": "#ffffff",
    "--acme-size-space-md": "1rem",
    "--acme-space-1-5": "6px",
    "--acme-space-2xl": "48px",
    "--acme-space-4": "16px",
    "--acme-radius-md": "8px",
    "--acme-borderWidth-thin": "1px",
    "--acme-font-size-lg": "20px",
    "--acme-font-body": "400 14px/20px Inter",
}


@pytest.mark.parametrize(
    "name",
    [
        "Text/primary",
        "color/text/primary",
        "Colours / Text / Primary",
        "TEXT_PRIMARY",
        "textPrimaryColor",
        "✶ Text/primary",
        "🎨 Text/\N{INFORMATION SOURCE}\ufe0f primary",
        "Text/primary (body copy)",
        "Text/primary [본문]",
        "Text/Text primary",
        "Text/Primary/text-primary-color",
        "01 Semantic/Text/primary",
        "Acme/Color/Text/Primary",
        "Dark/Text/primary",
        "var(--acme-color-text-primary)",
        "var(--text-primary, #000)",
        r"--color\/textprimary",
    ],
)
def test_a_name_is_found_in_any_spelling_even_when_the_value_differs(outcome, name):
    assert outcome(CSS, name, OTHER) == "--acme-color-text-primary"


@pytest.mark.parametrize(
    ("name", "value", "token"),
    [
        ("Surface/On Surface", OTHER, "color-on-surface"),
        ("Blue/Blue500", OTHER, "color-blue-500"),
        ("Buttons/label", OTHER, "color-button-label"),
        ("글자/기본", OTHER, "color-글자-기본"),
        ("Spacing/md", "99", "size-space-md"),
        ("space/1,5", "99", "space-1-5"),
        ("Spacings/2XL", "99", "space-2xl"),
        ("size/borderradius/md", "99", "radius-md"),
        ("Corner/Radius/md", "99", "radius-md"),
        ("size/borderwidth/thin", "99", "borderWidth-thin"),
        ("Typography/Size/lg", "99", "font-size-lg"),
        ("Text styles/Body", BODY, "font-body"),
    ],
)
def test_category_words_plurals_and_digits_may_be_written_either_way(outcome, name, value, token):
    assert outcome(CSS, name, value) == f"--acme-{token}"


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("Text/primry", INK, "unknown"),
        ("Text/primary2", INK, "unknown"),
        ("Ink", INK, "unknown"),
        ("Partner/Text/primary", INK, "unknown"),
        ("Text/primary (hover)", INK, "unknown"),
        ("label", "#ffffff", "unknown"),
        ("ข้าว", "#ffffff", "unknown"),
        ("🎨", INK, "unknown"),
        ("space/15", "6", "unknown"),
        ("space/-4", "-16", "unknown"),
        ("radius/4", "16", "unknown"),
        ("primary", INK, "ambiguous"),
        ("md", "8", "ambiguous"),
        ("size/lg", "20", "unconfirmed"),
        ("space/4", INK, "other-kind"),
        ("color/error", "4", "other-kind"),
    ],
)
def test_a_look_alike_or_an_equal_value_is_no_match(outcome, name, value, reason):
    assert outcome(CSS, name, value) == reason


@pytest.mark.parametrize(
    ("name", "equal", "unequal", "token"),
    [
        ("2xl", "48", "40", "space-2xl"),
        ("Feedback/error", "#f00", OTHER, "color-error"),
        ("Error/Default", "#f00", OTHER, "color-error"),
        ("Error (50%)", "#f00", "#ff000080", "color-error"),
        ("Text/primary/dark", "#eee", INK, "color-text-primary"),
        ("Neutral/Text/primary/Rest", INK, OTHER, "color-text-primary"),
        ("Label/Button", "#fff", OTHER, "color-button-label"),
        ("Btn/label", "#fff", OTHER, "color-button-label"),
        ("Spacing/Medium", "16", "12", "size-space-md"),
        ("Spacing/XXL", "48", "40", "space-2xl"),
        ("Spacing/2X Large", "48", "40", "space-2xl"),
        ("Spacing/04", "16", "4", "space-4"),
        ("Mobile/Body", BODY, BODY.replace("14", "15"), "font-body"),
    ],
)
def test_a_name_that_fits_in_part_needs_an_equal_value(outcome, name, equal, unequal, token):
    assert outcome(CSS, name, equal) == f"--acme-{token}"
    assert outcome(CSS, name, unequal) == "unconfirmed"


@pytest.mark.parametrize(
    "names",
    [
        ("--zz-t--global--color--brand", "--zz-t--global--spacer--sm", "--zz-t--chart--color--one"),
        ("$zz-color-brand", "$zz-space-sm"),
        ("vars.colors.brand", "vars.space.sm"),
        ("ZedTheme.colorScheme.brand", "ZedSpacing.sm"),
        ("Color.zedBrand", "Spacing.sm.rawValue", "Color.zedAccent"),
        ("Color.semantic(.brand)", "GlobalTokens.spacing(for: .sm)"),
        ("Color.preferredColor(.brand)", "Spacing.sm", "Color.preferredColor(.ink)"),
        ("ZedTheme.shared.swiftUIColor(.brand)", "CGFloat.spacingSm"),
    ],
)
def test_a_shared_prefix_needs_no_config(outcome, names):
    tokens = dict(zip(names, (INK, "8px", INK), strict=False))
    assert [outcome(tokens, "Brand", OTHER), outcome(tokens, "Spacing/sm", "9")] == [*names[:2]]


def test_a_purpose_or_a_component_is_no_prefix_however_many_tokens_have_it(outcome):
    for start in ("text", "button", "chip"):
        assert outcome({f"--{start}-color-main": INK, f"--{start}-color-soft": OTHER}, "color/main", INK) == "unknown"


def test_two_families_are_told_apart_only_by_name(mapper, outcome):
    tokens = {"--sun-color-main": INK, "--sun-color-soft": INK, "--moon-color-main": OTHER, "--moon-space-sm": "4px"}
    assert [token.name for token in mapper(tokens).one("main", INK).candidates] == [
        "--sun-color-main",
        "--moon-color-main",
    ]
    assert outcome(tokens, "Moon/main", INK) == "--moon-color-main"
    assert outcome(tokens, "Moon/soft", INK) == "unknown"


def test_the_librarys_theme_comes_before_one_that_it_fills_in(outcome):
    tokens = {f"KitTheme.colors.{name}": INK for name in ("main", "soft", "loud")}
    tokens |= {"HostTheme.colorScheme.main": OTHER, "HostTheme.colorScheme.scrim": INK}
    assert outcome(tokens, "main", OTHER, framework="compose") == "KitTheme.colors.main"
    assert outcome(tokens, "scrim", INK, framework="compose") == "HostTheme.colorScheme.scrim"
    assert outcome(tokens, "scrim", OTHER, framework="compose") == "unconfirmed"


def test_two_ways_to_one_token_are_not_ambiguous(outcome):
    assert outcome({"Theme.current.colors.main": INK, "Color.main": INK}, "main", INK) == "Color.main"
    assert outcome({"Theme.current.colors.main": INK, "Color.main": OTHER}, "main", INK) == "ambiguous"


def test_a_deprecated_token_gives_way_only_to_its_own_successor(outcome):
    def tokens(alias_of):
        old = Token("--color-ink", "color", "var(--color-ink)", {"default": INK}, alias_of=alias_of, deprecated="")
        return {old.name: old, "--ink": INK}

    assert outcome(tokens("--ink"), "color/ink", INK) == "--ink"
    assert outcome(tokens(None), "color/ink", INK) == "--color-ink"


def test_react_prefers_the_theme_object_and_web_never_gets_it(outcome):
    tokens = {"colors.text.primary": INK, "colors.text.soft": INK} | CSS
    assert outcome(tokens, "var(--acme-color-text-primary)", INK) == "colors.text.primary"
    assert outcome(tokens, "radius/md", "8") == "--acme-radius-md"
    assert outcome(tokens, "Text/primary", INK, framework="web") == "--acme-color-text-primary"
    assert outcome(tokens, "Text/soft", INK, framework="web") == "other-framework"


def test_a_library_that_tells_two_spellings_apart_keeps_them_apart(outcome):
    tokens = {"--space-s": "4px", "--space-sm": "4px", "--space-05": "2px", "--space-5": "20px"}
    assert [outcome(tokens, f"Space/{step}", "4") for step in ("s", "sm", "05", "5")] == [*tokens]
    assert outcome(tokens, "Space/small", "4") == "ambiguous"


@pytest.mark.parametrize(
    ("name", "expression"),
    [("DEFAULT_THEME.colors.ink", ""), ("lightTheme.colors.ink", ""), ("themes.colors.ink", "themes.day.colors.ink")],
)
def test_one_themes_object_gives_way_to_the_css_variable_that_follows_the_theme(outcome, name, expression):
    pinned = {name: Token(name, "color", expression or name, {"day": INK, "night": OTHER})}
    assert outcome(pinned | {"--color-ink": INK}, name.partition(".")[2], INK) == "--color-ink"
    assert outcome(pinned, name, INK) == name


def test_a_place_in_a_list_is_a_name_only_where_the_value_is_equal(outcome):
    tokens = {"spacing[2]": "8px", "spacing[3]": "12px"}
    assert (outcome(tokens, "Spacing/3", "12"), outcome(tokens, "Spacing/3", "8")) == ("spacing[3]", "unconfirmed")


def test_the_parts_of_a_style_in_a_folder_need_equal_values(mapper):
    def parts(size):
        (style,) = mapper({"--h1-font-size": size, "--h1-font-weight": "400"}).map({"Headings/H1": BODY}).unmapped
        return [part.token.name for _, part in style.parts]

    assert (parts("14px"), parts("34px")) == (["--h1-font-size", "--h1-font-weight"], [])


@pytest.mark.parametrize("pattern", ["text", "Text/*", "*/PRIMARY *", "✶*", "Text/primary [old]"])
def test_an_exclusion_holds_for_the_name_and_for_its_class(outcome, pattern):
    assert outcome(CSS, "✶ Text/primary [old]", INK, exclude=pattern) == "excluded"
    assert outcome(CSS, r"--✶-text\/primary-[old]", INK, exclude=pattern) == "excluded"
    assert outcome(CSS, "Blue/500", INK, exclude=pattern) == "--acme-color-blue-500"


def test_a_rename_leads_only_to_a_token_that_exists(outcome):
    rename = {"d *": "Dark/Text/*", "Ink": "--acme-color-text-primary", "Gone": "--acme-color-gone"}
    assert outcome(CSS, "d Primary", OTHER, rename=rename) == "--acme-color-text-primary"
    assert outcome(CSS, "ink", OTHER, rename=rename) == "--acme-color-text-primary"
    assert outcome(CSS, "Gone", OTHER, rename=rename) == "unknown"


@pytest.mark.parametrize("legacy", ["@acme/old", "old/", "old/*.ts"])
def test_a_legacy_token_is_used_only_where_no_current_one_has_the_name(mapper, legacy):
    def old(name):
        return Token(name, "color", name, {"default": INK}, 'import { Old } from "@acme/old";', file="old/colors.ts")

    found = mapper(CSS | {name: old(name) for name in ("Old.error", "Old.neutral1")}, legacy=legacy)
    assert [(each.token.name, each.is_legacy) for each in found.map({"Error": INK, "Neutral1": INK}).mapped] == [
        ("--acme-color-error", False),
        ("Old.neutral1", True),
    ]


_PIECES = st.sampled_from([*"/-()[] ,✶4", "text", "primary", "space", "md", "color", "dark", "var(--", "acme"])
_VALUES = st.sampled_from([INK, "16", "", BODY, "Effect(", "Font(size: )", "#12345", "1e9"]) | st.text(max_size=12)


@given(st.dictionaries(st.lists(_PIECES, max_size=6).map("".join) | st.text(max_size=12), _VALUES, min_size=5))
def test_every_variable_is_answered_once_and_only_with_a_token_that_exists(mapper, variables):
    found = mapper(CSS).map(variables)
    assert sorted(each.figma_variable for each in found.mapped + found.unmapped) == sorted(variables)
    assert all(each.token.name in CSS for each in found.mapped)
    assert all(each.token.category == "color" for each in found.mapped if each.figma_value == INK)


@given(st.sampled_from(sorted(CSS)), st.sampled_from(["/", " / ", "_", " ", "."]), st.sampled_from([str.upper, str]))
def test_every_token_is_found_by_its_own_words(mapper, name, separator, case):
    value = BODY if name.endswith("body") else INK if "color" in name else "3"
    result = mapper(CSS).one(case(name.removeprefix("--acme-").replace("-", separator)), value)
    assert isinstance(result, Mapped)
    assert result.token.name == name
