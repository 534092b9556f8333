"""The one kind of error that users see."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process


class DsError(Exception):
    """A failure whose message names the cause and the fix. It is shown as it is, with no traceback."""


class StoreUnavailable(DsError):
    """Nothing is wrong with the index; the same call may work later."""


def nearest(word: str, choices: Iterable[str], limit: int = 1, cutoff: int = 55) -> list[str]:
    matches = process.extract(word, list(choices), scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff)
    return [match for match, _, _ in matches[:limit]]


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about a misspelt word: the nearest valid one, or else all of them."""
    valid = list(choices)
    close = nearest(word, valid)
    return f'did you mean "{close[0]}"?' if close else f"use one of: {', '.join(valid)}"
