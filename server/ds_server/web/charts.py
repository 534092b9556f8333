"""The geometry of a column chart, in percentages, so that it fills any width and its text keeps its size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_FILLED = 0.72
"""The share of its slot that a column takes."""


@dataclass(frozen=True, slots=True)
class Columns:
    top: int
    """The value at the top of the scale: round, and even so that the middle line is a whole number."""
    count: int

    @property
    def width(self) -> float:
        return round(100 * _FILLED / self.count, 3)

    def x(self, position: int) -> float:
        return round(100 * (position + (1 - _FILLED) / 2) / self.count, 3)

    def height(self, value: float) -> float:
        return round(100 * value / self.top, 3)


def columns(values: Sequence[int]) -> Columns:
    highest = max([1, *values])
    unit = 10 ** int(math.log10(highest))
    tops = (step * unit for step in (1, 2, 3, 4, 5, 6, 8, 10))
    return Columns(next(top for top in tops if top >= highest and top % 2 == 0), len(values))
