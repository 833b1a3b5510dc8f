"""Paints *edges*: the outlines, glows, flames, arcs and vines that are drawn from a figure's distance field.

A crowd shares the work, and the batch draws them as it does any image.
"""

import math
from collections.abc import Hashable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets import Picture
from rampfire.systems.assets.distance import Field, distance_field, margin_for
from rampfire.systems.plan import NO_RAMP, DrawPlan, Kind, Rows
from rampfire.systems.render.atlas import REGION, frame_corners, numbered_within
from rampfire.systems.render.painter import JOB, Painter

RADIUS_STEPS_PER_PX = 64
MOST_RADIUS_PX, MOST_OUTLINE_PX = 1024, 64
# A source packs (image, frame, ramp + 1). A key packs (source, kind, looped frames, log2 of margin, radius in steps).
_SOURCE_SHAPE, _KEY_SHAPE = (1 << 20, 1 << 17, 1 << 17), (1 << 24, 16, 256, 16, 1 << 17)


def edges_of(plan: DrawPlan, rows: Rows, pixels_per_unit: float) -> NDArray[np.float32]:
    """All that the paints of these items depend on, in a view of this zoom.

    It has a row each for their images, frames, ramps, kinds, looped frames and radii.
    """
    items = plan.items
    edges = np.array([items[name][rows] for name in ("image", "body_frame", "ramp", "kind", "looped", "radius")], "f4")
    if len(lines := np.flatnonzero((edges[3] == Kind.OUTLINE.value) & (edges[5] > 0))):
        pixels = plan.bodies["pixel"][items["body"][rows[lines]].astype(np.intp)]
        texels_per_px = np.maximum(np.ceil(0.999 / (np.maximum(pixels, 1e-6) * pixels_per_unit)), 1)
        least = items["size_px"][rows[lines], 0] * texels_per_px
        edges[5, lines] = np.minimum(np.maximum(edges[5, lines], least), MOST_OUTLINE_PX)
    return edges


class Edges:
    """Makes the paints of edges, and the distance fields that they need, for each frame as it first shows."""

    def __init__(self, plan: DrawPlan, painter: Painter) -> None:
        self._plan, self._painter = plan, painter
        self._fields: WeakKeyDictionary[Picture, dict[Hashable, tuple[Field, bytes]]] = WeakKeyDictionary()

    def paint(self, owner: Hashable, edges: NDArray[np.float32]) -> Rows:
        """The number of each edge's paint, for what `edges_of` gave.

        An owner's nth radius of a shape keeps its region whatever that radius becomes, so one that changes in every
        frame takes no more room than one that stays.
        """
        (image, frame, ramp, kind, looped), paints = edges[:5].astype(np.intp), self._painter.paints
        steps = np.ceil(np.minimum(edges[5], MOST_RADIUS_PX) * RADIUS_STEPS_PER_PX).astype(np.intp)
        margin = margin_for(steps / RADIUS_STEPS_PER_PX)
        _, source = np.unique(np.ravel_multi_index((image, frame, ramp + 1), _SOURCE_SHAPE), return_inverse=True)
        packed = np.ravel_multi_index((source, kind, looped, np.log2(margin).astype(np.intp), steps), _KEY_SHAPE)
        keys, first, places = np.unique(packed, return_index=True, return_inverse=True)
        _, starts, shape_of = np.unique(keys // _KEY_SHAPE[-1], return_index=True, return_inverse=True)

        shapes = [*map(tuple, np.array([image, frame, ramp, kind, looped, margin]).T[first[starts]].tolist())]
        fields, regions = zip(*(self._field_of(*it) for it in shapes), strict=True)
        nth = np.arange(len(keys)) - starts[shape_of]
        slots = [(owner, shapes[shape], it) for shape, it in zip(shape_of.tolist(), nth.tolist(), strict=True)]
        numbers, _ = paints.reserve(slots, np.frombuffer(b"".join(regions), REGION).take(shape_of))
        radius = steps[first] / RADIUS_STEPS_PER_PX
        if len(stale := np.flatnonzero(paints.regions["radius"][numbers] != radius)):
            used, which = np.unique(shape_of[stale], return_inverse=True)
            chosen = first[stale]
            self._fill(numbers[stale], radius[stale], kind[chosen], margin[chosen], [fields[it] for it in used], which)
        return numbers[places]

    def _field_of(self, image: int, frame: int, ramp: int, kind: int, looped: int, margin: int) -> tuple[Field, bytes]:
        """A shape's distance field, and the region, not yet placed, for what is drawn from it."""
        figure = self._plan.images.entries[image]
        known = self._fields.setdefault(figure, {})
        if (found := known.get(whole := (frame, ramp, kind, looped, margin))) is None:
            is_soft, is_boxed, shown = kind != Kind.OUTLINE, kind >= Kind.FLAMES, min(frame, len(figure.frames) - 1)
            if (shared := known.get(key := (shown, margin, is_soft, is_boxed, looped > 1))) is None:
                made = distance_field(figure, shown, margin, is_soft=is_soft, is_boxed=is_boxed, is_lively=looped > 1)
                shared = known[key] = made, b""
            field, region = shared[0], np.zeros(1, REGION)
            region["size"] = np.multiply(field.picture.frames.shape[2:0:-1], field.step // field.texel)
            region["frames"], region["columns"], region["radius"] = looped, math.ceil(math.sqrt(looped)), -1
            region["origin"], region["box"] = np.divide([field.origin, figure.figure_box[2:]], field.texel)
            region["texel"], region["ramp"], region["soft"] = field.texel, ramp, figure.is_smooth
            found = known[whole] = field, region.tobytes()
        return found

    def _fill(
        self, numbers: Rows, radius: NDArray[Any], kind: Rows, margin: Rows, fields: list[Field], which: Rows
    ) -> None:
        """Draw every frame of these paints, each from the field that `which` gives."""
        paints = self._painter.paints
        # A new array, so that it is uploaded again.
        regions = paints.regions = paints.regions.copy()
        regions["radius"][numbers] = radius
        regions["inset"][numbers] = np.floor((margin - np.ceil(radius)) / regions["texel"][numbers])
        counts = regions["frames"][numbers].astype(np.intp)
        edge, frame = np.arange(len(numbers)).repeat(counts), numbered_within(counts)
        jobs, targets = np.zeros(len(edge), JOB), regions.take(numbers[edge])
        sources = self._painter.uploaded([it.picture for it in fields]).take(which[edge])
        jobs["source"], jobs["target"] = sources["corner"], frame_corners(targets, frame)
        for name in ("size", "origin", "box", "ramp", "soft"):
            jobs[name] = targets[name]
        jobs["recolor"], jobs["kind"], jobs["radius"] = NO_RAMP, kind[edge], radius[edge] / targets["texel"]
        jobs["phase"] = np.where(counts[edge] > 1, frame / counts[edge], -1)
        jobs["coarseness"] = targets["size"][:, 0] / sources["size"][:, 0]
        for one in np.unique(kind).tolist():
            self._painter.run(jobs[kind[edge] == one], self._painter.edge_programs[one])
