"""Tells the code of a design-context reply from the prose around it, most of which is orders to an agent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_STYLES = "These styles are contained in the design:"
_DESCRIPTIONS = "Component descriptions:"
_OPENINGS = (
    _STYLES,
    _DESCRIPTIONS,
    "SUPER CRITICAL",
    "Node ids have been added",
    "Image assets are stored",
    "Images and SVGs will be stored",
    "The generated code contains image",
    "If the node is connected to a code component",
    "Some elements have annotation",
    "IMPORTANT:",
)
_PROSE = re.compile(f"^(?={'|'.join(_OPENINGS)})", re.MULTILINE)
_CODE_START = re.compile(r"^(?:export |import |const \w|function \w|type \w|interface \w|<[A-Za-z])", re.MULTILINE)
_CODE_SIGN = re.compile(r'^export default |<\w[^<>]*\s(?:className|data-node-id|data-name)=["{]', re.MULTILINE)
_CODE_END = re.compile(r"^(?:\};?|</\w+>)$", re.MULTILINE)
_STYLE = re.compile(r"(?:^|, )([^:,][^:]{0,200}): ((?:(?:Font|Effect)\((?:[^()]|\([^()]*\))*\)(?:;\s*)?)+|[#\w,]*\w|)")


@dataclass(frozen=True, slots=True)
class Blocks:
    code: str
    styles: dict[str, str]
    descriptions: tuple[str, ...]


def read_blocks(texts: Sequence[str]) -> Blocks:
    code, prose = "", []
    for text in (text.replace("\r\n", "\n").removeprefix("\ufeff") for text in texts):
        start = _CODE_START.search(text)
        if not code and start and _CODE_SIGN.search(text) and not text.startswith(_DESCRIPTIONS):
            code, text = _cut(text, start.start())
        prose += _PROSE.split(text)
    return Blocks(
        code,
        dict(
            pair for part in prose if part.startswith(_STYLES) for pair in _STYLE.findall(part[len(_STYLES) :].strip())
        ),
        tuple(note for part in prose if part.startswith(_DESCRIPTIONS) for note in _descriptions(part)),
    )


def _cut(text: str, start: int) -> tuple[str, str]:
    """The code and the rest, where they share a block. Prose is sought after the code, as a design may quote it."""
    last = _CODE_END.search(text, max(start, text.rfind("\nexport default ")))
    after = _PROSE.search(text, last.end() if last else start)
    end = after.start() if after else len(text)
    closed = max((found.end() for found in _CODE_END.finditer(text, start, end)), default=end)
    end = end if _CODE_START.search(text, closed, end) else closed
    return text[start:end], f"{text[:start]}\n{text[end:]}"


def _descriptions(part: str) -> list[str]:
    notes = []
    for section in part.split("\n## ")[1:]:
        name, _, body = section.partition("\n")
        if said := " ".join(re.sub(r"\*\*Node ID:\*\*.*", "", body).split()):
            notes.append(f"{name.strip()}: {said}")
    return notes
