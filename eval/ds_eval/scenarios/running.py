"""Runs scenarios side by side against a model, with the tools that the config serves."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import anyio
import msgspec
import openai
from mcp import Client
from mcp.types import Tool

from ds_eval.cases import read_suite
from ds_eval.scenarios.conversation import Rehearsal
from ds_eval.scenarios.rules import Attempt, Scenario, ScenarioReport, faults
from ds_indexer.config import Config, DescribeConfig
from ds_indexer.describe.endpoint import cause_of, client_options, is_hopeless
from ds_indexer.errors import DsError, suggest
from ds_indexer.tables.usage import UsageConfig
from ds_server.backend import Backend
from ds_server.tools import create_server


def shipped_scenarios(config: Config) -> list[Scenario]:
    """Those for the core tools and for each toolset that is on."""
    files = (Path(__file__).with_name(f"{name}.scenarios.jsonl") for name in ("core", *config.settings.toolsets))
    return read_suite([file for file in files if file.exists()]).scenarios


def chosen_llm(usual: DescribeConfig, model: str | None, base_url: str | None, key: str | None) -> DescribeConfig:
    """The config's key goes only to the config's endpoint."""
    if not (model := model or usual.model):
        raise DsError("scenarios need an LLM: pass --model, with --base-url unless it is OpenAI's")
    if base_url in (None, usual.base_url):
        base_url, key = usual.base_url, key or usual.api_key_env
    return usual.model_copy(update={"model": model, "base_url": base_url, "api_key_env": key})


async def run_scenarios(
    config: Config, scenarios: Sequence[Scenario], llm: DescribeConfig, runs: int
) -> ScenarioReport:
    # This server is never started, so it binds no port.
    offered = create_server(Backend(config))
    core = config.settings.model_copy(update={"toolsets": (), "usage": UsageConfig(record=False)})
    tools = await offered.list_tools()
    _check_names(scenarios, tools)
    functions = [
        {"type": "function", "function": {"name": t.name, "description": t.description, "parameters": t.input_schema}}
        for t in tools
    ]
    queue = [scenario for scenario in scenarios for _ in range(runs)]
    attempts: dict[int, Attempt] = {}
    refusal = ""

    async def work(rehearsal: Rehearsal, number: int) -> None:
        nonlocal refusal
        try:
            async with limit:
                attempts[number] = await _attempt(rehearsal, queue[number])
        except DsError as error:
            refusal = str(error)
            workers.cancel_scope.cancel()

    limit = anyio.CapacityLimiter(llm.concurrency)
    async with (
        openai.AsyncOpenAI(**client_options(llm)) as endpoint,
        Client(create_server(Backend(replace(config, settings=core, file=None)))) as server,
        anyio.create_task_group() as workers,
    ):
        runnable = {tool.name for tool in (await server.list_tools()).tools}
        rehearsal = Rehearsal(endpoint, llm.model, offered.instructions or "", functions, server, runnable)
        for number in range(len(queue)):
            workers.start_soon(work, rehearsal, number)
    if refusal:
        raise DsError(refusal)
    ordered = [attempts[number] for number in range(len(queue))]
    return ScenarioReport(llm.model, round(fmean(attempt.passed for attempt in ordered), 3), ordered)


async def _attempt(rehearsal: Rehearsal, scenario: Scenario) -> Attempt:
    try:
        calls = await rehearsal.calls_for(scenario.user_input)
    except openai.OpenAIError as error:
        cause = cause_of(error, rehearsal.llm.api_key)
        if is_hopeless(error):
            raise DsError(f"the LLM endpoint refused or could not be reached: {cause}") from None
        return Attempt(scenario.id, False, (f"the endpoint failed: {cause}",))
    except msgspec.DecodeError as error:
        return Attempt(scenario.id, False, (f"the endpoint's reply is not a chat completion: {error}",))
    found = tuple(faults(scenario, calls))
    return Attempt(scenario.id, not found, found, tuple(calls))


def _check_names(scenarios: Sequence[Scenario], tools: Sequence[Tool]) -> None:
    """A forbidden tool that does not exist is never called, so it would always pass."""
    arguments = {tool.name: tool.input_schema["properties"] for tool in tools}
    for scenario in scenarios:
        for name in (*(expected.name for expected in scenario.expected_tools), *scenario.forbidden_tools):
            if name not in arguments:
                raise DsError(
                    f'scenario {scenario.id}: "{name}" is not served; add its toolset to the config, '
                    f"or {suggest(name, arguments)}"
                )
        for expected in scenario.expected_tools:
            for rule in expected.param_assertions:
                if rule.field not in (known := arguments[expected.name]):
                    raise DsError(
                        f'scenario {scenario.id}: {expected.name} takes no "{rule.field}"; {suggest(rule.field, known)}'
                    )
