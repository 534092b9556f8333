"""What the record tells. Every time is in UTC and in ISO form; every query and name is a caller's text."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from ds_catalog.catalog import Snapshot
from ds_catalog.check.advice import component_instead, suggested
from ds_catalog.project import Project
from ds_indexer.config import Config
from ds_server.usage.calls import SEARCH, Call, Invention, Named, NameKind, Need
from ds_server.usage.period import calls_of, kept_days
from ds_server.usage.searches import Followed, follow_searches, plain

DEFAULT_DAYS = 30
_RECENT = 50
_INVENTED = 200
"""Each may cost a look for the nearest real name."""


@dataclass(frozen=True, slots=True)
class Day:
    date: str
    calls: int
    searches: int
    gaps: int


@dataclass(frozen=True, slots=True)
class ComponentUse:
    project: str
    name: str
    used: int
    """In how many pieces of code sent to checkCode."""
    opened: int
    offered: int
    """For how many needs a search listed it."""


@dataclass(frozen=True, slots=True)
class Gap:
    query: str
    count: int
    tool: str
    projects: tuple[str, ...]
    nearest: tuple[Named, ...]
    """What was offered instead, the last time."""
    last_at: str


@dataclass(frozen=True, slots=True)
class Invented:
    name: str
    kind: NameKind
    owner: str
    """The component of a prop, or what a member was looked for in; otherwise empty."""
    count: int
    nearest: str
    """Empty when nothing real is near."""
    projects: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Latency:
    tool: str
    calls: int
    errors: int
    p50_ms: float
    p95_ms: float


@dataclass(frozen=True, slots=True)
class Search:
    """One need."""

    at: str
    query: str
    confident: bool
    results: tuple[Named, ...]
    opened: tuple[Named, ...]
    used: tuple[Named, ...]


@dataclass(frozen=True, slots=True)
class UsageReport:
    """Lists start with the most frequent, unless they say otherwise. With no calls, all are empty."""

    days: int
    """As asked for, or as many as are kept."""
    recording: bool
    calls: int = 0
    errors: int = 0
    searches: int = 0
    """Answered calls of searchComponents, each with one or more needs."""
    needs: int = 0
    unanswered: int = 0
    """The needs with no confident answer."""
    per_day: tuple[Day, ...] = ()
    """Oldest first, quiet days too."""
    most_used: tuple[ComponentUse, ...] = ()
    never_used: tuple[ComponentUse, ...] = ()
    """Neither opened nor in checked code; by project and name, with parts after whole components."""
    gaps: tuple[Gap, ...] = ()
    other_gaps: tuple[Gap, ...] = ()
    """Icons, tokens and guidelines that were asked for in vain."""
    invented: tuple[Invented, ...] = ()
    latency: tuple[Latency, ...] = ()
    recent: tuple[Search, ...] = ()
    """Newest first."""


def empty_report(config: Config, days: int) -> UsageReport:
    return UsageReport(kept_days(config, days), config.settings.usage.record)


def usage_report(
    config: Config, index: Snapshot, project: str | None = None, days: int = DEFAULT_DAYS, *, is_unscoped: bool = False
) -> UsageReport:
    """Only of the snapshot's projects. `is_unscoped` adds the calls put to projects that have since left the config."""
    calls = calls_of(config, index, project, days, is_unscoped)
    if not calls:
        return empty_report(config, days)
    days = kept_days(config, days)
    searches = [call for call in calls if call.tool == SEARCH and call.seen.needs]
    followed = follow_searches(calls)
    uses = _uses(calls, followed, index.select(project) if project else index.projects)
    gaps = _gaps(calls)
    return UsageReport(
        days=days,
        recording=config.settings.usage.record,
        calls=len(calls),
        errors=sum(call.failed for call in calls),
        searches=len(searches),
        needs=len(followed),
        unanswered=sum(not each.need.confident for each in followed),
        per_day=_per_day(days, calls, searches, [each.call for each in followed if not each.need.confident]),
        most_used=tuple(sorted((u for u in uses if u.used or u.opened), key=lambda use: (-use.used, -use.opened))),
        never_used=tuple(use for use in uses if not (use.used or use.opened)),
        gaps=tuple(gap for gap in gaps if gap.tool == SEARCH),
        other_gaps=tuple(gap for gap in gaps if gap.tool != SEARCH),
        invented=_invented(calls, index),
        latency=_latency(calls),
        recent=tuple(map(_search, reversed(followed[-_RECENT:]))),
    )


