"""What KDoc and annotations say about a declaration."""

import re
from functools import lru_cache

from ds_parsers.comments import DocComment, parse_doc, uncomment
from ds_parsers.compose.declarations import Declaration

_STRING = re.compile(r'"""(.*?)"""|"((?:\\.|[^"\\])*)"', re.DOTALL)
_STRING_OR_PART = re.compile(rf"{_STRING.pattern}|(ReplaceWith|message|imports|,)", re.DOTALL)
_NAMED_TAG = re.compile(r"\[?([\w`]+)\]?[\s:-]*(.*)", re.DOTALL)
_IMAGE = re.compile(r"!\[[^\[\]\n]*\]\([^)\n]{0,2000}\)")
_LINK = re.compile(r"(?:\[([^\[\]\n]+)\])?\[([\w.]+)\](?!\()")
_HIDING_TAG = re.compile(r"^[ \t/*]*@(?:suppress|hide)\b", re.MULTILINE)
_HIDING_ANNOTATIONS = frozenset({"RestrictTo", "VisibleForTesting", "TestOnly"})


def doc_of(declaration: Declaration) -> DocComment:
    return _parsed(declaration.kdoc)


@lru_cache(maxsize=4096)
def _parsed(comment: str) -> DocComment:
    return parse_doc(uncomment(comment)) if comment else DocComment()


def prose(text: str) -> str:
    """KDoc's Markdown without pictures, and with its symbol links as code."""
    text = _LINK.sub(lambda link: link[1] or f"`{link[2]}`", _IMAGE.sub("", text))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def summary(declaration: Declaration) -> str:
    return prose(doc_of(declaration).text)


def member_doc(member: Declaration, holder: Declaration | None) -> str:
    """A parameter's or property's own KDoc, or else its tag in the KDoc of the function or class."""
    if own := summary(member):
        return own
    return _member_tags(holder.kdoc).get(member.name, "") if holder else ""


@lru_cache(maxsize=4096)
def _member_tags(comment: str) -> dict[str, str]:
    tags = (_NAMED_TAG.match(text) for tag, text in reversed(_parsed(comment).tags) if tag in ("param", "property"))
    return {named[1]: " ".join(prose(named[2]).split()) for named in tags if named}


def deprecation(declaration: Declaration) -> str | None:
    """The message of `@Deprecated` on it or on a class around it, with the replacement."""
    note = next(filter(None, (part.annotation("Deprecated") for part in declaration.lineage)), None)
    if note is None:
        return None
    texts = {"message": "", "ReplaceWith": "", "imports": ""}
    part = "message"
    for raw, quoted, mark in _STRING_OR_PART.findall(note.text):
        if mark in texts:
            part = mark
        elif mark == "," and part == "ReplaceWith" and texts[part]:
            part = "imports"
        else:
            texts[part] += raw or re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nt" else escape[1], quoted)
    message, replacement = (" ".join(texts[name].split()) for name in ("message", "ReplaceWith"))
    return f"{message} Replace with `{replacement}`.".lstrip() if replacement else message


def is_withdrawn(declaration: Declaration) -> bool:
    """Public in name only: hidden from the compiler, or reserved for the library and its tests."""
    for note in declaration.notes:
        if note.simple_name in _HIDING_ANNOTATIONS:
            return True
        if note.simple_name == "Deprecated" and "HIDDEN" in _STRING.sub("", note.text):
            return True
    return _HIDING_TAG.search(declaration.kdoc) is not None
