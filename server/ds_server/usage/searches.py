"""Ties what a caller opened and used to the searches that had offered it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ds_server.usage.calls import SEARCH, Call, Named, Need

_TIE_SECONDS = 60 * 60
"""An agent may work this long between searching for a screen's parts and checking its code."""
_REMEMBERED_OFFERS = 20
"""Of one component to one caller, which keeps the work linear."""


@dataclass(frozen=True, slots=True)
class Followed:
    """One need of a search, and the results that the caller went on with."""

    call: Call
    need: Need
    opened: set[Named] = field(default_factory=set)
    used: set[Named] = field(default_factory=set)


_Offer = tuple[tuple[bool, int], Followed]


def follow_searches(calls: Iterable[Call]) -> list[Followed]:
    """Takes calls oldest first. A component goes to the needs that ranked it best, confident ones before others."""
    followed = []
    offers: dict[tuple[str, Named], deque[_Offer]] = defaultdict(lambda: deque(maxlen=_REMEMBERED_OFFERS))

    def answered_by(call: Call, component: Named) -> Iterator[Followed]:
        made = offers.get((call.caller, component), ())
        recent = [(rank, each) for rank, each in made if call.at - each.call.at <= _TIE_SECONDS]
        best = min((rank for rank, _ in recent), default=None)
        return (each for rank, each in recent if rank == best)

    for call in calls:
        for need in call.seen.needs if call.tool == SEARCH else ():
            followed.append(each := Followed(call, need))
            for rank, component in enumerate(need.results):
                offers[call.caller, component].append(((not need.confident, rank), each))
        for component in call.seen.opened:
            for each in answered_by(call, component):
                each.opened.add(component)
        for component in call.seen.used:
            for each in answered_by(call, component):
                each.used.add(component)
    return followed


def plain(query: str) -> str:
    """The same for queries that differ only in case and spacing."""
    return " ".join(query.casefold().split())
