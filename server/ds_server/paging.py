"""Cuts a long reply into pages, each of which is whole Markdown or whole JSON."""

import json
from typing import Any

from ds_indexer.errors import DsError

MAX_REPLY_CHARACTERS = 16_000
_BUDGET = MAX_REPLY_CHARACTERS - 500
"""Leaves room for the line that names the next page."""
_REPEATED = 200
"""A JSON field up to this size, such as a name, is repeated on every page of its object."""


def markdown_page(text: str, page: int) -> str:
    pages = _markdown_pages(text)
    body = _pick(pages, page)
    return f"{body}\n\n{_more(page, len(pages))}" if page < len(pages) else body


def json_page(data: dict[str, Any], page: int) -> str:
    pages = _split(data, _BUDGET)
    more = {"more": _more(page, len(pages))} if page < len(pages) else {}
    return _dump(_pick(pages, page) | more)


def _pick[T](pages: list[T], page: int) -> T:
    if page > len(pages):
        raise DsError(f"there is no page {page}; this reply has {len(pages)}")
    return pages[page - 1]


def _more(page: int, pages: int) -> str:
    return f"Page {page} of {pages}; the rest was left out. For it, repeat this call with page={page + 1}."


def _markdown_pages(text: str) -> list[str]:
    if len(text) <= _BUDGET:
        return [text]
    pages: list[str] = []
    lines: list[str] = []
    size, fence = 0, ""
    for line in (piece for whole in text.split("\n") for piece in _chunks(whole, _BUDGET // 2)):
        if size + len(line) >= _BUDGET:
            pages.append("\n".join([*lines, _ticks(fence)]).rstrip())
            lines, size = [fence] if fence else [], len(fence)
        lines.append(line)
        size += len(line) + 1
        if not fence and line.startswith("```") and "`" not in line.lstrip("`"):
            fence = line[:100]
        elif fence and line.strip() == _ticks(fence):
            fence = ""
    return [*pages, "\n".join(lines)]


def _ticks(fence: str) -> str:
    return fence[: len(fence) - len(fence.lstrip("`"))]


def _chunks(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(0, len(text), size)] or [""]


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _split(value: Any, budget: int) -> list[Any]:
    """Values of the same shape that each fit, and that together hold everything in order."""
    if len(_dump(value)) <= budget or budget < _REPEATED:
        return [value]
    if isinstance(value, str):
        middle = len(value) // 2
        return _split(value[:middle], budget) + _split(value[middle:], budget)
    if isinstance(value, list | tuple):
        return _pack([_split(item, budget - 2) for item in value], budget)
    small: dict[str, Any] = {}
    for key, item in value.items():
        if len(_dump(item)) <= _REPEATED and len(_dump(small)) < budget // 8:
            small[key] = item
    room = budget - len(_dump(small))
    fields = [
        [(key, piece) for piece in _split(item, room - len(_dump(key)) - 6)]
        for key, item in value.items()
        if key not in small
    ]
    return [small | dict(group) for group in _pack(fields, room)]


def _pack(items: list[list[Any]], budget: int) -> list[list[Any]]:
    """Groups the pieces of each item, in order; two pieces of one item never share a group."""
    groups: list[list[Any]] = [[]]
    size = 2
    for pieces in items:
        for position, piece in enumerate(pieces):
            length = len(_dump(piece)) + 1
            if groups[-1] and (position or size + length > budget):
                groups.append([])
                size = 2
            groups[-1].append(piece)
            size += length
    return groups
