"""Beams and blasts, drawn to size in grays for a ramp. Each plays once."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.systems.images.picture import Picture, Timing

TILE_PX = 16
BEAM_FRAMES, BEAM_HEIGHT_PX, KINK_PX = 7, 17, 7
BLAST_FRAMES, BILLOW_PX = 12, 5


def beam(length_px: int, is_jagged: bool, seconds: float) -> Picture:
    """From left to right. A jagged one strikes anew in each frame, with a fainter twin."""
    random, x = np.random.default_rng(length_px), np.arange(length_px)
    y, kinks = np.arange(BEAM_HEIGHT_PX)[:, np.newaxis] - BEAM_HEIGHT_PX // 2, length_px // KINK_PX + 3
    heat = np.zeros((BEAM_FRAMES, BEAM_HEIGHT_PX, length_px))
    for frame, width in enumerate((1.9, 3.2, 2.8, 2.6, 2.1, 1.6, 1.0)):
        for thickness in (1, 0.42)[: 1 + is_jagged]:
            swings = random.uniform(-5, 5, kinks) * is_jagged * (np.arange(kinks) % (kinks - 1) > 0)
            middle = np.interp(x, np.linspace(0, length_px, kinks), swings)
            bulge = 1 if is_jagged else 1.3 + 0.2 * np.sin(x / 2.5 - 2 * frame)
            strand = (1 - np.abs(y - middle) / (width * thickness * bulge)) * (0.55 + 0.65 * thickness)
            heat[frame] = np.maximum(heat[frame], strand)
    return _picture(heat, seconds)


def blast(radius_tiles: float, seconds: float, seen: NDArray[np.bool_]) -> Picture:
    """A ball that swells and burns out from the middle. It keeps to the tiles that are `seen`, y up."""
    side = len(seen) * TILE_PX
    outward = np.hypot(*(np.indices((side, side)) - (side - 1) / 2)) / ((radius_tiles + 0.5) * TILE_PX)
    lumps = np.random.default_rng(side).random((math.ceil(side / BILLOW_PX),) * 2, np.float32)
    billows = np.asarray(Image.fromarray(lumps).resize((side, side), Image.Resampling.BICUBIC)) - 0.5

    time = (np.arange(BLAST_FRAMES)[:, np.newaxis, np.newaxis] + 1) / (BLAST_FRAMES + 1)
    front, hollow = 1.08 * (1 - (1 - time) ** 4), 1.75 * time - 0.62
    shell = np.minimum((front - outward + 0.2 * billows) * 3.5, (outward - hollow + 0.55 * billows) * 2.2)
    heat = np.minimum(shell, 1) * (1.15 - 0.8 * time + 0.45 * billows)
    return _picture(heat * np.kron(seen[::-1], np.ones((TILE_PX, TILE_PX))), seconds)


def _picture(heat: NDArray[np.float64], seconds: float) -> Picture:
    """In six flat shades, like the flames."""
    gray = np.clip(85 + np.floor(heat * 6) * 34, 0, 255).astype(np.uint8)
    frames = np.stack([gray, gray, gray, (heat > 0.04) * np.uint8(255)], axis=-1)
    return Picture(frames, Timing(tuple(range(len(heat))), (seconds / len(heat),) * len(heat), loops=False))
