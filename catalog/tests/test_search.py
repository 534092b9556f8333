import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_catalog.catalog import open_catalog
from ds_catalog.search.query import split_needs
from ds_catalog.search.results import search
from ds_indexer.config import load_config

PLAIN = (
    "ButtonCritical ButtonPrimary ButtonSecondary ButtonSubtle ButtonGhost IconButton Card CardHeader Dialog "
    "DialogHeader Checkbox TextField PasswordField FieldError Slider Spinner Toast Avatar Tabs Drawer"
)
ODD = """
export const ZxFlipper = (p: { on: boolean }) => <div role="switch" />;
/** Plots the tide's height over the coming day. */
export const ZxNeptune = () => <div />;
/** @deprecated Use ZxToast. */
export const ZxSnackbar = () => <div />;
/** @deprecated */
export const ZxPopover = () => <div />;
export const ZxPopoverNext = () => <div />;
export const ZxAlert = (p: { isOpen: boolean }) => <div />;
"""


def library(folder, settings="", components=PLAIN):
    plain = "".join(f"export const Zx{name} = () => <div />;\n" for name in components.split())
    (folder / "kit.tsx").write_text(plain + ODD)
    (folder / "ds-mcp.toml").write_text(
        f'[[projects]]\nid = "kit"\npath = "."\naliases = {{ ZxDrawer = ["cubby"] }}\n{settings}'
    )
    catalog = open_catalog(load_config(folder / "ds-mcp.toml"), lambda *_: None)

    def ask(query, context=None, limit=5):
        return catalog.read(lambda index: search(index, index.select(), query, context, limit))

    return ask


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    return library(tmp_path_factory.mktemp("kit"))


def names(answer):
    return [hit.found.entry.component.name.removeprefix("Zx") for hit in answer.hits]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("ZxCardHeader", "CardHeader"),
        ("card", "Card"),
        ("ZxSnackbar", "Snackbar"),
        ("popover", "PopoverNext"),
        ("ZxPopover", "Popover"),
        ("chekbox", "Checkbox"),
        ("btn", "ButtonPrimary"),
        ("dlg", "Dialog"),
        ("pwd field", "PasswordField"),
        ("modal", "Dialog"),
        ("cubby", "Drawer"),
        ("show that something is loading", "Spinner"),
        ("turn dark mode on or off", "Flipper"),
        ("when is high tide", "Neptune"),
        ("confirm before deleting", "Alert"),
        ('a text field labelled "Фамилия получателя посылки"', "TextField"),
    ],
)
def test_a_name_a_slip_a_synonym_or_a_need_finds_its_component(ask, query, first):
    assert names(ask(query)[0])[0] == first


@pytest.fixture(scope="module")
def ask_crowded(tmp_path_factory):
    components = "Button SheetBaseCloseButton FileButton Menu Radio Text Slider HStack VStack TextInput Field Label"
    return library(tmp_path_factory.mktemp("crowded"), components=components)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("primary button", "Button"),
        ("save button", "Button"),
        ("continue button", "Button"),
        ("close button", "SheetBaseCloseButton"),
        ("radio button", "Radio"),
        ("font size slider", "Slider"),
        ("slider for the text size", "Slider"),
        ("slider for text size", "Slider"),
        ("email field", "TextInput"),
        ("address field", "TextInput"),
        ("form field", "Field"),
        ("vertical stack", "VStack"),
        ("horizontal stack", "HStack"),
    ],
)
def test_a_short_phrase_finds_the_plain_component_of_its_noun(ask_crowded, query, first):
    assert names(ask_crowded(query)[0])[0] == first


def test_a_parent_comes_before_its_parts_and_the_current_before_the_deprecated(ask):
    found = names(ask("brief message that goes away by itself", limit=30)[0])
    assert found[0] == "Toast"
    assert found.index("Toast") < found.index("Snackbar")
    assert names(ask("box that groups related content")[0])[0] == "Card"


def test_one_familys_variants_do_not_fill_the_list_and_scores_never_rise(ask):
    [answer] = ask("button")
    assert sum(name.startswith("Button") for name in names(answer)) == 3
    scores = [hit.score for hit in ask("button", limit=30)[0].hits]
    assert scores == sorted(scores, reverse=True)


def test_context_picks_between_like_components(ask):
    assert names(ask("header", "in a card")[0])[0] == "CardHeader"
    assert names(ask("header", "in a dialog")[0])[0] == "DialogHeader"


def test_each_need_of_a_list_is_answered(ask):
    answers = ask("input, button, error message")
    assert [names(answer)[0] for answer in answers] == ["TextField", "ButtonPrimary", "FieldError"]
    assert sum(len(answer.hits) for answer in answers) == 5


@pytest.mark.parametrize(
    ("query", "needs"),
    [
        ("tabs, a table and paging, and search", ["tabs", "a table and paging", "search"]),
        (
            "pick a day from a calendar; say that it saved\n- tabs",
            ["pick a day from a calendar", "say that it saved", "tabs"],
        ),
        ("show their photo, or initials", ["show their photo, or initials"]),
        ("status: placed, packed, shipped", ["status: placed, packed, shipped"]),
    ],
)
def test_a_list_is_split_and_a_sentence_is_not(query, needs):
    assert split_needs(query) == needs


@pytest.mark.parametrize("query", ["pick a date from a calendar", "video player", "bake sourdough bread"])
def test_a_need_that_the_system_lacks_is_flagged_and_still_gets_the_nearest(ask, query):
    [answer] = ask(query)
    assert (answer.confident, answer.readable, len(answer.hits)) == (False, True, 5)


@pytest.mark.parametrize("query", ["подтвердить удаление", "삭제 전에 확인", "vor dem Löschen eine Bestätigung"])
def test_the_english_model_never_answers_another_language_with_confidence(ask, query):
    [answer] = ask(query)
    assert (answer.confident, answer.readable) == (False, False)


def test_the_multilingual_model_answers_russian_and_korean(tmp_path):
    ask = library(tmp_path, '[embedding]\nmodel = "multilingual"')
    for query, first in (("показать, что идёт загрузка", "Spinner"), ("비밀번호를 입력받기", "PasswordField")):
        [answer] = ask(query)
        assert (names(answer)[0], answer.confident) == (first, True)


@given(st.text(min_size=1, max_size=60).filter(str.strip))
def test_any_text_gets_distinct_real_components(ask, query):
    for answer in ask(query):
        assert len(set(names(answer))) == len(answer.hits) > 0
