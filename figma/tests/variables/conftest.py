from types import SimpleNamespace

import pytest

from ds_figma.framework import Stack
from ds_figma.variables import Mapped, Mapper
from ds_indexer.tables.figma import FigmaConfig
from ds_parsers.model import Package, Token
from ds_parsers.token_category import categorize


class Library:
    """The little of a project that the mapper reads, so that a case needs no index."""

    def __init__(self, tokens):
        self.config = SimpleNamespace(id="kit")
        self.info = SimpleNamespace(package=Package())
        self.tokens = SimpleNamespace(rows=tokens)
        self.by_name = {"Button": [], "KitChip": []}


def token(name, value):
    """`value` is one value, a value for each mode, or a whole token."""
    if isinstance(value, Token):
        return value
    values = value if isinstance(value, dict) else {"default": value}
    return Token(name, categorize(name, values.values()), f"var({name})" if name.startswith("--") else name, values)


@pytest.fixture(scope="session")
def mapper():
    def make(tokens, framework="react", **config):
        snapshot = SimpleNamespace(versions=lambda _: [])
        library = Library([token(name, value) for name, value in tokens.items()])
        return Mapper(snapshot, Stack(library, framework), FigmaConfig(**config))

    return make


@pytest.fixture(scope="session")
def outcome(mapper):
    """The name of the token that one variable maps to, or else the reason that it has none."""

    def map_one(tokens, name, value, **options):
        result = mapper(tokens, **options).one(name, value)
        return result.token.name if isinstance(result, Mapped) else result.reason

    return map_one
