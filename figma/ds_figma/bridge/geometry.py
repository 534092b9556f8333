"""Reads a row or a column from where children stand, as the plugin tells nothing of auto-layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ds_figma.design import Fact

_TOLERANCE = 0.51
"""Centring in an odd width leaves half a pixel."""
_SIDES = (("left", "right"), ("top", "bottom"))
_DIRECTIONS = ("row", "column")
_ABSOLUTE = Fact("position", "absolute")


@dataclass(frozen=True, slots=True)
class Span:
    start: float
    end: float


Box = tuple[Span, Span]
"""Across, then down, from the parent's top left corner."""


@dataclass(frozen=True, slots=True)
class Arrangement:
    facts: tuple[Fact, ...]
    """The parent's."""
    children: tuple[tuple[int, tuple[Fact, ...]], ...]
    """In reading order: each child's place in the list that was given, and its own facts."""


def pixels(name: str, length: float) -> Fact:
    return Fact(name, f"{round(length, 2) + 0.0:.10g}px")


def arrange(size: tuple[float, float], boxes: Sequence[Box]) -> Arrangement:
    """Children that are in no one line, or that start outside the parent, keep their positions."""
    if boxes and all(span.start > -_TOLERANCE for box in boxes for span in box):
        for axis in (0, 1):
            if line := _line(size, boxes, axis):
                return line
    placed = ((_ABSOLUTE, pixels("left", across.start), pixels("top", down.start)) for across, down in boxes)
    return Arrangement((), tuple(enumerate(placed)))


def _line(size: tuple[float, float], boxes: Sequence[Box], axis: int) -> Arrangement | None:
    cross_axis = 1 - axis
    order = sorted(range(len(boxes)), key=lambda place: boxes[place][axis].start)
    along, cross = ([boxes[place][each] for place in order] for each in (axis, cross_axis))
    gaps = [after.start - before.end for before, after in pairwise(along)]
    # Children apart on both axes could be a row as well as a column.
    if any(gap < -_TOLERANCE for gap in gaps) or (gaps and _are_apart(cross)):
        return None
    alignment = _alignment(cross, size[cross_axis])
    facts = [Fact("layout", _DIRECTIONS[axis])] if gaps else []
    is_even = _same(gaps)
    facts += _lengths([("gap", gaps[0])] if gaps and is_even else [])
    facts += [Fact("align-items", alignment)] if alignment else []
    insets = {axis: _insets(along, size[axis], False), cross_axis: _insets(cross, size[cross_axis], bool(alignment))}
    facts += _lengths(_padding(insets[0], insets[1]))
    edge = min(span.start for span in cross)
    margins = (
        _lengths(
            [
                (f"margin-{_SIDES[axis][0]}", 0 if is_even else gap),
                (f"margin-{_SIDES[cross_axis][0]}", 0 if alignment else span.start - edge),
            ]
        )
        for gap, span in zip([0.0, *gaps], cross, strict=True)
    )
    return Arrangement(tuple(facts), tuple(zip(order, margins, strict=True)))


def _are_apart(spans: Sequence[Span]) -> bool:
    ordered = sorted(spans, key=lambda span: span.start)
    return all(after.start >= before.end and after.start > before.start for before, after in pairwise(ordered))


def _alignment(spans: Sequence[Span], room: float) -> str:
    """Empty for the default, where they start together, and where they share no line."""
    if _same([span.start for span in spans]) or max(span.end for span in spans) > room + _TOLERANCE:
        return ""
    if _same([(span.start + span.end) / 2 for span in spans]):
        return "center"
    return "flex-end" if _same([span.end for span in spans]) else ""


def _insets(spans: Sequence[Span], room: float, is_aligned: bool) -> tuple[float, float]:
    """What is left at the end may be room to spare, unless it mirrors the start or the alignment rests on it."""
    start, end = min(span.start for span in spans), room - max(span.end for span in spans)
    return start, end if is_aligned or _same([start, end]) else 0


def _padding(across: tuple[float, float], down: tuple[float, float]) -> Iterator[tuple[str, float]]:
    if _same([*across, *down]):
        yield "padding", across[0]
        return
    for pair, both, sides in zip((across, down), ("x", "y"), _SIDES, strict=True):
        if _same(pair):
            yield f"padding-{both}", pair[0]
        else:
            yield from zip((f"padding-{side}" for side in sides), pair, strict=True)


def _lengths(lengths: Iterable[tuple[str, float]]) -> tuple[Fact, ...]:
    return tuple(pixels(name, length) for name, length in lengths if length > _TOLERANCE)


def _same(lengths: Sequence[float]) -> bool:
    return not lengths or max(lengths) - min(lengths) <= _TOLERANCE
