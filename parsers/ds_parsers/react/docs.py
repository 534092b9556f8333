"""JSDoc comments."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from ds_parsers.comments import DocComment, parse_doc, split_code, uncomment
from ds_parsers.syntax import Syntax

MAX_GAP = 400
"""How many bytes of line comments and other block comments may stand between a doc comment and its subject."""

_NO_DOC = DocComment()
_INLINE_TAG = re.compile(r"(?<=\S)[ \t]++(?=@(?:default|defaultValue|deprecated)\b)")
_TAG_PUNCTUATION = re.compile(
    r"^(@(?:description|summary|default|defaultValue|deprecated))(?::| +-(?= ))", re.MULTILINE
)
_DEPRECATED_IN_PROSE = re.compile(r"\A[*_]{0,2}deprecated[*_]{0,2}(?:[:.!]| -)[*_]{0,2}\s*", re.IGNORECASE)
_LINK = re.compile(r"\{@link(?:code|plain)?\s++([^\s|{}]++)[\s|]*+([^{}]*+)\}")
_LINE_COMMENTS = re.compile(rb"(?:\n[ \t]*//[^\n]*)+\Z")
_FILE_HEADER = re.compile(r"@license|@file|@jsx|copyright\b|eslint-", re.IGNORECASE)
_LINK_LIST = re.compile(r"^\w[\w ]*+:\s*(?:^- (?>.*?\]\().*\)[ \t]*+\n*+)+", re.MULTILINE)
_CAPTION = re.compile(r"<caption>((?:(?!</?caption>).)*+)</caption>", re.DOTALL)


def doc_start(syntax: Syntax, node: Node) -> int:
    """Where the doc comment before a node starts; where the node does, if it has none."""
    span = _doc_span(syntax.source, node.start_byte)
    return span[0] if span else node.start_byte


def doc_of(syntax: Syntax, node: Node) -> DocComment:
    return doc_before(syntax, node.start_byte)


def doc_before(syntax: Syntax, offset: int) -> DocComment:
    span = _doc_span(syntax.source, offset)
    if span is None:
        return _NO_DOC
    text = uncomment(syntax.source[span[0] : span[1]].decode(errors="replace"))
    text = _DEPRECATED_IN_PROSE.sub("@deprecated ", text)
    if "@" in text:
        text = _INLINE_TAG.sub("\n", _LINK.sub(lambda link: link[2] or link[1], text))
    if _FILE_HEADER.match(text):
        return _NO_DOC
    return parse_doc(_TAG_PUNCTUATION.sub(r"\1 ", text)) if "@" in text or "```" in text else DocComment(text)


def _doc_span(source: bytes, end: int) -> tuple[int, int] | None:
    floor = max(0, end - MAX_GAP)
    while end > floor:
        gap = source[floor:end].rstrip()
        end = floor + len(_LINE_COMMENTS.sub(b"", gap).rstrip() if b"//" in gap else gap)
        start = source.rfind(b"/**", 0, end) if source.endswith(b"*/", 0, end) else -1
        if start < 0:
            return None
        if source.find(b"*/", start + 2) == end - 2:
            return start, end
        end = source.rfind(b"/*", 0, end)
    return None


def prose(docs: Iterable[DocComment]) -> str:
    """The first description among these, without its lists of links."""
    texts = (
        doc.text or doc.tag("description") or doc.tag("summary") or doc.tag("desc") or _marked(doc) for doc in docs
    )
    text = next(filter(None, texts), "")
    return _LINK_LIST.sub("", text).strip() if "](" in text else text


def _marked(doc: DocComment) -> str:
    """The prose after a tag that takes no text, as in `@beta Shows a badge`."""
    return next((text for tag, text in doc.tags if tag in ("beta", "alpha", "public", "experimental", "component")), "")


def first_tag(docs: Iterable[DocComment], *names: str) -> str | None:
    return next((" ".join(text.split()) for doc in docs for tag, text in doc.tags if tag in names), None)


def code_examples(doc: DocComment) -> list[tuple[str, str]]:
    """The title and code of each `@example` and fenced block."""
    found = []
    for text in (text for tag, text in doc.tags if tag == "example"):
        caption = _CAPTION.search(text)
        title, blocks = split_code(_CAPTION.sub("", text))
        if blocks:
            found += [(caption[1] if caption else title.partition("\n")[0], block) for block in blocks]
        elif title:
            found.append((caption[1] if caption else "", title))
    return found + [("", block) for block in doc.code_blocks]
