"""Tells Figma's answers from its failures, and tries once more where that may help."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ds_figma.desktop import failures
from ds_figma.desktop.session import Answer, Call, Outcome, send
from ds_figma.export.blocks import read_blocks
from ds_figma.export.metadata import parts_to_ask_for, read_outline
from ds_figma.framework import Framework
from ds_indexer.errors import DsError
from ds_indexer.tables.figma import FigmaConfig

DESIGN, VARIABLES, OUTLINE = "get_design_context", "get_variable_defs", "get_metadata"
SCREENSHOT, CODE_CONNECT = "get_screenshot", "get_code_connect_map"

_STACKS: dict[Framework | None, dict[str, str | bool]] = {
    "react": {"clientFrameworks": "react", "clientLanguages": "typescript"},
    "web": {"clientFrameworks": "unknown", "clientLanguages": "html,css,javascript"},
    "compose": {"clientFrameworks": "compose", "clientLanguages": "kotlin"},
    "swiftui": {"clientFrameworks": "swiftui", "clientLanguages": "swift"},
    None: {},
}
_HAS_ITS_SHAPE: dict[str, Callable[[Answer], object]] = {
    DESIGN: lambda answer: read_blocks(answer.texts).code,
    VARIABLES: lambda answer: answer.json,
    CODE_CONNECT: lambda answer: answer.json,
    SCREENSHOT: lambda answer: answer.images,
}
"""A failure may come as an ordinary result. It is told by its shape, since a design may quote any message."""


async def ask(
    config: FigmaConfig, tools: Sequence[str], node_id: str | None, framework: Framework | None
) -> dict[str, Outcome]:
    calls = [Call(tool, node_id, _STACKS[framework] | {"excludeScreenshot": True}) for tool in tools]
    outcomes = {}
    for call, outcome in zip(calls, await send(config, calls), strict=True):
        if isinstance(outcome, Answer) and not _is_good(call, outcome) and (second := _second_try(call, outcome)):
            (again,) = await send(config, [second])
            is_in_vain = second.tool == OUTLINE and isinstance(again, DsError)
            outcome = outcome if is_in_vain else again
        outcomes[call.tool] = outcome if isinstance(outcome, DsError) else _checked(call, outcome)
    return outcomes


def _is_good(call: Call, answer: Answer) -> bool:
    return not answer.is_error and bool(_HAS_ITS_SHAPE[call.tool](answer))


def _second_try(first: Call, answer: Answer) -> Call | None:
    """Where Figma sent no code, the call that may still get it, or else the children to ask for."""
    if first.tool != DESIGN:
        return None
    if outline := read_outline(answer.text):
        return None if parts_to_ask_for(outline) else replace(first, options={**first.options, "forceCode": True})
    if failures.CODE_CONNECT_QUESTION in answer.text.lower():
        return replace(first, options={**first.options, "disableCodeConnect": True})
    return replace(first, tool=OUTLINE) if failures.TOO_LARGE in answer.text.lower() else None


def _checked(call: Call, answer: Answer) -> Outcome:
    if _is_good(call, answer):
        return answer
    outline = read_outline(answer.text)
    return failures.too_large(parts_to_ask_for(outline)) if outline else failures.refusal(answer.text)
