import json

import anyio

CHIP = {"Chip.tsx": "export const Chip = () => <b />;\nexport const Avatar = () => <img />;"}
UNRULY = "stock \x1b[2J\x9b\u202ecandlestick [bold]chart"


def test_with_no_record_it_says_so_and_builds_no_index(run, project):
    config = project(CHIP, "[usage]\nrecord = false")
    assert "No tool calls" in (text := run(config.folder, "usage"))
    assert "record = false" in text
    data = json.loads(run(config.folder, "usage", "--json"))
    assert (data["searches"], data["gaps"], run(config.folder, "usage", "--cases")) == (0, [], "")
    assert not config.state.exists()


def test_it_reports_an_agents_work_and_exports_cases_that_eval_reads(run, fail, project, connect):
    config = project(CHIP)

    async def work():
        async with connect(config) as agent:
            await agent.text("searchComponents", query="chip", context="filters")
            await agent.text("searchComponents", query=UNRULY)
            await agent.text("getComponent", ids="Chipp", error=True)
            await agent.text("checkCode", code="<Chip />")

    anyio.run(work)
    text, as_json = run(config.folder, "usage"), run(config.folder, "usage", "--json", "--project", "ui")
    rows = [line.split() for line in text.split("\n")]
    assert ["Chip", "1", "0", "2"] in rows
    assert ["Chipp", "component", "1", "Chip"] in rows
    assert "Never used in ui (1): Avatar" in text
    assert "candlestick [bold]chart" in text
    assert (text + as_json).replace("\n", "").isprintable()
    data = json.loads(as_json)
    assert (data["searches"], [gap["count"] for gap in data["gaps"]]) == (2, [1])

    (config.folder / "used.jsonl").write_text(cases := run(config.folder, "usage", "--cases"))
    assert json.loads(cases) == {"query": "chip", "relevant": ["Chip"], "project": "ui", "context": "filters"}
    assert json.loads(run(config.folder, "eval", "used.jsonl", "--json"))["overall"]["hit@1"] == 1
    assert 'did you mean "ui"' in fail(config.folder, "usage", "--project", "uii")
