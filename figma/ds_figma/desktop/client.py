"""Designs, screenshots and Code Connect maps from Figma, through the cache."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import anyio
from mcp.types import ImageContent

from ds_figma.code_connect import CodeConnectMap, read_map
from ds_figma.design import Design
from ds_figma.desktop.asking import CODE_CONNECT, DESIGN, SCREENSHOT, VARIABLES, ask
from ds_figma.desktop.cache import Cache, Key
from ds_figma.desktop.session import Answer, Outcome
from ds_figma.framework import Framework
from ds_figma.node_ids import Target, outermost
from ds_indexer.errors import DsError
from ds_indexer.tables.figma import FigmaConfig


@dataclass(frozen=True, slots=True)
class Request:
    config: FigmaConfig
    target: Target
    framework: Framework | None = None
    refresh: bool = False
    page: int = 1

    @property
    def node_id(self) -> str | None:
        return self.target.node_id and outermost(self.target.node_id)


@dataclass(frozen=True, slots=True)
class Fetched[T]:
    value: T
    age: float | None
    """In seconds, if any of it came from the cache."""
    selected: str = ""
    """The id of the selection, under which it is now cached."""


class Desktop:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    async def screenshot(self, request: Request) -> Fetched[tuple[ImageContent, ...]]:
        fetched = await self._fetch(request, [SCREENSHOT])
        return Fetched(_answer(fetched.value[SCREENSHOT]).images, fetched.age)

    async def code_connect(self, request: Request) -> Fetched[CodeConnectMap]:
        fetched = await self._fetch(request, [CODE_CONNECT])
        return Fetched(read_map(_answer(fetched.value[CODE_CONNECT]).text), fetched.age)

    async def design(self, request: Request, with_variables: bool) -> Fetched[Design]:
        from ds_figma.desktop.designs import read_design  # loads the grammar, which a launch should not wait for

        fetched = await self._fetch(request, [DESIGN, VARIABLES] if with_variables else [DESIGN])
        exported, variables = _answer(fetched.value[DESIGN]), fetched.value.get(VARIABLES)
        design = await anyio.to_thread.run_sync(read_design, exported, variables, request.target.node_id)
        selected = "" if request.node_id else _own_id(design)
        if selected:
            self._keep(replace(request, target=Target(selected)), fetched.value)
        return Fetched(design, fetched.age, selected)

    async def _fetch(self, request: Request, tools: Sequence[str]) -> Fetched[dict[str, Outcome]]:
        """A later page is cut from what the first one was, even where that is worth asking again for."""
        self._cache.turn_to(request.config.url, request.target.file_key)
        if request.refresh and request.page == 1:
            self._cache.clear()  # An edit changes the node's parents and its screenshot too.
        hits = {tool: hit for tool in tools if (key := _key(request, tool)) and (hit := self._cache.get(key))}
        hits = {tool: hit for tool, hit in hits.items() if request.page > 1 or _is_final(tool, hit.outcome)}
        missing = [tool for tool in tools if tool not in hits]
        fresh = await ask(request.config, missing, request.node_id, request.framework) if missing else {}
        self._keep(request, fresh)
        oldest = max((hit.age for hit in hits.values()), default=None)
        return Fetched({tool: hit.outcome for tool, hit in hits.items()} | fresh, oldest)

    def _keep(self, request: Request, outcomes: dict[str, Outcome]) -> None:
        for tool, outcome in outcomes.items():
            if (key := _key(request, tool)) and (isinstance(outcome, Answer) or tool == VARIABLES):
                self._cache.put(key, outcome)


def _is_final(tool: str, outcome: Outcome) -> bool:
    """An empty map may be a look-up that timed out."""
    if isinstance(outcome, DsError):
        return False
    return tool != CODE_CONNECT or bool((found := read_map(outcome.text)).links and not found.timed_out)


def _own_id(design: Design) -> str:
    """Nothing if the root's id may be its main component's, or if asking for it would give the instance around it."""
    if len(design.roots) != 1:
        return ""
    (root,) = design.roots
    return "" if root.component or root.id != outermost(root.id) else root.id


def _answer(outcome: Outcome) -> Answer:
    if isinstance(outcome, DsError):
        raise outcome
    return outcome


def _key(request: Request, tool: str) -> Key | None:
    stack = request.framework if tool in (DESIGN, CODE_CONNECT) else None
    return Key(request.node_id, tool, stack or "") if request.node_id else None
