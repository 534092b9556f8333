"""Small tree-sitter helpers that every platform needs."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from textwrap import dedent

from tree_sitter import Node


@dataclass(frozen=True, slots=True)
class Syntax:
    """A parsed file. The tree may come from a repaired copy of equal length, so text is read from `source`."""

    source: bytes
    root: Node

    def text(self, node: Node | None) -> str:
        return "" if node is None else self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def one_line(self, node: Node | None) -> str:
        return " ".join(self.text(node).split())

    def block(self, start: int, end: int) -> str:
        """The text between two offsets, without the indentation of its first line."""
        margin = self.source[self.source.rfind(b"\n", 0, start) + 1 : start]
        return dedent(((b"" if margin.strip() else margin) + self.source[start:end]).decode(errors="replace"))


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def child_of_type(node: Node, *types: str) -> Node | None:
    return next((child for child in node.children if child.type in types), None)


def descendants(node: Node, types: Container[str]) -> Iterator[Node]:
    """The named nodes of these types at or below `node`, in source order, at any depth."""
    pending = [node]
    while pending:
        current = pending.pop()
        if current.type in types:
            yield current
        pending.extend(reversed(current.named_children))


def blank(text: bytes) -> bytes:
    """Spaces in place of everything but line ends, so that offsets and line numbers stay."""
    return b"\n".join(b" " * len(line) for line in text.split(b"\n"))
