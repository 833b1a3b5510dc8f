"""Makes the figure of a sprite, once for all the bodies that share it."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from rampfire.components import Part, Sprite
from rampfire.components.body import Anchor
from rampfire.components.clips import FrameChoice
from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.assets import Images, Picture
from rampfire.systems.assets.picture import Box, Pixels, Timing
from rampfire.systems.assets.sheets import Frames
from rampfire.systems.figures.dolls import Layer, dress
from rampfire.systems.figures.figure import Figure
from rampfire.systems.figures.measure import Shape, is_smooth, measure, resting_poses
from rampfire.systems.figures.puppet import liven
from rampfire.systems.figures.reel import Reel, reel_of, reel_of_picture
from rampfire.systems.ramps import Ramps


class Appearance(NamedTuple):
    """A figure, and how one body shows it."""

    figure: Figure
    ramp: ResolvedRamp | None = None
    """A figure with parts has none, since their ramps are in its pixels already."""
    chosen_clip: str | None = None
    """The clip that the host has chosen, which no cue then interrupts."""


class _Loaded(NamedTuple):
    """A `Part`, with its names looked up."""

    frames: Frames
    frame: FrameChoice
    ramp: ResolvedRamp | None
    offset: tuple[int, int] = (0, 0)
    is_behind: bool = False


class Figures:
    """Makes figures, and keeps each for as long as a body has it."""

    def __init__(self, images: Images, ramps: Ramps) -> None:
        self._images, self._ramps = images, ramps
        self._made: WeakValueDictionary[Hashable, Figure] = WeakValueDictionary()

    def of_sprite(self, sprite: Sprite, liveliness: float = 0) -> Appearance:
        """What a sprite's fields stand for."""
        frames = self._images.frames(sprite.image)
        ramp = self._ramps.first_of(sprite.ramp, self._images.own_ramp(sprite.image))
        # The figure of `Clips` holds them all, whichever is chosen.
        choice = None if frames.character and sprite.frame in frames.clips else sprite.frame
        parts = tuple(self._load(it, frames, choice) for it in sprite.parts)  # type: ignore[arg-type]
        recipe = _Loaded(frames, choice, ramp if parts else None), parts, sprite.box, sprite.anchor, liveliness
        figure = self._made.get(recipe) or self._made.setdefault(recipe, _sprite_figure(*recipe))
        return Appearance(figure, None if parts else ramp, None if choice == sprite.frame else str(sprite.frame))

    def of_picture(self, picture: Picture, poses: Sequence[Picture] = (), liveliness: float = 0) -> Figure:
        """The figure in a host's texture or a missile's image. `poses`, or else its own frames, tell its box."""
        key = picture, *poses, liveliness
        if (figure := self._made.get(key)) is None:
            reel = reel_of_picture(picture)
            shape = _shape(reel, [frame for it in poses or [picture] for frame in it.frames], None)
            # arcade's smooth filter depends on a texture's whole size, so it keeps its clear border.
            figure = self._made[key] = _finish(reel, shape, "center", liveliness, picture.source, trims=False)
        return figure

    def _load(self, part: Part, body: Frames, choice: FrameChoice) -> _Loaded:
        frames = self._images.frames(part.image)
        is_matched = choice in frames.clips if choice in body.clips else frames.pixels.keys() == body.pixels.keys()
        frame = choice if part.frame is None and is_matched else part.frame
        ramp = self._ramps.first_of(part.ramp, self._images.own_ramp(part.image))
        return _Loaded(frames, frame, ramp, part.offset, part.behind)


def _sprite_figure(body: _Loaded, parts: Sequence[_Loaded], box: Any, anchor: Anchor, liveliness: float) -> Figure:
    reel, frames = reel_of(body.frames, body.frame), body.frames
    if parts:
        own = Layer(reel, body.ramp)
        layers = [(it.is_behind, Layer(reel_of(it.frames, it.frame), it.ramp, it.offset)) for it in parts]
        behind, before = ([it for is_behind, it in layers if is_behind == side] for side in (True, False))
        reel = dress([*behind, own, *before], own)
        poses = [reel.frames[it] for it in reel.rest.frames]
    else:
        poses = resting_poses(frames, frames.resolve(body.frame))
    shape = _shape(reel, poses, box and Box(*box).moved(*reel.cell[:2]))
    figure = _finish(reel, shape, anchor, liveliness, frames, trims=True)
    return replace(figure, faces=frames.character.faces) if frames.character else figure


def _shape(reel: Reel, poses: Sequence[Pixels], box: Box | None) -> Shape:
    """A sprite with nothing to see has its whole cell for a box."""
    shape = measure(poses, box) or measure(poses, reel.cell)
    assert shape
    return shape


def _finish(reel: Reel, shape: Shape, anchor: Anchor, liveliness: float, source: Any, *, trims: bool) -> Figure:
    box, cell, before = shape.box, reel.cell, reel
    if anchor == "feet":
        # On an edge between pixels, as the middle of a tile is. Feet that are nearly central count as central.
        is_central = abs(shape.feet - box.left - box.width / 2) <= max(box.width / 16, 1)
        x, y = float(math.floor((box.left + box.width / 2 if is_central else shape.feet) + 0.5)), float(box.bottom)
    else:
        across, down = (cell.width / 2, cell.height / 2) if isinstance(anchor, str) else anchor
        x, y = cell.left + across, cell.top + down
    middle_x, middle_y = box.left + box.width / 2, box.top + box.height / 2
    smooth = is_smooth(reel.frames[reel.rest.frames[0]], box)
    if liveliness:
        reel = liven(reel, box, liveliness)
        box = box.moved(reel.cell.left - cell.left, reel.cell.top - cell.top)
    frames = reel.frames
    if trims or liveliness:
        drawn = Box.around(frames[..., 3].max(axis=0))
        kept = drawn.union(box) if drawn else box
        frames, box = np.ascontiguousarray(kept.cut(frames)), box.moved(-kept.left, -kept.top)
    rest: Timing | None = reel.rest if len(frames) > 1 or reel.clips else None
    return Figure(
        Picture(frames, rest, source, box, smooth), reel.clips, None, (middle_x - x, y - middle_y), anchor == "feet",
        (shape.head - middle_x) / box.width, (shape.feet - middle_x) / box.width, reel.rest is not before.rest,
    )  # fmt: skip
