"""GIMP gradients (`.ggr`): segments, each with two colors, a midpoint, a curve and a way round the hues."""

import colorsys
import math
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL.GimpGradientFile import curved, linear, sphere_decreasing, sphere_increasing

from rampfire.components import Ramp, RampfireError
from rampfire.components.ramp import LEVELS
from rampfire.systems.ramps.lines import Line, read_lines

RGB, HUE_RISING, HUE_FALLING = range(3)
# Files hold six decimals, so places that should meet may be this far apart.
_SLACK = 1e-4


def _sine(middle: float, along: float) -> float:
    return (1 - math.cos(math.pi * linear(middle, along))) / 2


def _step(middle: float, along: float) -> float:
    return float(along >= middle)


CURVES = (linear, curved, _sine, sphere_increasing, sphere_decreasing, _step)
"""By their numbers in the file. Each takes the midpoint and a place, both from 0 to 1 along the segment."""


class _Segment(NamedTuple):
    """One stretch of a gradient. Its places, and the channels of its two RGBA colors, run from 0 to 1."""

    left: float
    middle: float
    right: float
    start: Sequence[float]
    end: Sequence[float]
    curve: int
    coloring: int


def read_gimp_gradient(path: Path) -> Ramp:
    """Read a `.ggr` file, and sample it at each of a ramp's levels."""
    lines = read_lines(path, comment="#", header="GIMP Gradient")
    if lines and lines[0].text.lower().startswith("name:"):
        lines = lines[1:]
    if len(lines) < 2:
        raise RampfireError(f"{path} ends before its first segment")
    count, *entries = lines
    if count.whole_numbers(1, 10**9, "the count of segments") != [len(entries)]:
        raise count.error(f"{len(entries)}, the count of the segments below")

    segments: list[_Segment] = []
    for line in entries:
        segments.append(_segment(line, segments[-1].right if segments else 0))
    if segments[-1].right < 1 - _SLACK:
        raise entries[-1].error("the last segment to end at 1")

    rights = [segment.right for segment in segments[:-1]]
    places = (level / (LEVELS - 1) for level in range(LEVELS))
    colors = (_color(segments[bisect_left(rights, place)], place) for place in places)
    return Ramp.from_table([[math.floor(channel * 255 + 0.5) for channel in color] for color in colors])


def _segment(line: Line, expected_left: float) -> _Segment:
    """Parse one segment. Two more numbers may tie its ends to GIMP's current colors; the stored colors stand in."""
    try:
        numbers = [float(word) for word in line.text.split()]
    except ValueError:
        raise line.error("numbers, with a point for decimals") from None
    if len(numbers) not in (13, 15) or not all(map(math.isfinite, numbers)):
        raise line.error("a segment of 13 or 15 numbers")
    left, middle, right = numbers[:3]
    if abs(left - expected_left) > _SLACK or not left - _SLACK <= middle <= right + _SLACK <= 1 + 2 * _SLACK:
        raise line.error(f"a left, a middle and a right that rise from {expected_left:g} to at most 1")
    if numbers[11] not in range(len(CURVES)) or numbers[12] not in range(3):
        raise line.error("a blend from 0 to 5 and a coloring from 0 to 2")
    # GIMP can store colors outside of sRGB.
    colors = [min(max(channel, 0), 1) for channel in numbers[3:11]]
    return _Segment(left, middle, right, colors[:4], colors[4:], int(numbers[11]), int(numbers[12]))


def _color(segment: _Segment, place: float) -> list[float]:
    share = _share(segment, place)
    mixed = [start + (end - start) * share for start, end in zip(segment.start, segment.end, strict=True)]
    if segment.coloring == RGB:
        return mixed
    start, end = colorsys.rgb_to_hsv(*segment.start[:3]), colorsys.rgb_to_hsv(*segment.end[:3])
    # Between equal hues it goes all the way round.
    way = 1 if segment.coloring == HUE_RISING else -1
    hue = start[0] + way * ((way * (end[0] - start[0])) % 1 or 1) * share
    saturation, value = (start[part] + (end[part] - start[part]) * share for part in (1, 2))
    return [*colorsys.hsv_to_rgb(hue % 1, saturation, value), mixed[3]]


def _share(segment: _Segment, place: float) -> float:
    """How far from the segment's first color to its second."""
    length = segment.right - segment.left
    along, middle = ((it - segment.left) / length if length > 1e-9 else 0.5 for it in (place, segment.middle))
    return CURVES[segment.curve](min(max(middle, 1e-9), 1 - 1e-9), min(max(along, 0), 1))
