"""Hands tree-sitter one header or one body at a time, so that a fault of the grammar reaches no further."""

import re
import time
from dataclasses import dataclass

import tree_sitter_kotlin
from tree_sitter import Language, Node, Parser

from ds_parsers.compose.lexer import Source, Span

_SHORT_SNIPPET = 4096
_SECONDS_PER_BYTE = 2e-5
"""Of processor time, forty times what sound code takes. Recovering from errors takes the square of the length."""

_KOTLIN = Language(tree_sitter_kotlin.language())
# Kotlin lets a modifier be a name; the grammar often does not.
_MODIFIER_AS_NAME = re.compile(
    r"\b(?:abstract|actual|annotation|companion|const|data|dynamic|enum|expect|external|final|infix|inline|inner"
    r"|internal|open|operator|override|private|protected|public|sealed|value|where|init|get|set|by)\b(?=\s*(?:[:.,)=]|$))"
)
_CALL_TYPE_ARGUMENTS = re.compile(r"(?<=\w)<[A-Z*][\w.,?<>* ]{0,200}>(?= *[({])")
"""The grammar reads `local<Colors> { }` as two comparisons, without an error."""
_LAST_TYPE_ARGUMENT = re.compile(r",(?=\s*>)")
"""The grammar allows no trailing comma there."""


@dataclass(frozen=True, slots=True)
class Snippet:
    source: Source
    root: Node
    shift: int
    """What turns an offset in the snippet into one in its file."""

    def span(self, first: Node, last: Node | None = None) -> Span:
        return Span(first.start_byte + self.shift, (last or first).end_byte + self.shift)

    def between(self, before: Node, last: Node) -> Span:
        """From the end of one node to the end of another, which takes in the annotations blanked between them."""
        return Span(before.end_byte + self.shift, last.end_byte + self.shift)

    def text(self, node: Node) -> str:
        return self.source.plain[node.start_byte + self.shift : node.end_byte + self.shift]


def parse_header(source: Source, span: Span, prefix: str) -> Snippet:
    """Parse a declaration up to its body, on one line and with the lambdas among its defaults emptied."""
    pieces, at = [], span.start
    while (brace := source.code.find("{", at, span.end)) >= 0 and brace in source.closers:
        pieces.append(source.code[at : brace + 1].ljust(source.closers[brace] - 1 - at))
        at = source.closers[brace] - 1
    code = "".join([*pieces, source.code[at : span.end]]).replace("\n", " ")
    return _parse(source, span, prefix, code)


def parse_body(source: Source, span: Span, prefix: str) -> Snippet:
    code = _CALL_TYPE_ARGUMENTS.sub(lambda match: " " * len(match[0]), source.code[span.start : span.end])
    return _parse(source, span, prefix, code)


def _parse(source: Source, span: Span, prefix: str, code: str) -> Snippet:
    code = _MODIFIER_AS_NAME.sub(lambda name: "x" * len(name[0]), code)
    code = _LAST_TYPE_ARGUMENT.sub(" ", code)
    return Snippet(source, _root(f"{prefix}{code}\n".encode()), span.start - len(prefix))


def _root(text: bytes) -> Node:
    if len(text) <= _SHORT_SNIPPET:
        return Parser(_KOTLIN).parse(text).root_node
    deadline = time.thread_time() + len(text) * _SECONDS_PER_BYTE
    try:
        # Only a parse that reads through a callback can be stopped.
        return (
            Parser(_KOTLIN)
            .parse(
                lambda at, _: text[at : at + _SHORT_SNIPPET], progress_callback=lambda *_: time.thread_time() > deadline
            )
            .root_node
        )
    except ValueError:
        return _root(b")")
