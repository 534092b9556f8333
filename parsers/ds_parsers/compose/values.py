"""The values that theme code computes, and how each is written out."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ds_parsers.compose.declarations import Declaration

MAX_WRITTEN_DEPTH = 4
"""Calls within calls in a written value, as in a gradient's list of colours."""

_TYPE_SETTINGS = ("fontFamily", "fontSize", "fontWeight", "fontStyle", "lineHeight", "letterSpacing", "textDecoration")


@dataclass(frozen=True, slots=True)
class Color:
    red: int
    green: int
    blue: int
    alpha: int = 255
    origin: Declaration | None = field(default=None, compare=False)
    """The public constant that it was last read from."""


@dataclass(frozen=True, slots=True)
class Quantity:
    number: float
    unit: str = ""
    origin: Declaration | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Arguments:
    positional: tuple["Value", ...] = ()
    named: dict[str, "Value"] = field(default_factory=dict)

    def get(self, position: int, name: str) -> "Value":
        return self.positional[position] if position < len(self.positional) else self.named.get(name)


@dataclass(frozen=True, slots=True)
class Foreign:
    """A name or call from outside the library, such as `FontWeight.Bold` or `TextStyle(...)`."""

    name: str
    arguments: Arguments | None = None
    origin: Declaration | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Instance:
    """An object of the library's; also an enum entry, or a class named for the sake of its companion."""

    type: Declaration
    arguments: dict[str, "Value"] = field(default_factory=dict)
    properties: dict[str, "Value"] = field(default_factory=dict, compare=False)
    """The properties worked out so far."""


@dataclass(frozen=True, slots=True)
class Local:
    """A CompositionLocal."""

    declaration: Declaration
    default: "Value"


@dataclass(frozen=True, slots=True)
class Lambda:
    call: Callable[["Value"], "Value"]
    """Takes the lambda's one argument, or None."""


Value = Color | Quantity | Foreign | Instance | Local | Lambda | bool | str | None
"""None stands for a value that only running the code would give."""


def written(value: Value, depth: int = 0) -> str | None:
    if isinstance(value, Color):
        alpha = "" if value.alpha == 255 else f"{value.alpha:02x}"
        return f"#{value.red:02x}{value.green:02x}{value.blue:02x}{alpha}"
    if isinstance(value, Quantity):
        return f"{round(value.number, 4):.10g}{value.unit}"
    if not isinstance(value, Foreign) or depth > MAX_WRITTEN_DEPTH:
        return None
    if value.arguments is None:
        return value.name
    positional = [written(item, depth + 1) for item in value.arguments.positional]
    named = {name: written(item, depth + 1) for name, item in value.arguments.named.items()}
    if value.name == "TextStyle":
        return ", ".join(f"{name}: {text}" for name, text in named.items() if text and name in _TYPE_SETTINGS) or None
    if None in positional or None in named.values():
        return None
    parts = [*filter(None, positional), *(f"{name} = {text}" for name, text in named.items())]
    corner = value.arguments.get(0, "size")
    if value.name in ("RoundedCornerShape", "CornerSize") and len(parts) == 1 and isinstance(corner, Quantity):
        return f"{written(corner)}{'' if corner.unit else '%'}"
    return f"{value.name}({', '.join(parts)})"
