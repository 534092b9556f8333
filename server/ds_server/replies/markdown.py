"""Markdown that keeps a library's text as text."""

import re


def code(text: str) -> str:
    text = " ".join(text.split())
    ticks = _longer_than_any_in(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def imports(import_line: str) -> str:
    """One or more import lines, on one line."""
    return code("; ".join(line.rstrip(";") for line in import_line.split("\n")) if "\n" in import_line else import_line)


def fenced(text: str, language: str) -> str:
    ticks = _longer_than_any_in(text, 3)
    return f"{ticks}{language}\n{text.strip()}\n{ticks}"


def blocks(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def some(names: list[str], limit: int, separator: str = ", ") -> str:
    return separator.join(names[:limit]) + (f"{separator}… {len(names) - limit} more" if len(names) > limit else "")


def deprecation(message: str | None) -> str:
    return "" if message is None else f"**Deprecated.** {' '.join(message.split())}".strip()


def _longer_than_any_in(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
