"""Comments, in what JSDoc, KDoc and Swift markup have in common."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import dedent
from typing import AnyStr

_BLOCK_MARGIN = re.compile(r"^[ \t]*\*(?!\*) ?", re.MULTILINE)
_LINE_MARGIN = re.compile(r"^[ \t]*///? ?", re.MULTILINE)
_FENCED = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)(^[ \t]*```[ \t]*$|\Z)", re.MULTILINE | re.DOTALL)
"""A fence that never closes matches too, or the search for its end would start again at each later one."""
_TAG = re.compile(r"@(\w+)\s?(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class DocComment:
    text: str = ""
    """The prose before the first tag, without code blocks."""
    code_blocks: tuple[str, ...] = ()
    """The fenced code of that prose."""
    tags: tuple[tuple[str, str], ...] = ()
    """Each `@tag` that opens a line, with the text up to the next one."""

    def tag(self, name: str) -> str | None:
        return next((text for tag, text in self.tags if tag == name), None)


def nested_comment_end[AnyStr: (bytes, str)](source: AnyStr, position: int) -> int | None:
    """The offset just past the `/* */` comment that `position` is in, where comments nest. None if it never ends."""
    depth = 1
    for mark in re.compile(r"(/\*)|\*/" if isinstance(source, str) else rb"(/\*)|\*/").finditer(source, position):
        depth += 1 if mark[1] else -1
        if not depth:
            return mark.end()
    return None


def uncomment(comment: str) -> str:
    """The text of a `/** */` comment or of a run of `///` lines."""
    comment = comment.strip()
    if not comment.startswith("/*"):
        return _LINE_MARGIN.sub("", comment).strip()
    first, _, rest = comment[2:].removesuffix("*/").strip("*").partition("\n")
    return f"{first.strip()}\n{dedent(_BLOCK_MARGIN.sub('', rest))}".strip()


def split_code(text: str) -> tuple[str, tuple[str, ...]]:
    """Markdown's prose, and its fenced code blocks."""
    if "```" not in text:
        return text.strip(), ()
    blocks = (dedent(block).strip() for block, closing in _FENCED.findall(text) if closing)
    prose = _FENCED.sub(lambda fence: "" if fence[2] else fence[0], text)
    return re.sub(r"\n{3,}", "\n\n", prose).strip(), tuple(block for block in blocks if block)


def note_on_deprecated(values: Iterable[tuple[str, str | None]]) -> str:
    """A sentence for a parameter's doc, from each of its values with that value's `deprecated`."""
    marked = [f"`{value}` ({why.rstrip('.')})" if why else f"`{value}`" for value, why in values if why is not None]
    return f"Deprecated values: {', '.join(dict.fromkeys(marked))}." if marked else ""


def parse_doc(text: str) -> DocComment:
    """Split uncommented JSDoc or KDoc. An annotation inside a code block is code, not a tag."""
    blocks: list[list[str]] = [[]]
    fenced = False
    for line in text.split("\n"):
        if not fenced and _TAG.match(line.lstrip()):
            blocks.append([line.lstrip()])
        else:
            blocks[-1].append(line)
        fenced ^= line.count("```") % 2 == 1
    tags = (_TAG.match("\n".join(block)) for block in blocks[1:])
    return DocComment(*split_code("\n".join(blocks[0])), tuple((tag[1], tag[2].strip()) for tag in tags if tag))
