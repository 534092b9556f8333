"""The endpoint here is a script that plays a model; the server, its tools and the client are real."""

import json
import threading
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from ds_cli.main import cli
from ds_eval.cases import read_suite
from ds_eval.scenarios.conversation import MAX_TURNS
from ds_eval.scenarios.rules import Call, Expected, Rule, Scenario, faults
from ds_eval.scenarios.running import chosen_llm, run_scenarios, shipped_scenarios
from ds_indexer.config import DescribeConfig
from ds_indexer.errors import DsError

SEARCH = Scenario("find", "Find a dialog", (Expected("searchComponents", (Rule("query", "contains", "DIALOG"),)),))


@pytest.fixture
def model(http_server):
    """Start an endpoint whose `choose(request body)` gives the calls of its next message."""

    def start(choose):
        def respond(request):
            calls = [
                {"id": f"c{n}", "type": "function", "function": {"name": name, "arguments": arguments}}
                for n, (name, arguments) in enumerate(choose(json.loads(request.body)))
            ]
            message = {"role": "assistant", "content": None if calls else "Done.", "tool_calls": calls or None}
            return 200, {"content-type": "application/json"}, json.dumps({"choices": [{"message": message}]})

        server = http_server(respond)
        server.llm = DescribeConfig(model="scripted", base_url=server.url)
        return server

    return start


def once(*calls):
    return lambda body: calls if body["messages"][-1]["role"] == "user" else ()


def with_toolsets(config, *toolsets):
    return replace(config, settings=config.settings.model_copy(update={"toolsets": toolsets}), file=None)


@pytest.mark.parametrize(
    ("rule", "passing", "failing"),
    [
        (Rule("a", "exists"), ["x", 0, False, ["x"]], [None, "", []]),
        (Rule("a", "contains", "Кноп"), ["кнопка", ["x", "КНОПКА"], {"кнопка": 1}], ["key", None]),
        (Rule("a", "one_of", ["1:2", "1-2"]), ["1:2", "1-2", ["1:2"]], ["1:23", None, []]),
    ],
)
def test_argument_rules(rule, passing, failing):
    assert [value for value in passing + failing if rule.holds({"a": value})] == passing


def test_one_call_must_meet_all_the_rules_of_a_tool():
    scenario = Scenario("s", "", (Expected("t", (Rule("a", "exists"), Rule("b", "exists"))),), ("u",))
    assert list(faults(scenario, [Call("t", {"a": 1}), Call("t", {"b": 1}), Call("u", {})])) == [
        "t was called, but not so that b exists",
        "u is forbidden and was called",
    ]
    assert list(faults(scenario, [])) == ["t was not called"]


@given(st.lists(st.builds(Call, st.sampled_from(["searchComponents", "other"]), st.just({"query": "x"}))), st.data())
def test_other_calls_and_their_order_do_not_change_a_pass(others, data):
    calls = data.draw(st.permutations([*others, Call("searchComponents", {"query": "a dialog"})]))
    assert not list(faults(SEARCH, calls))


@pytest.mark.anyio
async def test_the_model_gets_the_real_tools_and_their_real_replies(harbor, model):
    server = model(once(("searchComponents", '{"query": "confirm dialog", "project": "harbor-web"}')))
    report = await run_scenarios(harbor, [SEARCH], server.llm, 1)
    first, second = (json.loads(request.body) for request in server.requests)
    assert report.pass_rate == 1
    assert "Order of work" in first["messages"][0]["content"]
    assert "checkCode" in [tool["function"]["name"] for tool in first["tools"]]
    assert "ConfirmDialog" in second["messages"][-1]["content"]


@pytest.mark.anyio
async def test_scenarios_run_side_by_side(harbor, model):
    together = threading.Barrier(3, timeout=30)
    server = model(lambda _: (together.wait(), ())[1])
    report = await run_scenarios(harbor, [SEARCH], server.llm, 3)
    assert [attempt.faults for attempt in report.attempts] == [("searchComponents was not called",)] * 3


