"""Where each part of a sum's number line is drawn, in the units of its picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.games.protocol import Json
from referee.i18n.messages import Text, _, signed

_START, _LENGTH, _AXIS = 20, 280, 50
_HEIGHTS = (10, 23, 36)  # of an arc, a line of text apart
_LENGTH_PER_HEIGHT = 70  # a longer jump looks better with a higher arc
_LABEL_WIDTH = 30
_TICKS_APART = 7


@dataclass(frozen=True, slots=True)
class Arc:
    """One card's jump."""

    path: str
    backwards: bool
    cancelled: bool


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class NumberLine:
    """A label that would overlap another is left out."""

    zero: int
    goal: int
    end: int
    arcs: Sequence[Arc]
    jump_labels: Sequence[Label]
    labels_zero: bool
    labels_end: bool
    stops: Text
    ticks: Sequence[int]  # one for each whole number, unless they would be too close to count


def number_line(working: Json) -> NumberLine:
    scale: float = _LENGTH / max(working["high"] - working["low"], 1)
    zero: int = round(_START - working["low"] * scale)

    def x_of(number: int) -> int:
        return round(zero + number * scale)

    arcs: list[Arc] = []
    labels: list[Label] = []
    for jump in working["jumps"]:
        start, stop = x_of(jump["from"]), x_of(jump["to"])
        middle = (start + stop) // 2
        usual = _HEIGHTS[min(abs(stop - start) // _LENGTH_PER_HEIGHT, len(_HEIGHTS) - 1)]
        free = [height for height in _HEIGHTS if _has_room(middle, height, labels)]
        height = min(free, key=lambda height: abs(height - usual), default=usual)
        if free:
            size = jump["to"] - jump["from"]
            labels.append(Label(f"+{size}" if size > 0 else signed(size), middle, _above(height)))
        # A quadratic curve rises half as high as its control point. An arrowhead follows it.
        path = f"M{start} {_AXIS}Q{middle} {_AXIS - 2 * height} {stop} {_AXIS}m-3 -7l3 7 4-6"
        arcs.append(Arc(path, stop < start, jump["cancelled"]))
    goal, end = x_of(working["target"]), x_of(working["sum"])
    return NumberLine(
        zero,
        goal,
        end,
        arcs,
        labels,
        labels_zero=min(abs(zero - goal), abs(zero - end)) >= _LABEL_WIDTH,
        labels_end=abs(end - goal) >= _LABEL_WIDTH,
        stops=_stops([signed(jump["to"]) for jump in working["jumps"]]),
        ticks=[*map(x_of, range(working["low"], working["high"] + 1))]
        if scale >= _TICKS_APART
        else (),
    )


def _above(height: int) -> int:
    """The baseline of the label on an arc of this height."""
    return _AXIS - height - 3


def _has_room(x: int, height: int, labels: Sequence[Label]) -> bool:
    return all(label.y != _above(height) or abs(label.x - x) >= _LABEL_WIDTH for label in labels)


def _stops(numbers: Sequence[str]) -> Text:
    """9, to 5, to 7"""
    stops: Text = numbers[0]
    for number in numbers[1:]:
        stops = _("%(stops)s, to %(number)s", stops=stops, number=number)
    return stops
