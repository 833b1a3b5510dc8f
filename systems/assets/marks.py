"""Draws the stains that fights leave on the ground, each from a seed, as pixel art."""

import cmath
import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rampfire.systems.assets.picture import Box, Pixels

MARKS = {"splat": "blood", "scorch": "soot", "frost": "ice"}
"""Each, with the ramp that it has by default."""
SEEDS = 32


@lru_cache(256)
def draw_mark(name: str, radius_px: float, seed: int) -> Pixels:
    """One of the `MARKS`, in grays for a ramp, in a square that reaches a little past its radius."""
    random, side = np.random.default_rng(seed), 2 * math.ceil(1.3 * radius_px) + 2
    y, x = (np.indices((side, side), np.float32) - (side - 1) / 2) / max(radius_px, 1)
    outward, turn, grain = np.hypot(x, 1.2 * y), np.arctan2(y, x), random.random((side, side), np.float32)
    lobes = sum(random.uniform(0.05, 0.16) * np.sin(count * turn + random.uniform(0, 7)) for count in (2, 3, 5))
    if name == "splat":
        inside = 0.55 + lobes - outward
        for angle, far, size in random.uniform((0, 0.6, 0.07), (7, 1.15, 0.2), (7, 3)).tolist():
            inside = np.maximum(inside, size - np.hypot(x - far * math.cos(angle), y - 0.85 * far * math.sin(angle)))
        gray, alpha = np.where(inside * radius_px > 1.5, 100, 135), 0.88 * (inside > 0)
    elif name == "scorch":
        rays = 0.14 * np.sin(random.integers(8, 13) * turn + 9 * lobes)
        depth = 1 + 0.6 * lobes + rays - outward + 0.3 * (grain - 0.5)
        gray, alpha = 40 + 90 * (grain > 0.94), np.ceil(np.clip(depth * 1.7, 0, 1) * 4) / 4 * 0.85
    else:
        depth = 0.85 + lobes - outward + 0.3 * (grain - 0.5)
        needles = _needles(random, side, radius_px) & (depth > -0.25)
        gray, alpha = np.where(needles, 250, 190), np.where(needles, 0.6, np.ceil(np.clip(depth * 3, 0, 1) * 2) * 0.08)
    return _grays(gray, alpha)


def _needles(random: np.random.Generator, side: int, radius_px: float) -> NDArray[np.bool_]:
    """Crystals of frost: lines that grow out from the middle, and branch as they go."""
    image, middle, step = Image.new("1", (side, side)), (side - 1) / 2 * (1 + 1j), 2 + math.sqrt(radius_px)
    arms = round(4 + math.sqrt(radius_px))
    tips = [(middle, cmath.rect(1, math.tau * (it + random.random() / 2) / arms), radius_px) for it in range(arms)]
    while tips:
        at, way, left = tips.pop()
        end = at + way * min(step, left)
        ImageDraw.Draw(image).line(
            [(it.real, middle.imag + (it.imag - middle.imag) / 1.2) for it in (at, end)], 1, 1 + (left > 40)
        )
        if left > step:
            tips.append((end, way * cmath.rect(1, random.uniform(-0.15, 0.15)), left - step))
            twig = min(left, abs(end - middle)) * random.uniform(0.25, 0.5)
            tips += [(end, way * cmath.rect(1, it), twig) for it in (-0.9, 0.9) if random.random() < 0.7]
    return np.asarray(image)


def remains_of(pixels: Pixels, scale: tuple[float, float], seed: int) -> Pixels:
    """A figure's own pixels as a low, dark heap. `scale` leads from its pixels to the ground's."""
    box = Box.around(pixels[..., 3]) or Box(0, 0, 1, 1)
    width, height = max(round(box.width * scale[0]), 2), max(round(0.42 * box.height * scale[1]), 2)
    own = np.asarray(
        Image.fromarray(np.ascontiguousarray(box.cut(pixels))).resize((width, 2 * height), Image.Resampling.NEAREST)
    )
    random, colors = np.random.default_rng(seed), own[own[..., 3] > 127]
    if not len(colors):
        return own
    # Neighbors mostly share a color, as the pieces of a body would.
    heap = colors[random.integers(0, len(colors), (height, width // 2 + 1))].repeat(2, axis=1)[:, :width]
    y, x = np.indices((height, width))
    reach = np.hypot((x + 0.5) / width * 2 - 1, (y + 0.5) / height * 1.6 - 1) + 0.5 * (
        random.random((height, width)) - 0.5
    )
    heap[..., :3], heap[..., 3] = heap[..., :3] * 0.72, 255 * (reach < 0.95)
    return np.asarray(heap)


def _grays(gray: NDArray[Any], alpha: NDArray[Any]) -> Pixels:
    return np.dstack([gray, gray, gray, 255 * alpha]).astype(np.uint8)
