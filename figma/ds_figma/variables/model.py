"""What becomes of a variable."""

from dataclasses import dataclass
from typing import Literal

from ds_parsers.model import Token

Reason = Literal["unknown", "ambiguous", "unconfirmed", "in-parts", "excluded", "other-kind", "other-framework"]


@dataclass(frozen=True, slots=True)
class Mapped:
    figma_variable: str
    figma_value: str
    token: Token
    value: str | None
    """The code's, in the mode that agrees with Figma if any does. None where only running code could tell."""
    mode: str | None = None
    """The mode of `value`, where the token has several."""
    differs: bool = False
    is_legacy: bool = False


Parts = tuple[tuple[str, Mapped], ...]


@dataclass(frozen=True, slots=True)
class Unmapped:
    figma_variable: str
    value: str
    """Figma's, with the variables inside a style replaced by their values."""
    reason: Reason
    candidates: tuple[Token, ...] = ()
    """The tokens that have its name, but could not be told apart or cannot be used."""
    same_value: tuple[Token, ...] = ()
    """Suggestions only: tokens of other names that have this very value."""
    parts: Parts = ()
    """The fields of a style that have a token of their own."""
