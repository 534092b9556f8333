import pytest
from mcp import Client

from ds_indexer.pipeline import build_index
from ds_server import questions
from ds_server.backend import Backend
from ds_server.toolbox import Toolbox
from ds_server.tools import create_server
from ds_server.usage.database import read_calls, record_file

pytestmark = pytest.mark.anyio

WEB = {"project": "harbor-web"}
ABSENT = "stock candlestick chart"
SCREEN = """
import { Button, ConfirmDialog, Toast, Buton, TrashcanIcon } from '@harbor/react';
// hush-comment
export const HushScreen = ({ hushProp }) => (
  <ConfirmDialog {...hushProp}>
    <Button variant="primary" tone="hush-literal" style={{ color: 'var(--harbor-color-primery)' }}>hush text</Button>
    <Button variant="primary" />
  </ConfirmDialog>
);
"""


async def test_a_search_is_tied_to_what_was_opened_and_used(connect, fresh, report):
    async with connect(config := fresh()) as agent:
        await agent.text("searchComponents", query=f"confirm before deleting; {ABSENT}", limit=6, **WEB)
        await agent.text("getComponent", ids=["ConfirmDialog", "Avatar"], **WEB)
        await agent.text("checkCode", code=SCREEN, filename="a.tsx")
    found = report(config)
    assert (found.calls, found.errors, found.searches, found.needs, found.unanswered) == (3, 0, 1, 2, 1)
    assert [(gap.query, gap.count) for gap in found.gaps] == [(ABSENT, 1)]
    search = found.recent[1]
    assert (search.query, search.confident) == ("confirm before deleting", True)
    assert search.results[0] == search.opened[0] == search.used[0] == ("harbor-web", "ConfirmDialog")
    uses = [(use.name, use.used, use.opened) for use in found.most_used]
    assert uses == [("ConfirmDialog", 1, 1), ("Button", 1, 0), ("Avatar", 0, 1)]
    assert "Toast" in [use.name for use in found.never_used]


async def test_invented_names_come_with_the_nearest_real_one(connect, fresh, report):
    async with connect(config := fresh()) as agent:
        checked = await agent.data("checkCode", code=SCREEN, filename="a.tsx")
        await agent.text("getComponent", ids=["Buton", "Snackbar", "TrashIcon"], error=True, **WEB)
        await agent.text("getComponent", ids=["Button", "Buton", "elsewhere/Button"], **WEB)
    assert {(i.name, i.kind, i.owner, i.count, i.nearest) for i in report(config).invented} == {
        ("Buton", "component", "", 3, "Button"),
        ("Snackbar", "component", "", 1, "Toast"),
        ("TrashcanIcon", "icon", "", 1, "TrashIcon"),
        ("variant", "prop", "Button", 1, "tone"),
        ("--harbor-color-primery", "token", "", 1, "--harbor-color-primary"),
    }
    assert [*checked["findings"][0]] == ["severity", "rule", "line", "message", "fix"]


@pytest.mark.parametrize(
    ("filename", "code", "used", "invented"),
    [
        (
            "A.kt",
            'import com.example.harbor.*\nfun a() { HarborButton(text = "a", onClick = {}); HarborTheme.colors.brand }',
            ["HarborButton"],
            {("text", "prop", "HarborButton"), ("brand", "token", "HarborTheme.colors")},
        ),
        (
            "A.swift",
            'import Harbor\nlet a = HarborButton("a") {}.harborConfirmation("b", isPresented: $b, confirmLabel: "c") {}'
            "\nlet b = HarborSlider()",
            ["HarborButton", "harborConfirmation"],
            {("HarborSlider", "component", "")},
        ),
        ("a.tsx", "import { Button } from './mine';\nexport const A = () => <Button look='a' />;", [], set()),
    ],
)
async def test_only_the_design_systems_names_count_on_each_platform(connect, fresh, filename, code, used, invented):
    async with connect(config := fresh()) as agent:
        await agent.text("checkCode", code=code, filename=filename)
    (call,) = read_calls(config, 0)
    assert sorted(component.name for component in call.seen.used) == used
    assert {(each.name, each.kind, each.owner) for each in call.seen.invented} == invented


