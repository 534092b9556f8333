"""Figma's text and effect styles: `Font(family: "Inter", size: 14, ...)` and `Effect(...); Effect(...)`."""

import re
from collections.abc import Iterator, Mapping

FONT_FIELDS = ("family", "size", "weight", "lineHeight", "letterSpacing")

_STYLE = re.compile(r"(?:Font|Effect)\(")
_MAX_FIELD_CHARACTERS = 200
"""No field's value is longer, and a few short names must not unfold into megabytes."""
# A variable's name may hold spaces, commas and brackets, so a field runs up to the next one.
_FIELD = re.compile(r"\b([a-z]\w*): ?(.*?)(?=, ?[a-z]\w*:|\);\s*Effect\(|\)?$)", re.DOTALL)


def fields(value: str) -> list[tuple[str, str]]:
    """In order, those of every effect."""
    return [(name, text.strip('"')) for name, text in _FIELD.findall(value)] if _STYLE.match(value) else []


def bound_fields(value: str, definitions: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each field that names a variable, with that variable."""
    for name, text in fields(value):
        yield from ((name, item) for item in _items(name, text) if _is_variable(item, definitions))


def resolved(value: str, definitions: Mapping[str, str]) -> str:
    """With the value of each variable in place of its name."""

    def resolve(field: re.Match[str]) -> str:
        name, text = field[1], field[2]
        items = [definitions[item] if _is_variable(item, definitions) else item for item in _items(name, text)]
        shape = "({})" if name == "offset" else '"{}"' if text.startswith('"') else "{}"
        return f"{name}: {shape.format(', '.join(items))}"

    return _FIELD.sub(resolve, value) if _STYLE.match(value) else value


def _items(name: str, text: str) -> list[str]:
    if name == "offset":
        return [item.strip() for item in text.removeprefix("(").removesuffix(")").split(",")]
    return [text.strip('"')]


def _is_variable(text: str, definitions: Mapping[str, str]) -> bool:
    """A variable may be called "16", and a style may have the name of the font that it uses."""
    if text not in definitions or re.fullmatch(r"-?[\d.]+", text):
        return False
    return len(definitions[text]) <= _MAX_FIELD_CHARACTERS and not _STYLE.match(definitions[text])
