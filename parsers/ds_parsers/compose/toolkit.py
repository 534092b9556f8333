"""The few things of Kotlin's and Compose's own that a theme's values pass through."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace

from ds_parsers.compose.values import Arguments, Color, Foreign, Lambda, Quantity, Value

MAX_LITERAL_LENGTH = 32
"""No number in Kotlin's range is longer."""

NULL = Foreign("null")

_NAMED_COLORS = {
    "Black": 0xFF000000,
    "DarkGray": 0xFF444444,
    "Gray": 0xFF888888,
    "LightGray": 0xFFCCCCCC,
    "White": 0xFFFFFFFF,
    "Red": 0xFFFF0000,
    "Green": 0xFF00FF00,
    "Blue": 0xFF0000FF,
    "Yellow": 0xFFFFFF00,
    "Cyan": 0xFF00FFFF,
    "Magenta": 0xFFFF00FF,
    "Transparent": 0,
}
_CHANNELS = ("red", "green", "blue", "alpha")
_UNITS = {"dp": "dp", "sp": "sp", "em": "em", "milliseconds": "ms", "seconds": "s"}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_HOLDERS = frozenset({"mutableStateOf", "rememberUpdatedState", "requireNotNull", "checkNotNull"})
_DEFERRERS = frozenset({"remember", "lazy", "run", "derivedStateOf"})


def number(literal: str) -> Quantity | None:
    """Whole numbers stay `int`, which tells `Color(1, 1, 1)` from `Color(1f, 1f, 1f)`."""
    digits = literal.replace("_", "").lower().rstrip("ul")
    try:
        if len(digits) > MAX_LITERAL_LENGTH:
            return None
        if digits.startswith(("0x", "0b")):
            return Quantity(int(digits, 0))
        return _finite(int(digits) if digits.isdigit() else float(digits.removesuffix("f")), "")
    except ValueError:
        return None


def _finite(amount: float, unit: str) -> Quantity | None:
    return Quantity(amount, unit) if abs(amount) < math.ldexp(1, 64) else None


def argb(packed: int) -> Color:
    return Color(packed >> 16 & 255, packed >> 8 & 255, packed & 255, packed >> 24 & 255)


def binary(sign: str, left: Value, right: Value) -> Value:
    if sign == "?:":
        return right if left is None or left == NULL else left
    if sign in ("&&", "||"):
        decisive = sign == "||"
        if left is decisive or right is decisive:
            return decisive
        return left if left is right else None
    if sign in ("==", "!="):
        return None if left is None or right is None else (left == right) == (sign == "==")
    if not (sign in _ARITHMETIC and isinstance(left, Quantity) and isinstance(right, Quantity)):
        return None
    if sign != "/":
        return _finite(_ARITHMETIC[sign](left.number, right.number), left.unit or right.unit)
    if not right.number:
        return None
    quotient = left.number / right.number
    is_whole = isinstance(left.number, int) and isinstance(right.number, int) and not left.unit
    return _finite(int(quotient) if is_whole else quotient, "" if right.unit else left.unit)


def is_package(value: Value) -> bool:
    """Whether it is the front of a qualified name, such as `androidx.compose`."""
    return isinstance(value, Foreign) and value.arguments is None and value.name[0].islower() and value != NULL


def get(target: Value, name: str) -> Value:
    if isinstance(target, Quantity):
        return Quantity(target.number, _UNITS.get(name, "")) if name in _UNITS or name == "value" else None
    if not isinstance(target, Foreign) or target == NULL:
        return None
    if target.arguments is not None:
        return target.arguments.named.get(name)
    if target.name == "Color":
        return argb(_NAMED_COLORS[name]) if name in _NAMED_COLORS else None
    if is_package(target):
        return Foreign(name)
    return Foreign(f"{target.name}.{name}") if name[0].isupper() and name != "Unspecified" else None


def call(name: str, arguments: Arguments) -> Value:
    last = arguments.positional[-1] if arguments.positional else None
    if name == "Color":
        return _color(arguments)
    if name == "Dp":
        return get(arguments.get(0, "value"), "dp")
    if name in _HOLDERS:
        return arguments.get(0, "value")
    if name == "with":
        return last.call(receiver=arguments.get(0, "receiver")) if isinstance(last, Lambda) else None
    if name in _DEFERRERS:
        return last.call() if isinstance(last, Lambda) else None
    return Foreign(name, arguments)


def call_on(target: Value, name: str, arguments: Arguments) -> Value:
    first = arguments.get(0, "other")
    if name in ("toFloat", "toInt", "toLong", "toDouble"):
        return _converted(target, name)
    if name in ("apply", "also", "let", "run") and isinstance(first, Lambda):
        result = first.call(receiver=target) if name in ("apply", "run") else first.call(target)
        return target if name in ("apply", "also") else result
    if isinstance(target, Color) and name == "copy":
        changes = {**dict(zip(("alpha", *_CHANNELS[:3]), arguments.positional, strict=False)), **arguments.named}
        kept: dict[str, Value] = {channel: Quantity(getattr(target, channel) / 255) for channel in _CHANNELS}
        floats = {channel: _converted(change, "toFloat") for channel, change in changes.items()}
        return _color(Arguments(named=kept | floats))
    if not isinstance(target, Foreign) or target == NULL:
        return None
    if name in ("copy", "merge"):
        base = target.arguments or (Arguments() if target.name == "TextStyle.Default" else None)
        added = first.arguments.named if isinstance(first, Foreign) and first.arguments else {}
        named = (base.named if base else {}) | added | arguments.named
        return Foreign(target.name.removesuffix(".Default"), replace(base, named=named)) if base else None
    if target.arguments is not None:
        return None
    return call(name if is_package(target) else f"{target.name}.{name}", arguments)


def _converted(value: Value, conversion: str) -> Value:
    if not isinstance(value, Quantity):
        return value
    return Quantity(int(value.number) if conversion in ("toInt", "toLong") else float(value.number))


def _color(arguments: Arguments) -> Color | None:
    packed = arguments.get(0, "color")
    if len(arguments.positional) + len(arguments.named) == 1:
        return argb(int(packed.number)) if isinstance(packed, Quantity) else None
    given = [arguments.get(position, channel) for position, channel in enumerate(_CHANNELS)]
    if len(arguments.positional) < len(_CHANNELS) and "alpha" not in arguments.named:
        given.pop()
    amounts = [channel.number for channel in given if isinstance(channel, Quantity)]
    if len(amounts) < len(given):
        return None
    red, green, blue, *alpha = (
        min(255, max(0, amount if isinstance(amount, int) else int(amount * 255 + 0.5))) for amount in amounts
    )
    return Color(red, green, blue, alpha[0] if alpha else 255)
