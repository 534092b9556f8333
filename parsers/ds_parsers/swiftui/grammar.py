"""Parses Swift so that what the grammar cannot read costs one declaration at most.

Every repair keeps offsets, and text is always read from the original bytes.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

import tree_sitter_swift
from tree_sitter import Language, Node, Parser

from ds_parsers.swiftui.lexical import DIRECTIVE, mask, outermost, pair_brackets
from ds_parsers.syntax import Syntax, blank

MAX_TYPE_NESTING = 16
"""Types within types. Real libraries reach five."""

_LANGUAGE = Language(tree_sitter_swift.language())
_ATTRIBUTE = rb"@[\w.]+(?:\((?:[^()]|\([^()]*\))*\))?"

# Valid Swift that the grammar rejects. Group 1 is overwritten with the filler, padded with spaces.
_REPAIRS = tuple(
    (re.compile(pattern), filler)
    for pattern, filler in (
        (rb"\b(nonisolated\((?:unsafe|nonsending)\))", b""),
        (rb"(?:[\w>]\(|[,:=] ?|return )(\(\))(?=[ \t]*(?:[),]|\n(?!\s*(?:->|async|throws))))", b"0"),
        (rb"[(,]\s*(_):", b"a"),
        (rb"\.(s)witch\b", b"_"),
        (rb"\b(await|sending|consuming|borrowing|isolated)(?=[ \t]+[\w(\[@])(?! in\b)", b""),
        (rb"\bthrows(\([\w. ]+\))", b""),
        (rb"[:,] ?(@(?:retroactive|preconcurrency|unchecked))\b", b""),
        (rb"(,)\s*[)>]", b""),
        (rb"((?:%b\s+){1,4})#\w" % _ATTRIBUTE, b""),
    )
)
_MODIFIER = (
    rb"(?:public|open|package|internal|fileprivate|private|static|final|override|required|convenience|mutating"
    rb"|nonmutating|nonisolated|indirect|lazy|weak|unowned|dynamic|optional|prefix|postfix|infix|class)\b(?:\(\w+\))?"
)
_KEYWORD = rb"struct|class|enum|protocol|actor|extension|typealias|associatedtype|init|deinit|func|subscript|var|let"
_START = re.compile(
    rb"(?:^|(?<=[{;]))[ \t]*(?:(?:%b|%b)\s+){0,12}(?P<keyword>%b|case|import|#\w+)\b[ \t]*(?P<name>[\w.]*)|[(\[{]"
    % (_ATTRIBUTE, _MODIFIER, _KEYWORD),
    re.MULTILINE,
)
_HAS_MEMBERS = (b"struct", b"class", b"enum", b"protocol", b"actor", b"extension")
_OPEN_BRACKET = re.compile(rb"[(\[{]")
_HASHES = re.compile(rb"#{64,}")
"""No raw string needs so many, and the grammar's scanner counts them again from each one."""


def parse_swift(source: bytes, code: bytes, report: Callable[[str], None]) -> Syntax:
    """`code` is the masked source. All `#if` branches are parsed, one after the other."""
    text = bytearray(source)
    for found in (*DIRECTIVE.finditer(code), *_HASHES.finditer(code)):
        _overwrite(text, *found.span())
    end = len(code.rstrip())
    if not mask(source[end:] + b"\n.").endswith(b"."):
        # The grammar would look for its end again from each `/*` within it.
        _overwrite(text, end, len(text))
        line = source.count(b"\n", 0, end) + 1
        report(f"has a comment that never ends; all after line {line} was left out")
    root = _parse(text)
    if root.has_error:
        for pattern, filler in _REPAIRS:
            for found in pattern.finditer(code):
                _overwrite(text, *found.span(1), filler)
        root = _parse(text)
    if root.has_error:
        for start, name in list(_isolate(text, code, pair_brackets(code), (0, len(code)), b"", 0)):
            line = source.count(b"\n", 0, start) + 1
            report(f"has Swift that could not be parsed at line {line}; {name} was left out")
        root = _parse(text)
        if root.has_error:
            report("has Swift that could not be parsed; declarations may be missing")
    return Syntax(source, root)


def _parse(text: bytes | bytearray) -> Node:
    return Parser(_LANGUAGE).parse(bytes(text) + b"\n").root_node


def _overwrite(text: bytearray, start: int, end: int, filler: bytes = b"") -> None:
    text[start:end] = filler + blank(bytes(text[start + len(filler) : end]))


def _isolate(
    text: bytearray, code: bytes, pairs: dict[int, int], span: tuple[int, int], within: bytes, depth: int
) -> Iterator[tuple[int, str]]:
    """Parse each declaration of a span alone and blank as little as makes it parse. Yields what was lost."""

    def parses(start: int, end: int) -> bool:
        piece = bytes(text[start:end])
        return not _parse(b"%b A {\n%b\n}" % (within, piece) if within else piece).has_error

    heads = {found.start(): found for found in outermost(_START, code, pairs, *span)}
    for start, end in pairwise(sorted({*span, *heads})):
        if parses(start, end):
            continue
        head = heads.get(start)
        keyword = head["keyword"] if head else b""
        name = f"`{(head['name'] or keyword).decode()}`" if head else "a statement"
        blocks = list(_blocks(code, pairs, start, end))
        if keyword in _HAS_MEMBERS and blocks and depth < MAX_TYPE_NESTING:
            inner = keyword if keyword in (b"enum", b"protocol") else b"struct"
            yield from _isolate(text, code, pairs, blocks[0], inner, depth + 1)
            if not parses(start, end):
                # Whatever follows the closing brace is not the type's fault.
                _overwrite(text, blocks[0][1] + 1, end)
                if parses(start, end):
                    yield blocks[0][1], "a statement"
        elif keyword not in _HAS_MEMBERS:
            # Without its body a declaration keeps its signature, and what it uses is read from the text.
            for block in blocks:
                _overwrite(text, *block)
        if not parses(start, end):
            _overwrite(text, start, end)
            if not keyword.startswith(b"#"):
                yield (head.start("keyword") if head else start), name


def _blocks(code: bytes, pairs: dict[int, int], start: int, end: int) -> Iterator[tuple[int, int]]:
    """The insides of the outermost braces, those within parentheses included."""
    while found := _OPEN_BRACKET.search(code, start, end):
        start = found.end()
        if found[0] == b"{" and pairs.get(found.start(), end) < end:
            yield start, pairs[found.start()]
            start = pairs[found.start()]
