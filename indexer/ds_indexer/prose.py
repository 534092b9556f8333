"""Short one-line text out of doc comments and Markdown."""

import re

from ds_parsers.comments import split_code

_DECORATION = re.compile(r"!\[[^\]]*\]\([^)]*\)|^[ \t]*(?:#+|[-*>])\s|\*\*", re.MULTILINE)
_LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)|\{@\w+\s+([^}]*)\}")
_NOT_WORDS = re.compile(r"https?://\S+|[`*|\[\]{}<>]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s")
_READ_AHEAD = 2000


def opening(text: str, limit: int, sentences: int = 99) -> str:
    """The first whole sentences that fit in `limit` characters; of a longer first one, the first words."""
    prose = _DECORATION.sub("", split_code(text)[0][:_READ_AHEAD])
    prose = " ".join(_LINK.sub(lambda link: link[1] or link[2] or "", prose).split())
    first, *rest = _SENTENCE_END.split(prose)[:sentences]
    if len(first) > limit:
        first = first[:limit].rsplit(" ", 1)[0]
        return first + "`" * (first.count("`") % 2) + "…"
    for sentence in rest:
        if len(first) + len(sentence) >= limit:
            break
        first += f" {sentence}"
    return first


def for_model(text: str) -> str:
    """Without addresses and code marks, which cost the model time and tell it nothing."""
    return " ".join(_NOT_WORDS.sub(" ", text).split())
