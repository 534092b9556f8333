"""Single values, read as the checker reads them."""

import re
from functools import lru_cache

from ds_catalog.token_values import color_hex, parse_raw

_LONGEST = 200
_LARGEST = 10_000.0
"""Pixels; `9999px` is how a full radius is often written."""
_FIELD = re.compile(r"(?:^|[,;{]\s*)\"?([\w-]{1,40})\"?:\s*((?:[^,;(){}]|\([^()]*\))+)")


@lru_cache(maxsize=16384)
def color(value: str) -> str | None:
    """As `#rrggbbaa`."""
    return color_hex(value[:_LONGEST])


def pixels(value: str) -> float | None:
    return _amount(value, ("length", "number"))


def number(value: str) -> float | None:
    return _amount(value, ("number",))


def fields(value: str) -> dict[str, str]:
    """Of a composite value, such as `fontSize: 15sp, lineHeight: 20sp`."""
    return {name: text.strip() for name, text in _FIELD.findall(value[: 10 * _LONGEST])}


def _amount(value: str, kinds: tuple[str, ...]) -> float | None:
    raw = parse_raw(value[:_LONGEST])
    return round(max(-_LARGEST, min(raw.point[0], _LARGEST)), 2) if raw and raw.kind in kinds else None
