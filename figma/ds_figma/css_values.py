"""Variables inside CSS values, such as `calc(var(--space/100,8px) - 1px)`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

_OPENING = re.compile(r"var\(\s*--")
_MARK = re.compile(r"\\.|[(),]")


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    fallback: str
    start: int
    end: int


def variables_in(value: str) -> Iterator[Variable]:
    """The outermost ones. Names and fallbacks may both hold parentheses, and fallbacks commas."""
    position = 0
    while opening := _OPENING.search(value, position):
        depth, comma, position = 1, None, len(value)
        for mark in _MARK.finditer(value, opening.end()):
            depth += (mark[0] == "(") - (mark[0] == ")")
            if mark[0] == "," and depth == 1:
                comma = comma or mark.start()
            elif depth == 0:
                position = mark.end()
                name = value[opening.end() : comma or mark.start()].replace("\\", "").strip()
                fallback = value[comma + 1 : mark.start()] if comma else ""
                yield Variable(name, _innermost(fallback.strip()), opening.start(), position)
                break


def replace_variables(value: str, replacement: Callable[[Variable], str]) -> str:
    pieces, position = [], 0
    for variable in variables_in(value):
        pieces += [value[position : variable.start], replacement(variable)]
        position = variable.end
    return "".join([*pieces, value[position:]])


def _innermost(fallback: str) -> str:
    """A fallback may be another variable with a fallback of its own."""
    wrappers = re.match(r"(?:var\([^,]*,\s*)*", fallback)
    opened = wrappers[0] if wrappers else ""
    return fallback[len(opened) : len(fallback) - opened.count(",")]
