"""The steps of common scales, which designers and code each spell in their own way."""

import re

from ds_parsers.names import folded

WEIGHTS = {
    name: 100 * step
    for step, names in enumerate(
        "thin,extralight ultralight,light,regular normal,medium,semibold demibold,bold,extrabold,black".split(","), 1
    )
    for name in names.split()
}

_SIZE = re.compile(r"\b(?:([2-9]) ?x ?|((?:x ?|extra ?){1,9}))?(s|sm|small|m|md|medium|l|lg|large)\b")


def weight_of(style: str) -> int | None:
    """600 for `Semi Bold Italic`."""
    return WEIGHTS.get(folded(style).removesuffix("italic"))


def plain_sizes(words: str) -> str:
    """In lower-case words, `s`, `sm` and `small` become one word; so do `xxl`, `2 xl` and `extra extra large`."""
    return _SIZE.sub(lambda size: "x" * (int(size[1] or 0) or (size[2] or "").count("x")) + size[3][0], words)
