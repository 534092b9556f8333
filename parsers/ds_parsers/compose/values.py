"""The values that theme code computes, and how each is written out."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ds_parsers.compose.declarations import Declaration

MAX_WRITTEN_ARGUMENTS = 12
"""A longer call is data, not a value to show."""
MAX_WRITTEN_DEPTH = 3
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
    positional: tuple[Value, ...] = ()
    named: dict[str, Value] = field(default_factory=dict)

    def get(self, position: int, name: str) -> Value:
        return self.positional[position] if position < len(self.positional) else self.named.get(name)


@dataclass(frozen=True, slots=True)
class Foreign:
    """A name or call from outside the library, such as `FontWeight.Bold` or `TextStyle(...)`."""

    name: str
    arguments: Arguments | None = field(default=None, compare=False)
    origin: Declaration | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Instance:
    """An object of the library's; also an enum entry, or a class named for the sake of its companion."""

    type: Declaration
    arguments: dict[str, Value] = field(default_factory=dict, compare=False)
    assigned: dict[str, Value] = field(default_factory=dict, compare=False)
    """The properties that code has set, as `updateColorsFrom` does."""
    computed: dict[str, Value] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Local:
    """A CompositionLocal."""

    declaration: Declaration
    default: Value = field(compare=False)


@dataclass(frozen=True, slots=True)
class Lambda:
    run: Callable[[Value, Value], Value]

    def call(self, argument: Value = None, receiver: Value = None) -> Value:
        return self.run(argument, receiver)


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
        return None if value.name[0].islower() else value.name
    if value.name == "TextStyle":
        settings = ((name, written(value.arguments.named.get(name), depth + 1)) for name in _TYPE_SETTINGS)
        return ", ".join(f"{name}: {text}" for name, text in settings if text) or None
    if value.name in ("FontFamily", "Font"):
        return _font(value)
    return _call(value.name, value.arguments, depth)


def _call(name: str, arguments: Arguments, depth: int) -> str | None:
    labelled = [
        *(("", item) for item in arguments.positional),
        *((f"{key} = ", item) for key, item in arguments.named.items()),
    ]
    if len(labelled) > MAX_WRITTEN_ARGUMENTS:
        return None
    parts = [label + text for label, item in labelled if (text := written(item, depth + 1))]
    if len(parts) < len(labelled):
        return None
    corner = arguments.get(0, "size")
    if name in ("RoundedCornerShape", "CornerSize") and len(parts) == 1 and isinstance(corner, Quantity):
        return f"{written(corner)}{'' if corner.unit else '%'}"
    return f"{name}({', '.join(parts)})"


def _font(value: Value) -> str | None:
    """A family is known by its first font."""
    for _ in range(MAX_WRITTEN_DEPTH):
        if isinstance(value, Foreign) and value.arguments:
            value = next(iter((*value.arguments.positional, *value.arguments.named.values())), None)
    return value.name if isinstance(value, Foreign) and value.arguments is None else None


def fingerprint(value: Value, depth: int = 0) -> str:
    """Enough of a value to tell one colour scheme from another."""
    if depth < MAX_WRITTEN_DEPTH and isinstance(value, Instance):
        parts = value.arguments | value.assigned
        return f"{value.type.name}({', '.join(fingerprint(part, depth + 1) for part in parts.values())})"
    return written(value, depth) or ""
