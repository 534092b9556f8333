"""Reads a query: how many needs it lists, and whether the model can understand it."""

import re

from ds_indexer.language import is_english

_SHORT_NEED = 4
"""Commas separate needs only between phrases of at most this many words; longer ones are clauses of one sentence."""
_CONTINUES = re.compile(
    r"(?:or|but|then|with|without|so|not|no|like|e\.g|which|that|each|if|when|for|in|on"
    r"|что|чтобы|когда|если|где|пока|котор\w+|или|но|а|с|без)\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"|«[^»]*»|“[^”]*”')


def split_needs(query: str) -> list[str]:
    """Semicolons and line ends always separate needs."""
    needs = [need for piece in re.split(r"[;\n]", query) for need in _listed(piece.strip(" -*\r\t"))]
    return list(dict.fromkeys(filter(None, needs))) or [query]


def _listed(text: str) -> list[str]:
    items = [re.sub(r"^and\s+", "", item.strip()) for item in text.split(",") if item.strip()]
    is_list = ":" not in text and all(len(item.split()) <= _SHORT_NEED and not _CONTINUES.match(item) for item in items)
    return items if is_list else [text]


def is_readable(query: str, multilingual: bool) -> bool:
    """Quoted text is a label on the screen, in whatever language; the need is the words around it."""
    return multilingual or is_english(_QUOTED.sub("", query).strip() or query)