def _per_day(days: int, *series: Iterable[Call]) -> tuple[Day, ...]:
    counts = [Counter(datetime.fromtimestamp(call.at, UTC).date() for call in calls) for calls in series]
    today = datetime.now(UTC).date()
    dates = (today - timedelta(back) for back in range(days, -1, -1))
    return tuple(Day(date.isoformat(), *(count[date] for count in counts)) for date in dates)


def _uses(calls: Sequence[Call], followed: Sequence[Followed], projects: Sequence[Project]) -> list[ComponentUse]:
    used = Counter(component for call in calls for component in call.seen.used)
    opened = Counter(component for call in calls for component in call.seen.opened)
    offered = Counter(component for each in followed for component in each.need.results)
    components = dict.fromkeys(
        Named(project.key, entry.component.alias_of or entry.component.name)
        for project in projects
        for entry in sorted(project.components.rows, key=lambda e: (bool(e.component.parent), e.component.name))
    )
    return [ComponentUse(*each, used[each], opened[each], offered[each]) for each in components]


def _gaps(calls: Sequence[Call]) -> list[Gap]:
    """Each project has gaps of its own, and offers its own components instead."""
    groups: dict[tuple[str, str, tuple[str, ...]], list[tuple[Call, Need]]] = defaultdict(list)
    for call in calls:
        for need in call.seen.needs:
            if not need.confident:
                groups[call.tool, plain(need.query), tuple(sorted(call.seen.projects))].append((call, need))
    gaps = []
    for (tool, _, projects), asked in groups.items():
        ((wording, _),) = Counter(" ".join(need.query.split()) for _, need in asked).most_common(1)
        last, need = asked[-1]
        gaps.append(Gap(wording, len(asked), tool, projects, need.results, _time(last)))
    return sorted(gaps, key=lambda gap: (gap.count, gap.last_at), reverse=True)


def _invented(calls: Sequence[Call], index: Snapshot) -> tuple[Invented, ...]:
    groups: dict[tuple[str, NameKind, str, tuple[str, ...]], list[Invention]] = defaultdict(list)
    for call in calls:
        for each in call.seen.invented:
            groups[each.name, each.kind, each.owner, call.seen.projects].append(each)
    invented = []
    for (name, kind, owner, projects), seen in sorted(groups.items(), key=lambda group: -len(group[1]))[:_INVENTED]:
        nearest = _nearest(seen[-1], [project for project in index.projects if project.key in projects])
        invented.append(Invented(name, kind, owner, len(seen), nearest, projects))
    return tuple(invented)


def _nearest(invention: Invention, projects: Sequence[Project]) -> str:
    """A component that does the same job, as `Dialog` does for `Modal`, is nearer than one that is spelt alike."""
    name = invention.name
    is_component = invention.kind == "component" and not invention.owner
    same_job = (suggested(name, component_instead(project.api, name)) for project in projects if is_component)
    return next(filter(None, same_job), invention.nearest)


def _latency(calls: Sequence[Call]) -> tuple[Latency, ...]:
    rows = []
    for tool, count in Counter(call.tool for call in calls).most_common():
        own = [call for call in calls if call.tool == tool]
        times = sorted(call.seconds for call in own)
        p50, p95 = (round(1000 * times[math.ceil(share * count) - 1], 1) for share in (0.5, 0.95))
        rows.append(Latency(tool, count, sum(call.failed for call in own), p50, p95))
    return tuple(rows)


def _search(each: Followed) -> Search:
    need = each.need
    opened, used = (tuple(result for result in need.results if result in taken) for taken in (each.opened, each.used))
    return Search(_time(each.call), need.query, need.confident, need.results, opened, used)


def _time(call: Call) -> str:
    return datetime.fromtimestamp(call.at, UTC).isoformat(timespec="seconds")
