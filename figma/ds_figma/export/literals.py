"""The text that JavaScript and JSX literals stand for."""

import re
from html import unescape

_ESCAPE = re.compile(r"\\(?:u\{(10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|\w+);")


def unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        number = escape[1] or escape[2] or escape[3]
        return chr(int(number, 16)) if number else _CONTROLS.get(escape[4], escape[4])

    # Joins the two halves of an emoji.
    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def without_entities(text: str) -> str:
    """Unlike HTML, JSX leaves `&copy` alone unless a semicolon follows."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)


def jsx_text(source: str) -> str:
    """White space around a line end is the code's, not the design's."""
    lines = source.split("\n")
    starts = [lines[0], *(line.lstrip(" \t") for line in lines[1:])]
    trimmed = [*(line.rstrip(" \t\r") for line in starts[:-1]), starts[-1]]
    return without_entities(" ".join(filter(None, trimmed)))
