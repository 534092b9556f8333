"""Of the tokens that have a variable's name, picks the one to type, or says why there is none."""

from collections import defaultdict
from collections.abc import Sequence

from ds_figma.framework import Syntax, syntax_of
from ds_figma.variables.index import Entry
from ds_figma.variables.matching import Match, closest
from ds_figma.variables.model import Mapped, Reason, Unmapped
from ds_figma.variables.readings import Reading
from ds_figma.variables.values import agrees, can_hold
from ds_parsers.model import DEFAULT_MODE, Token

MAX_LISTED = 8
_PINNED = 1.5
"""Puts one theme's object after the CSS variable, which follows the theme, and still before Sass."""


def rank(entry: Entry, syntaxes: Sequence[Syntax]) -> tuple[bool, bool, bool, float]:
    """Lower is better: what code can name, then what is current, then what the framework prefers."""
    preference = syntaxes.index(entry.syntax) + _PINNED * entry.is_pinned
    return entry.syntax == "file", entry.is_legacy, entry.token.deprecated is not None, preference


def choose(
    name: str, value: str, reading: Reading, found: Sequence[Match], syntaxes: Sequence[Syntax]
) -> Mapped | Unmapped:
    def failure(reason: Reason, listed: Sequence[Match]) -> Unmapped:
        return Unmapped(name, value, reason, tuple(match.entry.token for match in listed[:MAX_LISTED]))

    fitting = [match for match in found if can_hold(match.entry.token, value)]
    usable = [match for match in fitting if match.entry.syntax in syntaxes]
    ranks = defaultdict(list)
    for match in _named_but_deprecated(usable) or usable:
        ranks[rank(match.entry, syntaxes)].append(match)
    doubt = None
    for _, ranked in sorted(ranks.items()):
        best = closest(ranked)
        best = [match for match in best if _is_written(name, match.entry.token)] or best
        first = min(best, key=lambda match: len(match.entry.words))
        if not all(match is first or _are_twins(first.entry.token, match.entry.token) for match in best):
            doubt = doubt or failure("ambiguous", best)
        elif doubt and doubt.reason == "ambiguous" and not _settles(first):
            break
        elif mapped := _confirmed(name, value, reading, first):
            return mapped
        else:
            doubt = doubt or failure("unconfirmed", best)
    return doubt or (failure("other-framework", fitting) if fitting else failure("other-kind", found))


def _settles(match: Match) -> bool:
    """Where the preferred tokens are ambiguous, only a current one with the very name may step in."""
    return not (match.only_in_code or match.entry.is_legacy or match.entry.syntax == "file")


def _is_written(name: str, token: Token) -> bool:
    return name.strip() in (token.name, token.expression)


def _named_but_deprecated(found: Sequence[Match]) -> list[Match]:
    """A current token with a looser name takes a deprecated one's place only if it is the same token."""
    current = [match for match in found if match.entry.token.deprecated is None]
    return [
        match
        for match in found
        if match.entry.token.deprecated is not None
        and all(match.beats(other) and not _are_twins(match.entry.token, other.entry.token) for other in current)
    ]


def _are_twins(first: Token, second: Token) -> bool:
    """Two ways to reach one token, as through a theme object and through a static member."""
    is_linked = first.alias_of == second.name or second.alias_of == first.name
    is_copy = first.values == second.values and syntax_of(first) == "code" and bool(first.values)
    return first.category == second.category and (is_linked or is_copy)


def _confirmed(name: str, value: str, reading: Reading, match: Match) -> Mapped | None:
    token = match.entry.token
    has_mode = reading.mode in token.values
    values = {mode: text for mode, text in token.values.items() if not has_mode or mode == reading.mode}
    verdicts = {mode: agrees(value, text, token) for mode, text in values.items()}
    equal = [mode for mode, verdict in verdicts.items() if verdict]
    is_sure = match.certainty == "sure" and (has_mode or not reading.mode)
    if match.certainty == "doubtful" or not (is_sure or equal):
        return None
    mode = next(iter(equal or values), None)
    differs = not equal and mode is not None and verdicts[mode] is False
    shown = mode if mode != DEFAULT_MODE and len(token.values) > 1 else None
    return Mapped(name, value, token, values[mode] if mode else None, shown, differs, match.entry.is_legacy)
