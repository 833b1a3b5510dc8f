"""Lays the parts of a body over one another, so that every effect finds one figure."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.assets.clips import find_clip
from rampfire.systems.assets.picture import Box, Timing, check_size
from rampfire.systems.figures.reel import STILL, Reel
from rampfire.systems.ramps.motion import colored, period_of

MOST_STEPS = 1024
"""Parts whose loops take longer than this to come round together all start again sooner."""
RAMP_STEPS = 16
"""A part's moving ramp changes this many times in each of its turns."""

Cel = tuple[int, float]
"""A part's frame, and the seconds at which its ramp is read."""


class Layer(NamedTuple):
    """One image of a doll, its ramp, and its offset in pixels right and up."""

    reel: Reel
    ramp: ResolvedRamp | None
    offset: tuple[int, int] = (0, 0)


def dress(layers: Sequence[Layer], body: Layer) -> Reel:
    """The layers, from the back, as one reel in its final colors. It has the cell and the clips of `body`."""
    places = [_place(it, body.reel.cell) for it in layers]
    canvas = reduce(Box.union, places)
    looks: dict[tuple[Cel, ...], int] = {}

    def merged(name: str | None, lead: Timing) -> Timing:
        tracks = [_track(it.reel, name) for it in layers]
        steps = _steps(lead, tracks, [period_of(it.ramp) for it in layers], name is None)
        numbers = tuple(looks.setdefault(cels, len(looks)) for _, cels in steps[:-1])
        starts = [start for start, _ in steps]
        impact = None if lead.impact is None else int(np.searchsorted(starts, sum(lead.seconds[: lead.impact]) - 1e-6))
        loops = lead.loops or (name is None and starts[-1] != round(lead.total_seconds, 6)) or lead is STILL
        return Timing(numbers, tuple(b - a for a, b in pairwise(starts)), loops, lead.returns, impact)

    rest, clips = merged(None, body.reel.rest), {name: merged(name, it) for name, it in body.reel.clips.items()}
    check_size("a sprite with its parts", canvas.width, canvas.height, len(looks))
    frames = np.zeros((len(looks), canvas.height, canvas.width, 4), np.uint8)
    for cels, number in looks.items():
        image = Image.new("RGBA", (canvas.width, canvas.height))
        for layer, place, (frame, seconds) in zip(layers, places, cels, strict=True):
            part = Image.fromarray(colored(layer.reel.frames[frame], layer.ramp, seconds))
            image.alpha_composite(part, (place.left - canvas.left, place.top - canvas.top))
        frames[number] = np.asarray(image)
    return Reel(frames, body.reel.cell.moved(-canvas.left, -canvas.top), rest, clips)


def _place(layer: Layer, home: Box) -> Box:
    """Where a layer's frames lie among the body's, with the middle of its cell on that of the body's."""
    cell, (_, height, width, _) = layer.reel.cell, layer.reel.frames.shape
    left, top = home.left + (home.width - cell.width) // 2, home.top + (home.height - cell.height) // 2
    return Box(left - cell.left + layer.offset[0], top - cell.top - layer.offset[1], width, height)


def _track(reel: Reel, name: str | None) -> Timing:
    """What a layer plays during one of the body's clips."""
    return reel.clips[found] if name and (found := find_clip(name, reel.clips)) else reel.rest


def _steps(
    lead: Timing, tracks: Sequence[Timing], periods: Sequence[float], is_rest: bool
) -> list[tuple[float, tuple[Cel, ...]]]:
    """Each moment at which any layer changes, with what all of them show from then on. The last one is the end."""
    clocks = [it for it in tracks if len(set(it.frames)) > 1]
    clocks += [Timing((0,) * RAMP_STEPS, (it / RAMP_STEPS,) * RAMP_STEPS) for it in periods if it]
    end = lead.total_seconds
    if is_rest and clocks and (lead.loops or lead is STILL):
        # The first moment at which all the loops end together.
        lengths = [it.total_seconds or 1 for it in clocks]
        rate = sum(len(it.frames) / length for it, length in zip(clocks, lengths, strict=True))
        ends = max(lengths) * np.arange(1, max(MOST_STEPS / rate // max(lengths), 1) + 1)
        turns = ends[:, np.newaxis] / lengths
        end = float(ends[np.abs(turns - turns.round()).max(axis=1).round(6).argmin()])
    starts = {0.0}
    for clock in [lead, *clocks]:
        repeats = min(math.ceil(end / (clock.total_seconds or end or 1)), MOST_STEPS) if clock.loops else 1
        starts.update(np.cumsum(clock.seconds * repeats).round(6).tolist())
    moments = np.array([it for it in sorted(starts) if it < end - 1e-5] or [0.0])
    # A hair late, since each track rounds its own times.
    late = moments + 1e-4
    columns = [
        zip(track.frames_at(late)[0].tolist(), _ramp_times(late, period), strict=True)
        for track, period in zip(tracks, periods, strict=True)
    ]
    return [*zip(moments.tolist(), zip(*columns, strict=True), strict=True), (round(end, 6), ())]


def _ramp_times(moments: np.ndarray, period: float) -> list[float]:
    step = period / RAMP_STEPS
    return (moments // step % RAMP_STEPS * step).tolist() if period else [0.0] * len(moments)
