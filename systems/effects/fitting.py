"""Finds or makes the images of looks, at the size and in the style of the figure that wears them."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.looks.builder import Fit, Pair
from rampfire.components.ramp import RampSource, ResolvedRamp
from rampfire.systems.assets import Images, Picture
from rampfire.systems.assets.drawings import DRAWINGS, draw
from rampfire.systems.assets.picture import DEFAULT_FPS, Box, Pixels, Timing
from rampfire.systems.ramps import Ramps

Sizes = tuple[tuple[int, int], ...]
MOST_DRAWN_PX = 512
"""A larger drawing is stretched from one of this size."""
MOST_SOLID_ROWS = 3
KEPT_DRAWINGS = 16
"""The latest stay though nothing shows them, since a status or a splash soon comes again."""
MOST_SIZES = 8
"""A particle that grows or shrinks is drawn at up to this many."""


class LookImage(NamedTuple):
    """A look's picture, its ramp, and how it is sized."""

    picture: Picture
    ramp: ResolvedRamp | None
    fit: Fit


class LookImages:
    """Loads the images of looks. A crowd that is built in one update looks each of them up once."""

    def __init__(self, images: Images, ramps: Ramps) -> None:
        self._images, self._ramps = images, ramps
        self._found: dict[Any, LookImage] = {}
        self.forget = self._found.clear

    def get(self, request: tuple[Any, ...]) -> LookImage:
        """The image for the arguments of `Builder.image`, followed by whether the figure is smooth."""
        return self._found.get(request) or self._found.setdefault(request, self._load(*request))

    def silhouette(self, figure: Picture, size: Pair) -> Picture:
        """A figure's shape in white, resized about the middle of its box and still made of its own pixels."""
        return self._images.cached(("silhouette", figure, size), lambda: _silhouette(figure, size))

    def _load(
        self, source: ImageSource, frame: FrameChoice, ramp: RampSource | None, fps: float | None, most_fps: float,
        sizes: Sizes, is_smooth: bool,
    ) -> LookImage:  # fmt: skip
        images = self._images
        resolved = self._ramps.first_of(ramp, images.own_ramp(source))
        is_speck = source == "solid" and len(sizes) == 2
        if sizes and (is_speck or source in DRAWINGS) and images.is_built_in(source):
            images.frames(source).resolve(frame)
            shrink = min(MOST_DRAWN_PX / max(max(map(max, sizes)), 1), 1)
            sizes = tuple((round(width * shrink), round(height * shrink)) for width, height in sizes)
            recipe = str(source), frame, min(DEFAULT_FPS if fps is None else fps, most_fps), sizes, is_smooth
            fit = Fit.ON_GRID if shrink == 1 else Fit.STRETCHED
            return LookImage(images.cached(recipe, lambda: _drawing(*recipe)), resolved, fit)
        finer, finer_from = images.finer_drawing(source)
        chosen = finer if sizes and sizes[0][0] > finer_from else source
        picture = images.get(chosen, frame, fps)
        if picture.timing and min(picture.timing.seconds) * most_fps < 1:
            picture = images.get(chosen, frame, most_fps)
        return LookImage(picture, resolved, Fit.STRETCHED)


@lru_cache(KEPT_DRAWINGS)
def _drawing(name: str, frame: FrameChoice, fps: float, sizes: Sizes, is_smooth: bool) -> Picture:
    """A built-in drawing's frames. For a particle they are its whole life, each at the size that it has by then."""

    def frames_at(width: int, height: int) -> Pixels:
        frames = _speck(width, is_smooth) if name == "solid" else draw(name, width, height, is_smooth).frames
        return frames[: 1 if frame is None or not fps else None] if not isinstance(frame, int) else frames[[frame]]

    frames = frames_at(*(max(it, 1) for it in sizes[0]))
    if sizes[0] != sizes[-1]:
        (first, _), (last, _) = sizes
        ages = (np.arange(count := max(min(abs(last - first) * 2, MOST_SIZES), len(frames))) + 0.5) / count
        sides = np.maximum(np.rint(first + (last - first) * ages), 1).astype(int).tolist()
        drawn = {side: frames_at(side, side) for side in set(sides)}
        life = [drawn[side][int(age * len(frames))] for side, age in zip(sides, ages, strict=True)]
        height, width = (max(it.shape[axis] for it in life) for axis in (0, 1))
        canvases = (Box((it.shape[1] - width) // 2, (len(it) - height) // 2, width, height) for it in life)
        frames = np.stack([canvas.cut(it) for canvas, it in zip(canvases, life, strict=True)])
    return Picture(frames, Timing.in_order([1 / fps] * len(frames)) if len(frames) > 1 else None)


def _speck(side: int, is_smooth: bool) -> Pixels:
    """A white dot. In pixel art it is a square until it is large enough to be round."""
    inside = side / 2 - np.hypot(*(np.indices((side, side)) - (side - 1) / 2))
    frames = np.full((1, side, side, 4), 255, np.uint8)
    frames[..., 3] = 255 * (np.clip(inside + 0.5, 0, 1) if is_smooth else (inside > 0.1) | (side < 3))
    return frames


def _silhouette(figure: Picture, size: Pair) -> Picture:
    box, alpha = figure.figure_box, figure.frames[..., 3]
    width = max(box.width + 2 * round((min(size[0], 8) - 1) * box.width / 2), 1)
    height = max(round(min(size[1], 8) * box.height), 1)
    # What sticks out of the box, such as a swung sword, gets whole pixels of its own on that side.
    drawn = (Box.around(alpha.max(axis=0)) or box).union(box)
    zoom_x, zoom_y = width / box.width, height / box.height
    beyond = (box.left - drawn.left, box.top - drawn.top, drawn.right - box.right, drawn.bottom - box.bottom)
    left, top, right, bottom = np.ceil(np.multiply(beyond, (zoom_x, zoom_y) * 2)).astype(int).tolist()
    x, y, across, down = box.left - left / zoom_x, box.top - top / zoom_y, left + width + right, top + height + bottom
    extent = (x, y, x + across / zoom_x, y + down / zoom_y)
    resample = Image.Resampling.BILINEAR if figure.is_smooth else Image.Resampling.NEAREST
    frames = np.full((len(alpha), down, across, 4), 255, np.uint8)
    for number, shape in enumerate(alpha):
        frames[number, ..., 3] = Image.fromarray(shape).transform(
            (across, down), Image.Transform.EXTENT, extent, resample
        )
    if height <= MOST_SOLID_ROWS and not figure.is_smooth:
        # So few rows of legs and gaps would be only specks.
        shapes = frames[..., 3]
        shapes[:] = np.minimum(np.maximum.accumulate(shapes, 2), np.maximum.accumulate(shapes[..., ::-1], 2)[..., ::-1])
    return Picture(frames, box=Box(left, top, width, height))
