"""The checkboxes of a plan, as people and agents write them."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

_ITEM = re.compile(
    r"[\s>]*+(?:(?:[-*+]|\d{1,9}[.)])\s*+)++"
    r"\[\s*+(?:(?P<done>[xXхХ✓✔✅]\ufe0f?)|[-~/])?\s*+\](?!\()(?P<text>.*)"
)
"""Cyrillic х is what the x key's look-alike gives on a Russian layout. `[-]`, `[~]` and `[/]` mean begun, not done."""
_PLACEHOLDER = re.compile(r"(?:[\w -]{1,12}:\s*)?(?:\{[^{}]*\}|\.\.\.|…)?")
_CODE_OR_COMMENT = re.compile(r"`[^`\n]*`|(?P<comment><!--.*?-->)", re.DOTALL)
# An item that is indented too far is still meant as an item, and so is one inside <details>.
_FENCES = MarkdownIt("commonmark").disable(["code", "html_block", "reference", "inline", "text_join"])


@dataclass(frozen=True, slots=True)
class Item:
    text: str
    done: bool
    line: int

    @property
    def is_placeholder(self) -> bool:
        """Still as a template has it: `{a task}`, `Item 2: ...` or nothing."""
        return _PLACEHOLDER.fullmatch(self.text) is not None


@dataclass(frozen=True, slots=True)
class Plan:
    text: str
    items: list[Item]

    @property
    def remaining(self) -> list[Item]:
        return [item for item in self.items if not item.done]

    @property
    def next_item(self) -> Item | None:
        return next((item for item in self.remaining if not item.is_placeholder), None)


def parse_plan(text: str) -> Plan:
    lines = text.split("\n")
    for token in _FENCES.parse(text):
        if token.type == "fence" and token.map:
            lines[slice(*token.map)] = [""] * (token.map[1] - token.map[0])
    found = enumerate(map(_ITEM.match, _without_comments("\n".join(lines)).split("\n")), 1)
    return Plan(text, [Item(item["text"].strip(), bool(item["done"]), line) for line, item in found if item])


def _without_comments(text: str) -> str:
    """Line numbers stay. Stopping at the last `-->` keeps unclosed comments from costing quadratic time."""
    closed, end, rest = text.rpartition("-->")
    return _CODE_OR_COMMENT.sub(lambda m: "\n" * m[0].count("\n") if m["comment"] else m[0], closed + end) + rest
