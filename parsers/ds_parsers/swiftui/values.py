"""What a constant Swift expression can be worth, and how a token's value is written."""

import colorsys
import re
from dataclasses import dataclass, field

from ds_parsers.swiftui.symbols import Type


@dataclass(frozen=True, slots=True)
class Rgba:
    """Each channel from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    def __str__(self) -> str:
        channels = (self.red, self.green, self.blue, self.alpha)
        return (
            "#"
            + "".join(f"{int(min(max(each, 0), 1) * 255 + 0.5):02x}" for each in channels[:3])
            + ("" if self.alpha >= 1 else f"{int(max(self.alpha, 0) * 255 + 0.5):02x}")
        )


@dataclass(frozen=True, slots=True)
class SystemColor:
    """A colour that the operating system chooses, such as `systemBackground`."""

    name: str
    alpha: float = 1.0

    def __str__(self) -> str:
        return f"system({self.name})" + ("" if self.alpha == 1 else f" at {self.alpha:.0%}")


@dataclass(frozen=True, slots=True)
class Font:
    size: float | None = None
    weight: str = ""
    family: str = ""
    style: str = ""
    """A Dynamic Type style, such as `headline`."""

    def __str__(self) -> str:
        size = "" if self.size is None else f"{number(self.size)}pt"
        return " ".join(filter(None, (size, self.style, self.weight, self.family)))


@dataclass(frozen=True, slots=True)
class Picture:
    name: str


@dataclass(frozen=True, slots=True)
class Case:
    """An enum case, or any `.name` that the library does not declare."""

    name: str
    type: Type | None = None
    payload: Arguments = ()


@dataclass(frozen=True, slots=True, eq=False)
class Instance:
    type: Type
    fields: dict[str, Value] = field(default_factory=dict)
    """What its initialiser set. Other stored properties have their declared values."""


type Value = (
    "float | bool | str | Rgba | SystemColor | Font | Picture | Case | Instance | Type | list[Value] "
    "| dict[str, Value] | None"
)
"""None is a value that cannot be known without running the code."""

type Arguments = tuple[tuple[str | None, Value], ...]

NIL = Case("nil")


def number(value: float) -> str:
    return f"{round(value, 4) + 0:.10g}"


def from_hex(text: str, *, alpha_first: bool = False) -> Rgba | None:
    digits = re.sub(r"^(?:#|0x)", "", text.strip(), flags=re.IGNORECASE)
    if not re.fullmatch(r"[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}", digits):
        return None
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    if len(digits) == 8 and alpha_first:
        digits = digits[2:] + digits[:2]
    return Rgba(*(channel / 255 for channel in bytes.fromhex(digits)))


def from_hsb(hue: float, saturation: float, brightness: float, alpha: float) -> Rgba:
    return Rgba(*colorsys.hsv_to_rgb(hue % 1, saturation, brightness), alpha)