async def test_neither_code_nor_messages_nor_keys_are_stored(connect, fresh, report):
    keys = "dsm_hush-aaaaaaaaaaaaaaaaaaaa https://me:hush@example.com hush1a2b3c4d5e6f7g8h9i0j"
    async with connect(config := fresh()) as agent:
        await agent.text("checkCode", code=SCREEN, filename="hush.tsx")
        await agent.text("checkCode", code=SCREEN, filename="hush.hush", error=True)
        await agent.text("checkCode", code=SCREEN, project="hush", error=True)
        await agent.text("getComponent", ids=["const hush = 1;"], error=True)
        await agent.text("getProject", hint="import hush from '@harbor/react'")
        await agent.text("hush", code=SCREEN, error=True)
        await agent.text("searchComponents", query=f"ChevronDoubleDown20Regular {keys}")
    assert b"hush" not in record_file(config).read_bytes().lower()
    assert report(config).recent[0].query == "ChevronDoubleDown20Regular *** https://example.com ***"


async def test_failed_calls_count_but_are_no_searches(connect, fresh, report):
    async with connect(config := fresh()) as agent:
        await agent.text("searchComponents", query="button", limit=0, error=True)
        await agent.text("searchComponents", query=" ", error=True)
        await agent.text("findComponents", error=True)
    found = report(config)
    assert [(row.tool, row.errors) for row in found.latency] == [("searchComponents", 2), ("unknown", 1)]
    assert (found.searches, found.gaps) == (0, ())


async def test_a_tool_of_any_toolset_is_recorded_without_its_arguments(fresh):
    server = create_server(backend := Backend(config := fresh()))

    @Toolbox(server, backend, [], is_http=False).tool("plan")
    async def plan(notes: str, project: str) -> str:
        return notes

    async with Client(server) as client:
        await client.call_tool("plan", {"notes": "hush", "project": "harbor-ios"})
    assert [(call.tool, call.seen.projects) for call in read_calls(config, 0)] == [("plan", ("harbor-ios",))]
    assert b"hush" not in record_file(config).read_bytes()


async def test_icons_asked_for_in_vain_are_apart_from_the_gaps(connect, fresh, report):
    async with connect(config := fresh()) as agent:
        await agent.text("searchIcons", query="giraffe", **WEB)
        await agent.text("getTheme", **WEB)
    found = report(config)
    assert [(gap.tool, gap.query) for gap in found.other_gaps] == [("searchIcons", "giraffe")]
    assert (found.calls, found.searches, found.gaps) == (2, 0, ())


async def test_a_later_page_and_a_question_asked_again_of_a_new_index_count_once(connect, project, report, monkeypatch):
    code = "".join(f"export const Chip{number}{'Long' * 40} = () => <b />;\n" for number in range(50))
    config = project({"Chip.tsx": code})
    search, runs = questions.search, []

    def search_during_a_reindex(*arguments):
        runs.append(answers := search(*arguments))
        if len(runs) == 1:
            (config.folder / "ui/Slider.tsx").write_text("export const Slider = () => <b />;")
            build_index(config)
        return answers

    monkeypatch.setattr(questions, "search", search_during_a_reindex)
    async with connect(config) as agent:
        for page in (1, 2):
            await agent.text("searchComponents", query="chip", limit=50, page=page)
    assert (len(runs), report(config).calls, report(config).searches) == (3, 2, 1)


async def test_the_switch_writes_nothing(connect, fresh):
    async with connect(config := fresh(record=False)) as agent:
        await agent.text("searchComponents", query="button")
    assert not [*config.state.glob("usage*")]


async def test_a_record_that_cannot_be_written_fails_no_call(connect, fresh, caplog):
    record_file(config := fresh()).mkdir()
    async with connect(config) as agent:
        assert "Button" in await agent.text("searchComponents", query="button")
    assert caplog.text.count("Usage is not being recorded") == 1