@pytest.mark.anyio
async def test_a_model_that_sends_nonsense_for_ever_fails_its_scenario(harbor, model):
    server = model(lambda _: [("searchComponents", "{"), ("invented", "{}")])
    report = await run_scenarios(harbor, [SEARCH], server.llm, 1)
    assert (report.pass_rate, len(server.requests)) == (0, MAX_TURNS)
    assert "Unknown tool" in json.loads(server.requests[-1].body)["messages"][-1]["content"]


@pytest.mark.anyio
async def test_the_shipped_scenarios_name_real_tools_and_figma_is_never_called(harbor, model, http_server):
    figma = http_server(lambda _: (500, {}, ""))
    config = with_toolsets(harbor, "figma")
    settings = config.settings.figma.model_copy(update={"url": figma.url})
    config = replace(config, settings=config.settings.model_copy(update={"figma": settings}))
    server = model(once(("getFigmaDesignContext", '{"nodeId": "41:2207"}')))
    report = await run_scenarios(config, shipped_scenarios(config), server.llm, 1)
    passed = {attempt.id for attempt in report.attempts if attempt.passed}
    assert passed == {"not-about-ui", "ask-about-a-link", "ask-about-the-selection"}
    assert not figma.requests


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        (Scenario("s", "", forbidden_tools=("chekCode",)), 'did you mean "checkCode"'),
        (Scenario("s", "", (Expected("checkCode", (Rule("cod", "exists"),)),)), 'did you mean "code"'),
    ],
)
async def test_a_scenario_that_could_not_be_judged_is_refused(harbor, model, scenario, message):
    with pytest.raises(DsError, match=message):
        await run_scenarios(harbor, [scenario], model(once()).llm, 1)


@pytest.mark.anyio
async def test_a_refused_key_is_an_error_and_not_a_pass_rate(harbor, http_server, monkeypatch):
    monkeypatch.setenv("LLM_KEY", "hunter-two")
    refusal = json.dumps({"error": {"message": "bad key hunter-two"}})
    server = http_server(lambda _: (401, {"content-type": "application/json"}, refusal))
    with pytest.raises(DsError, match=r"refused.*bad key \[key\]"):
        await run_scenarios(harbor, [SEARCH], DescribeConfig(model="m", base_url=server.url, api_key_env="LLM_KEY"), 9)


def test_the_key_of_the_config_does_not_go_to_another_endpoint():
    usual = DescribeConfig(model="m", base_url="https://llm.example", api_key_env="KEY")
    assert chosen_llm(usual, "n", None, None).api_key_env == "KEY"
    assert chosen_llm(usual, None, "https://other.example", None).api_key_env is None


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({}, "needs"),
        ({"forbiden_tools": ["t"]}, "unknown field `forbiden_tools`"),
        ({"expected_tools": [{"name": "t", "param_assertions": [{"field": "a", "rule": "one_of"}]}]}, "needs a list"),
    ],
)
def test_a_faulty_scenario_is_named_by_file_and_line(write, row, message):
    folder = write({"my.scenarios.jsonl": json.dumps({"id": "s", "user_input": "Hello"} | row)})
    with pytest.raises(DsError, match=rf"my.scenarios.jsonl:1: .*{message}"):
        read_suite([folder])


def test_the_command_reports_a_pass_rate_and_gates_on_it(harbor, model):
    server = model(once(("getProject", "")))
    arguments = ["eval", "--scenarios", "--config", str(harbor.file), "--model", "m", "--base-url", server.url]
    result = CliRunner().invoke(cli, [*arguments, "--min", "pass_rate=0.9"])
    assert "pass_rate 0.200 (2 of 10)" in result.stdout
    assert "- find-an-icon: searchIcons was not called. Calls: getProject" in result.stdout
    assert "below 0.9" in str(result.exception)
