"""Picks the one short example that a component's reply leads with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import dedent

from ds_parsers.model import Example

_CLOSERS = (">", "/>", "</", ")", "}", "]", ".")


def short_examples(examples: Sequence[Example], name: str, limit: int) -> Iterator[Example]:
    """Best first: each example that fits, or else its first use of the component that does."""
    for example in examples:
        for code in (_realigned(example.code), *_uses(example.code, name)):
            if len(code) <= limit:
                yield replace(example, code=code)


def _realigned(code: str) -> str:
    """Code that was cut out of a longer line keeps its old margin on all but its first line."""
    first, _, rest = code.partition("\n")
    last = rest.rpartition("\n")[2]
    closes = last.lstrip().startswith(("</", "/>")) and first.startswith("<")
    return f"{first}\n{dedent(rest)}" if closes else code


def _uses(code: str, name: str) -> Iterator[str]:
    """Formatted code of every platform indents a call's inside, and closes it at the margin where it began."""
    opens = re.compile(rf"\s*(?:<{re.escape(name)}(?![\w.])|{re.escape(name)}\s*[({{])")
    lines = code.split("\n")
    for start, first in enumerate(lines):
        if not opens.match(first):
            continue
        end = start + 1
        while end < len(lines) and _continues(lines[end], _margin(first)):
            end += 1
        yield dedent("\n".join(lines[start:end])).rstrip(",; \n")


def _continues(line: str, margin: int) -> bool:
    return (
        not line.strip() or _margin(line) > margin or (_margin(line) == margin and line.lstrip().startswith(_CLOSERS))
    )


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())
