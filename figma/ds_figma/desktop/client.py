"""Designs, screenshots and Code Connect maps from Figma, through the cache."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import anyio
from mcp.types import ImageContent

from ds_figma.code_connect import CodeConnectMap, read_map
from ds_figma.design import Design
from ds_figma.desktop import failures
from ds_figma.desktop.cache import Cache, Key
from ds_figma.desktop.designs import parts_to_ask_for, read_design
from ds_figma.desktop.session import Answer, Call, ask
from ds_figma.export.blocks import read_blocks
from ds_figma.export.metadata import read_outline
from ds_figma.framework import Framework
from ds_figma.node_ids import Target, outermost
from ds_indexer.errors import DsError
from ds_indexer.tables.figma import FigmaConfig

T = TypeVar("T")

_DESIGN, _VARIABLES, _OUTLINE = "get_design_context", "get_variable_defs", "get_metadata"
_SCREENSHOT, _CODE_CONNECT = "get_screenshot", "get_code_connect_map"
_STACKS: dict[Framework | None, dict[str, str | bool]] = {
    "react": {"clientFrameworks": "react", "clientLanguages": "typescript"},
    "web": {"clientFrameworks": "unknown", "clientLanguages": "html,css,javascript"},
    "compose": {"clientFrameworks": "compose", "clientLanguages": "kotlin"},
    "swiftui": {"clientFrameworks": "swiftui", "clientLanguages": "swift"},
    None: {},
}
_QUESTION = "missing code connect mappings"
_TOO_LARGE = "too large to fit into context"


@dataclass(frozen=True, slots=True)
class Request:
    config: FigmaConfig
    target: Target
    framework: Framework | None = None
    refresh: bool = False

    @property
    def node_id(self) -> str | None:
        return self.target.node_id and outermost(self.target.node_id)


@dataclass(frozen=True, slots=True)
class Fetched(Generic[T]):
    value: T
    age: float | None
    """In seconds, if any of it came from the cache."""


class Desktop:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    async def screenshot(self, request: Request) -> Fetched[tuple[ImageContent, ...]]:
        fetched = await self._fetch(request, [_SCREENSHOT])
        return Fetched(_answer(fetched.value[_SCREENSHOT]).images, fetched.age)

    async def code_connect(self, request: Request) -> Fetched[CodeConnectMap]:
        fetched = await self._fetch(request, [_CODE_CONNECT])
        return Fetched(read_map(_answer(fetched.value[_CODE_CONNECT]).text), fetched.age)

    async def design(self, request: Request, with_variables: bool) -> Fetched[Design]:
        fetched = await self._fetch(request, [_DESIGN, _VARIABLES] if with_variables else [_DESIGN])
        exported = _answer(fetched.value[_DESIGN])
        if not (blocks := read_blocks(exported.texts)).code:
            parts = parts_to_ask_for(read_outline(exported.text))
            raise failures.too_large(parts) if parts else failures.refusal(_TOO_LARGE)
        variables = fetched.value.get(_VARIABLES)
        design = await anyio.to_thread.run_sync(read_design, blocks, variables, request.target.node_id)
        if request.node_id is None and len(design.roots) == 1:
            # What was selected is now known by its id, so that its further pages cost no call.
            self._keep(replace(request, target=Target(design.roots[0].id or None)), fetched.value)
        return Fetched(design, fetched.age)

    async def _fetch(self, request: Request, tools: Sequence[str]) -> Fetched[dict[str, Answer | DsError]]:
        self._cache.turn_to(request.config.url, request.target.file_key)
        if request.refresh:
            self._cache.clear()  # An edit changes the node's parents and its screenshot too.
        kept = {tool: hit for tool in tools if (key := _key(request, tool)) and (hit := self._cache.get(key))}
        missing = [tool for tool in tools if tool not in kept]
        fresh = await _ask_figma(request, missing) if missing else {}
        self._keep(request, fresh)
        oldest = max((age for _, age in kept.values()), default=None)
        return Fetched({tool: answer for tool, (answer, _) in kept.items()} | fresh, oldest)

    def _keep(self, request: Request, outcomes: dict[str, Answer | DsError]) -> None:
        for tool, outcome in outcomes.items():
            if isinstance(outcome, Answer) and (key := _key(request, tool)) and _is_final(tool, outcome):
                self._cache.put(key, outcome)


async def _ask_figma(request: Request, tools: Sequence[str]) -> dict[str, Answer | DsError]:
    options = _STACKS[request.framework] | {"excludeScreenshot": True}
    outcomes = dict(
        zip(tools, await ask(request.config, [Call(t, request.node_id, options) for t in tools]), strict=True)
    )
    if _DESIGN in outcomes and (second := _second_try(outcomes[_DESIGN], Call(_DESIGN, request.node_id, options))):
        (outcome,) = await ask(request.config, [second])
        if second.tool == _DESIGN or isinstance(outcome, Answer):
            outcomes[_DESIGN] = outcome
    return {tool: _checked(tool, outcome) for tool, outcome in outcomes.items()}


def _second_try(outcome: Answer | DsError, first: Call) -> Call | None:
    """Where Figma sent no code, the call that may still get it, or else the children to ask for."""
    if isinstance(outcome, Answer) and read_blocks(outcome.texts).code:
        return None
    said = outcome.text if isinstance(outcome, Answer) else str(outcome)
    if outline := read_outline(said):
        return None if parts_to_ask_for(outline) else replace(first, options={**first.options, "forceCode": True})
    if _QUESTION in said.lower():
        return replace(first, options={**first.options, "disableCodeConnect": True})
    return replace(first, tool=_OUTLINE) if _TOO_LARGE in said.lower() else None


_IS_ANSWER: dict[str, Callable[[Answer], object]] = {
    _DESIGN: lambda answer: read_blocks(answer.texts).code or read_outline(answer.text),
    _VARIABLES: lambda answer: any(text.lstrip().startswith("{") for text in answer.texts),
    _CODE_CONNECT: lambda answer: any(text.lstrip().startswith("{") for text in answer.texts),
    _SCREENSHOT: lambda answer: answer.images,
}


def _checked(tool: str, outcome: Answer | DsError) -> Answer | DsError:
    """A failure may come as an ordinary result. It is told by its shape, since a design may quote any message."""
    return outcome if isinstance(outcome, DsError) or _IS_ANSWER[tool](outcome) else failures.refusal(outcome.text)


def _is_final(tool: str, answer: Answer) -> bool:
    """An empty map may be a look-up that timed out."""
    return tool != _CODE_CONNECT or bool((found := read_map(answer.text)).links and not found.timed_out)


def _answer(outcome: Answer | DsError) -> Answer:
    if isinstance(outcome, DsError):
        raise outcome
    return outcome


def _key(request: Request, tool: str) -> Key | None:
    stack = request.framework if tool in (_DESIGN, _CODE_CONNECT) else None
    return Key(request.node_id, tool, stack or "") if request.node_id else None
