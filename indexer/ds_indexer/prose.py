"""Short plain text out of doc comments and Markdown."""

import re

from ds_parsers.comments import split_code

_MARKUP = re.compile(r"!\[[^\]]*\]\([^)]*\)|(?<=\])\([^)]*\)|https?://\S+|\{@\w+|^\s*(?:#+|[-*>|])\s|[`*\[\]{}]", re.M)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s")
_READ_AHEAD = 2000


def opening(text: str, limit: int, sentences: int = 99) -> str:
    """The first whole sentences that fit in `limit` characters; of a longer first one, the first words."""
    prose = " ".join(_MARKUP.sub("", split_code(text)[0][:_READ_AHEAD]).split())
    first, *rest = _SENTENCE_END.split(prose)[:sentences]
    if len(first) > limit:
        return first[:limit].rsplit(" ", 1)[0] + "…"
    for sentence in rest:
        if len(first) + len(sentence) >= limit:
            break
        first += f" {sentence}"
    return first
