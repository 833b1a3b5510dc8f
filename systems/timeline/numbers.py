"""Floats numbers and words over their targets: merged where they land together, and clear of faces and each other."""

import math
from functools import lru_cache
from itertools import product
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import cues
from rampfire.components.color import to_unit
from rampfire.systems.assets import Picture, lettering
from rampfire.systems.assets.sheets import Frames
from rampfire.systems.figures import Figure
from rampfire.systems.plan import Group
from rampfire.systems.scene import Scene
from rampfire.systems.timeline.player import MICROSECONDS, tile_of
from rampfire.systems.timeline.props import PropPlayer

NUMBER_SECONDS, MERGES_SECONDS = 0.7, 0.3
GAP_PX = 2
"""To each side, so that a 2 beside a 2 is not read as 22."""
RISE_PX = 3
"""In its own pixels. It rises no farther, so that the place which was found for it stays clear."""
FACE = np.array([-0.27, 0.06, 0.27, 0.37])
"""A face's left, bottom, right and top, from the middle of its figure's box and in sizes of that."""
MOST_AVOIDED = 48
"""Past this many numbers in one spot there is no clear place left to look for."""

# The places that it tries, in thirds of its own height from just under its target's face.
_PLACES = np.array(list(product(range(-8, 9, 2), range(-5, 19))))

Boxes = NDArray[np.float64]
"""Rows of left, bottom, right and top, in world pixels."""


def text_of(value: Any) -> str:
    """A number as a player would write it, or any other text as it is.

    >>> [text_of(it) for it in (12.0, 10 / 3, 2.25, 0.004, "miss")]
    ['12', '3.3', '2.25', '0.004', 'miss']
    """
    if type(value) in (int, str) or not isinstance(value, Real) or not math.isfinite(value):
        return str(value)
    number = float(value)
    rounded = number if round(number, 2) == round(number, 9) else round(number, 1) or float(f"{number:.1g}")
    return f"{round(rounded, 9):.10g}"


@lru_cache(256)
def _lettered(text: str, font: Frames | None) -> Figure:
    """A text as a figure, less any rows that it leaves blank, so that it takes no more room than it must."""
    frames = lettering.picture_of(text, font).frames
    rows = np.flatnonzero(frames[0, ..., 3].any(axis=1))
    return Figure(Picture(frames[:, rows[0] : rows[-1] + 1] if len(rows) else frames))


class NumberPlayer(PropPlayer[cues.Number], plays=cues.Number):
    """Floats a number over its place."""

    is_awaited = False
    box: tuple[float, ...] = ()
    """The room that it takes, once it has been given some."""

    def read_cue(self, cue: cues.Number) -> None:
        """Load its font."""
        self.subject, self.value = cue.at, cue.text
        self._font = cue.font and self.context.scene.images.frames(cue.font)

    def on_handed_in(self) -> None:
        """Note its turn. Those of different turns are never merged."""
        self._turn = self.context.scene.plan.updates

    def prepare(self) -> float:
        """Every number is as long."""
        return NUMBER_SECONDS

    def begin(self) -> None:
        """Join the others of this moment. One of the same kind that has just landed on its target is added to it."""
        if not self.is_shown:
            return
        cue, context, participant = self.cue, self.context, self.participants.get(self.subject)
        numbers: Numbers = context.shared(Numbers)
        target = participant.entity if participant else tile_of(self.aim)
        self._key = target, self._turn, cue.color, cue.kind, cue.font, type(self.value) is str and self.value
        other = numbers.latest.get(self._key)
        if other and self.start - other.start <= context.comfort.seconds(MERGES_SECONDS) * MICROSECONDS:
            self.value = self.value if type(self.value) is str else self.value + other.value  # type: ignore[operator]
            other.finish()
        numbers.latest[self._key], numbers.new[self] = self, None
        context.at_moments_end[numbers.lay_out] = None
        self._middle = self.box_at(self.subject)

    def usual_box(self) -> tuple[float, float, float, float]:
        """Where it would be with nothing in its way: just over its target's head."""
        self._figure, (x, y, half_height) = _lettered(text_of(self.value), self._font), self._middle
        (width, height), (tile_width, tile_height) = self._figure.size, self.context.scene.tile_size
        pixel = self.pixel = 1 if self._font else self.context.scene.art_pixel
        left = round((self.aim[0] + 0.5 + x) * tile_width / pixel - width / 2) * pixel
        middle, tall = (self.aim[1] + 0.5 + y) * tile_height, 2 * half_height * tile_height
        bottom, self.chin = math.ceil((middle + 0.42 * tall) / pixel) * pixel, middle + FACE[1] * tall
        return left - GAP_PX * pixel, bottom, left + (width + GAP_PX) * pixel, bottom + (height + RISE_PX) * pixel

    def show_in(self, box: tuple[float, ...]) -> None:
        """Add its prop, in the room that it has been given."""
        (left, bottom, right, top), (width, height), pixel = box, self.context.scene.tile_size, self.pixel
        self.box, self._rise = box, (top - bottom - self._figure.size[1] * pixel) / height
        self._offset = (left + right) / 2 / width - 0.5 - self.aim[0], (bottom + top) / 2 / height - 0.5 - self.aim[1]
        color = to_unit(self.cue.color or cues.NUMBER_COLORS[self.cue.kind])
        self.add_prop(
            self.aim, self._figure, span=self.aim_span, pixel=(1, 1) if self._font else None, tint=color, layer=1
        )

    def pose(self, progress: float) -> None:
        """Raise the text, and fade it toward its end."""
        if self.prop:
            (x, y), left = self._offset, self.context.comfort.swing((1 - progress) ** 4)
            self.context.poses.set(self.prop, *self.aim, x, y + self._rise * (0.5 - left), min(4 * (1 - progress), 1))

    def finish(self) -> None:
        """Take the text away, and give up its room."""
        super().finish()
        if self.is_shown and self.moments_passed:
            numbers: Numbers = self.context.shared(Numbers)
            numbers.new.pop(self, None)
            numbers.shown.pop(self, None)
            if numbers.latest.get(self._key) is self:
                del numbers.latest[self._key]
        self.prop, self.is_shown = None, False


