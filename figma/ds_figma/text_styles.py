"""Finds the text styles that a layer's font, size, weight and line height belong to."""

import re
from collections.abc import Mapping, Sequence

from ds_figma.design import Fact
from ds_parsers.names import folded

TYPE_FACTS = ("font-family", "font-size", "font-weight", "line-height", "letter-spacing")
"""What a text style sets."""

_FIELD = re.compile(r'(\w+): (?:"([^"]*)"|([^,]*))')
_AUTO = "100"
"""The line height that Figma lists for Auto, and exports as none."""

_Key = tuple[str, str, str, str]


class TextStyles:
    def __init__(self, definitions: Mapping[str, str]) -> None:
        self._names: dict[_Key, list[str]] = {}
        for name, value in definitions.items():
            if value.startswith("Font("):
                given = {key: quoted or bare for key, quoted, bare in _FIELD.findall(value.removesuffix(")"))}
                fields = [given.get(key, "") for key in ("family", "size", "weight", "lineHeight")]
                self._names.setdefault(_key(*(definitions.get(field, field) for field in fields)), []).append(name)

    def matching(self, facts: Sequence[Fact]) -> list[str]:
        given = {fact.name: fact.value for fact in facts}
        if "font-size" not in given:
            return []
        family, weight = given.get("font-family", ""), given.get("font-weight", "400")
        return self._names.get(_key(family, given["font-size"], weight, given.get("line-height", _AUTO)), [])


def _key(family: str, size: str, weight: str, line_height: str) -> _Key:
    return folded(family), _rounded(size), _rounded(weight), _rounded(line_height)


def _rounded(number: str) -> str:
    """Figma lists 1.1 as 1.100000023841858."""
    found = re.fullmatch(r"(\d+(?:\.\d+)?)(?:px)?", number)
    return f"{float(found[1]):.2f}" if found else number
