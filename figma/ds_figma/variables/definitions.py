"""Reads the flat object that get_variable_defs returns."""

from collections.abc import Mapping

import msgspec

from ds_indexer.errors import DsError

MAX_VARIABLES = 10_000
"""Figma allows 5,000 in a collection, and a frame uses a few hundred."""
MAX_NAME_CHARACTERS = 500
MAX_VALUE_CHARACTERS = 4000

_SHAPE = 'one flat object of names and values, such as {"Text/primary": "#1a1a1a", "space/200": "16"}'


def read_definitions(variables: str | Mapping[str, object]) -> dict[str, str]:
    """From the object or its JSON text. Numbers and booleans become text, as Figma gives them."""
    if isinstance(variables, str):
        variables = _decoded(variables)
    if len(variables) > MAX_VARIABLES:
        raise DsError(f"there are {len(variables)} variables and the limit is {MAX_VARIABLES}")
    return {name: _text(name, value) for name, value in variables.items()}


def _decoded(text: str) -> Mapping[str, object]:
    try:
        return msgspec.json.decode(text.lstrip("\N{BOM}"), type=dict[str, str | int | float | bool | None])
    except msgspec.DecodeError as error:
        raise DsError(f"variables must be {_SHAPE}: {error}") from None


def _text(name: str, value: object) -> str:
    if len(name) > MAX_NAME_CHARACTERS:
        raise DsError(f'the name "{name[:40]}…" has {len(name)} characters and the limit is {MAX_NAME_CHARACTERS}')
    if isinstance(value, dict | list):
        raise DsError(f'the value of "{name}" is not text or a number; variables must be {_SHAPE}')
    text = value if isinstance(value, str) else "" if value is None else msgspec.json.encode(value).decode()
    if len(text) > MAX_VALUE_CHARACTERS:
        raise DsError(f'the value of "{name}" has {len(text)} characters and the limit is {MAX_VALUE_CHARACTERS}')
    return text
