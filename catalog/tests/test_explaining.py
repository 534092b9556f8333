"""What the catalogue says beside the facts: reasons, relatives and health."""

import pytest

from ds_catalog.catalog import Catalog
from ds_catalog.health import Share, health
from ds_catalog.lookup import look_up
from ds_catalog.related import related
from ds_catalog.search.reasons import explain
from ds_catalog.search.results import search
from ds_indexer.config import load_config
from ds_indexer.pipeline import build_index

FILES = {
    "ds-mcp.toml": '[[projects]]\nid = "ui"\npath = "."\n',
    "Card.tsx": """
        import { Button } from "./Button";
        /** Groups what belongs to one subject on a raised surface. */
        export const Card = (props: { /** Its heading. */ title: string; flat?: boolean }) => <Button />;
        export const CardHeader = () => <Card title="" />;
        export { Card as Tile };
        """,
    "Button.tsx": "export const Button = () => <button />;",
    "Modal.tsx": 'export const Modal = () => <div role="dialog" />;',
    "Dialog.tsx": 'export const Dialog = () => <div role="dialog" />;',
    "Zork.tsx": "export const Zork = () => <b />;",
    "Spinner.tsx": "/** @deprecated Use nothing. */\nexport const Spinner = () => <b />;",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explaining")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    build_index(config := load_config(folder / "ds-mcp.toml"))
    return Catalog(config).read(lambda snapshot: snapshot)


def explained(index, need, name):
    (answer,) = search(index, index.projects, need, None, 10)
    names = [hit.found.entry.component.name for hit in answer.hits]
    explanation = explain(index, answer)[names.index(name)]
    return explanation.read_as, {reason.signal: reason for reason in explanation.reasons}


def test_a_reason_names_the_pattern_or_the_words_that_matched(index):
    _, reasons = explained(index, "a window on top of the page that blocks it", "Modal")
    assert (reasons["pattern"].kinship, reasons["pattern"].is_likely) == ("is", True)
    assert "exact_name" not in reasons
    assert explained(index, "something raised for llamas", "Card")[1]["words"].words == ("raised",)


def test_a_component_that_was_never_taken_for_a_pattern_is_not_said_to_resemble_it(index):
    answers = search(index, index.projects, "tooltip; drawer; accordion; carousel; banner", None, 10)
    reasons = [reason for answer in answers for each in explain(index, answer) for reason in each.reasons]
    assert {reason.kinship for reason in reasons if reason.signal == "pattern" and reason.is_likely} == {"hinted"}


def test_a_mended_name_and_what_ranks_a_hit_down_are_told(index):
    read_as, reasons = explained(index, "spinnner", "Spinner")
    assert read_as == "spinner"
    assert reasons["deprecated"].points < 0
    assert explained(index, "Spinner", "Spinner")[1]["exact_name"].points > 0
    assert explained(index, "header of a card", "CardHeader")[1]["part"].points < 0


def test_relatives(index):
    def names(name, kind):
        (found,), _ = look_up(index, [name], None)
        return [each.entry.component.name for each in getattr(related(index, found), kind)]

    assert [names("Card", kind) for kind in ("parts", "same", "uses")] == [["CardHeader"], ["Tile"], ["Button"]]
    assert (names("CardHeader", "within"), names("Button", "used_by")) == (["Card"], ["Card"])
    assert names("Card", "used_by") == []  # Its header is listed as a part.
    assert names("Modal", "similar")[0] == "Dialog"
    assert "Tile" not in names("Card", "similar")


def test_a_component_is_hard_to_find_if_neither_its_docs_nor_its_pattern_single_it_out(index):
    found = health(index.projects[0])
    thin = [(each.found.entry.component.name, each.rivals) for each in found.thin]
    assert thin == [("Zork", 0), ("Dialog", 1), ("Modal", 1)]
    assert (found.described, found.documented_props) == (Share(1, 5), Share(1, 2))