class Numbers:
    """All the numbers of one timeline. Those that begin at one moment are given their places together."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.new: dict[NumberPlayer, None] = {}
        self.shown: dict[NumberPlayer, None] = {}
        self.latest: dict[Any, NumberPlayer] = {}
        """By target and kind."""

    def lay_out(self) -> None:
        """Give each new number the nearest place where it covers no other and no face."""
        new, self.new = list(self.new), {}
        if not new:
            return
        boxes = np.array([it.usual_box() for it in new])
        taken = np.vstack([np.reshape([it.box for it in self.shown], (-1, 4)), boxes])
        faces, first = self._faces_near(boxes), len(self.shown)
        is_crowded = _collide(boxes, faces, -1) | _collide(boxes, taken, first)
        for place in range(len(new)) if is_crowded.any() else ():
            if is_crowded[place]:
                boxes[place] = taken[first + place] = _clearest(new[place], boxes[place], taken[: first + place], faces)
                # It may have taken the usual place of a later one.
                is_crowded |= _overlaps(boxes[place : place + 1], boxes)[0]
        for player, box in zip(new, boxes.tolist(), strict=True):
            player.show_in(box)
            self.shown[player] = None

    def _faces_near(self, boxes: Boxes) -> Boxes:
        """The faces of the creatures in sight near some boxes, where the world has them, since they are going there."""
        bodies, ground = self._scene.plan.bodies, self._scene.ground
        rows = np.flatnonzero(
            bodies.live & bodies["visible"] & ~bodies["remembered"] & (bodies["group"] != Group.PROPS.value)
        )
        places, scales = np.column_stack([bodies["x"][rows], bodies["y"][rows]]), np.abs(bodies["scale"][rows])
        if ground.fog:
            x, y = np.floor(places / ground.tile_size).astype(np.intp).T
            is_seen = ground.fog.visible[y.clip(0, ground.shape[0] - 1), x.clip(0, ground.shape[1] - 1)]
            rows, places, scales = rows[is_seen], places[is_seen], scales[is_seen]
        places[:, 1] += bodies["middle_px"][rows, 1] * scales[:, 1] - bodies["drop"][rows]
        faces = np.tile(places, 2) + np.tile(bodies["box_px"][rows] * scales, 2) * FACE
        reach = 8 * (boxes[:, 2:] - boxes[:, :2]).max(axis=0)
        around = np.hstack([boxes[:, :2].min(axis=0) - reach, boxes[:, 2:].max(axis=0) + reach])
        return np.asarray(faces[_overlaps(around[np.newaxis], faces)[0]])


def _overlaps(boxes: Boxes, others: Boxes) -> NDArray[np.bool_]:
    """For each of some boxes, whether it overlaps each of the others."""
    (left, bottom, right, top), (lefts, bottoms, rights, tops) = boxes.T[..., np.newaxis], others.T.copy()
    return np.asarray((left < rights) & (lefts < right) & (bottom < tops) & (bottoms < top))


def _collide(boxes: Boxes, others: Boxes, first: int) -> NDArray[np.bool_]:
    """Whether each box overlaps any other. With a `first`, they are among those from there on, and look only back."""
    found = []
    for start in range(0, len(boxes), 256):
        overlaps = _overlaps(boxes[start : start + 256], others)
        found.append((overlaps if first < 0 else np.tril(overlaps, first + start - 1)).any(axis=1))
    return np.concatenate(found)


def _clearest(number: NumberPlayer, usual: Boxes, numbers: Boxes, faces: Boxes) -> Boxes:
    """The place nearest to its target at which a number covers nothing, or else the one at which it covers least.

    It has no room to rise there, and so just fits between two rows of faces.
    """
    pixel = number.pixel
    height, top = usual[3] - usual[1] - RISE_PX * pixel, math.floor(number.chin / pixel) * pixel
    moves = _PLACES * (math.ceil(height / 3 / pixel) * pixel)
    tried = np.array([usual[0], top - height, usual[2], top]) + np.tile(moves, 2)
    around = np.hstack([tried[0, :2], tried[-1, 2:]])[np.newaxis]
    numbers, faces = numbers[_overlaps(around, numbers)[0]][-MOST_AVOIDED:], faces[_overlaps(around, faces)[0]]
    # From about its target's face, so that over the head is as near as on the chest.
    distances = np.hypot(1.3 * moves[:, 0], moves[:, 1] - 0.9 * height) / (32 * height)
    costs = 4 * _overlaps(numbers, tried).sum(axis=0) + _overlaps(faces, tried).sum(axis=0) + distances
    return np.asarray(tried[costs.argmin()])
