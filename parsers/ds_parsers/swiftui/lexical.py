"""What can be told of Swift text without a grammar: where its code, brackets and `#if` branches are."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from ds_parsers.comments import nested_comment_end
from ds_parsers.syntax import blank

MAX_BRANCHES = 16
"""`#if` within `#if`, and `#elseif` after `#elseif`, whose conditions are kept."""

_OPENER = re.compile(rb'//[^\n]*|/\*|(?<!#)(#*)("""|")')
_IN_INTERPOLATION = re.compile(rb'[()]|(?<!#)(#*)("""|")')
_IN_STRING = re.compile(rb'\\#*[\s\S]|"|\n')
_BRACKET = re.compile(rb"[(\[{}\])]")
_OPENING = {b")": b"(", b"]": b"[", b"}": b"{"}
_OTHER_PLATFORM = re.compile(r"(?<!!)(?:os\((?:macOS|OSX|watchOS|tvOS|visionOS)\)|canImport\(AppKit\))")
_IOS = re.compile(r"os\(iOS\)|canImport\(UIKit\)")

DIRECTIVE = re.compile(rb"^[ \t]*#(if|elseif|else|endif)\b((?:[^\n]*(?:\|\||&&)[ \t]*\n)*[^\n]*)", re.MULTILINE)


def mask(source: bytes) -> bytes:
    """The source at equal length, without comments and with nothing between the quotes of its strings."""
    pieces, position = [], 0
    while found := _OPENER.search(source, position):
        pieces.append(source[position : found.start()])
        if found[2]:
            position = _string_end(source, found)
            inside = blank(source[found.start() + 1 : position - 1])
            pieces.append((b'"' + inside + b'"')[: position - found.start()])
        else:
            position = (nested_comment_end(source, found.end()) or len(source)) if found[0] == b"/*" else found.end()
            pieces.append(blank(source[found.start() : position]))
    return b"".join(pieces) + source[position:]


def _string_end(source: bytes, opening: re.Match[bytes]) -> int:
    # Each entry is an open string's hashes and quotes, or None for a parenthesis of an interpolation.
    stack: list[tuple[bytes, bytes] | None] = [(opening[1], opening[2])]
    position = opening.end()
    while stack:
        string = stack[-1]
        found = (_IN_STRING if string else _IN_INTERPOLATION).search(source, position)
        if found is None:
            return len(source)
        position = found.end()
        if string is None:
            if found[0] == b")":
                stack.pop()
            else:
                stack.append((found[1], found[2]) if found[2] else None)
            continue
        hashes, quotes = string
        if source.startswith(quotes + hashes, found.start()):
            position = found.start() + len(quotes + hashes)
            stack.pop()
        elif found[0] == b"\n" and quotes == b'"':
            return found.start()
        elif found[0] == b"\\" + hashes + b"(":
            stack.append(None)
        elif not found[0].startswith(b"\\" + hashes):
            position = found.start() + 1
    return position


def pair_brackets(code: bytes) -> dict[int, int]:
    """The offset of each opening bracket of masked code, to the offset of the one that closes it."""
    pairs = {}
    pending: dict[bytes, list[int]] = {opening: [] for opening in _OPENING.values()}
    for found in _BRACKET.finditer(code):
        if found[0] in pending:
            pending[found[0]].append(found.start())
        elif opened := pending[_OPENING[found[0]]]:
            pairs[opened.pop()] = found.start()
    return pairs


def outermost(
    pattern: re.Pattern[bytes], code: bytes, pairs: dict[int, int], start: int, end: int
) -> Iterator[re.Match[bytes]]:
    """The matches outside any bracket. The pattern must also match each opening bracket, which is passed over."""
    while found := pattern.search(code, start, end):
        if found[0] in _OPENING.values():
            start = pairs.get(found.start(), found.start()) + 1
        else:
            yield found
            start = max(found.end(), found.start() + 1)


@dataclass(frozen=True, slots=True)
class Branches:
    """The `#if` conditions in force from each offset on."""

    offsets: tuple[int, ...]
    conditions: tuple[tuple[str, ...], ...]

    def at(self, offset: int) -> tuple[str, ...]:
        return self.conditions[bisect_right(self.offsets, offset) - 1]


def branches(code: bytes) -> Branches:
    offsets = [0]
    conditions: list[tuple[str, ...]] = [()]
    stack: list[list[str]] = []
    for found in DIRECTIVE.finditer(code):
        test = " ".join(found[2].decode(errors="replace").split())
        if found[1] == b"if":
            stack.append([test])
        elif stack and found[1] == b"endif":
            stack.pop()
        elif stack and stack[-1]:
            stack[-1][-1] = _negated(stack[-1][-1])
            stack[-1].extend([test] if test else [])
        offsets.append(found.end())
        conditions.append(tuple(test for branch in stack[:MAX_BRANCHES] for test in branch[-MAX_BRANCHES:]))
    return Branches(tuple(offsets), tuple(conditions))


def _negated(test: str) -> str:
    if " " in test:
        return f"!({test})"
    return test[1:] if test.startswith("!") else f"!{test}"


def holds_on_ios(conditions: tuple[str, ...]) -> bool:
    """False only for code that is plainly meant for another platform."""
    for test in conditions:
        if test.startswith("!"):
            if _IOS.search(test):
                return False
        elif _OTHER_PLATFORM.search(test) and not _IOS.search(test):
            return False
    return True
