"""Beams, blasts and slashes, drawn to size in grays for a ramp. Each plays once."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.components.looks.builder import ART_TILE_PX
from rampfire.systems.assets.picture import Picture, Timing

BEAM_FRAMES, BEAM_HEIGHT_PX, KINK_PX = 7, 17, 7
SWELL_PX, TAPER_PX = 6, 26
BLAST_FRAMES, BILLOW_PX = 12, 5


def beam(length_px: int, unit: float, is_jagged: bool, seconds: float) -> Picture:
    """The animation of a beam, from left to right. A jagged one strikes anew in each frame, with a fainter twin.

    `unit` of its pixels stand for one of the built-in art's.
    """
    random, x, height = np.random.default_rng(length_px), np.arange(length_px) / unit, round(BEAM_HEIGHT_PX * unit) | 1
    y, kinks = (np.arange(height)[:, np.newaxis] - height // 2) / unit, int(length_px / unit) // KINK_PX + 3
    heat = np.zeros((BEAM_FRAMES, height, length_px))
    # It swells quickly from its source, and narrows slowly to a point.
    taper = np.minimum((x + 1) / SWELL_PX, (x[::-1] + 1) / (KINK_PX if is_jagged else TAPER_PX)).clip(0, 1) ** 0.7
    for frame, width in enumerate((1.9, 3.2, 2.8, 2.6, 2.1, 1.6, 1.0)):
        for thickness in (1, 0.42)[: 1 + is_jagged]:
            swings = random.uniform(-5, 5, kinks) * is_jagged * (np.arange(kinks) % (kinks - 1) > 0)
            middle = np.interp(x, np.linspace(0, length_px / unit, kinks), swings)
            bulge = 1 if is_jagged else 1.3 + 0.2 * np.sin(x / 2.5 - 2 * frame)
            strand = (1 - np.abs(y - middle) / (width * thickness * bulge * taper)) * (0.55 + 0.65 * thickness)
            heat[frame] = np.maximum(heat[frame], strand)
    return _once(_shaded(heat), seconds)


@lru_cache(32)
def slash(size_px: int, way_x: float, way_y: float, is_smooth: bool, seconds: float) -> Picture:
    """A crescent that bulges the way a blow goes, for a figure of this size. Its frames thin from its tail."""
    side = min(size_px + size_px // 2 * 2, 512)
    down, right = (np.indices((side, side)) - (side - 1) / 2) / min(size_px, 256)
    ahead, across = right * way_x - down * way_y + 0.5, (right * way_y + down * way_x) * (1 if way_x >= 0 else -1)
    reach, turn = np.hypot(ahead, across), np.arctan2(across, ahead) / 1.15
    tails = np.array([-1, -0.7, -0.1, 0.5])[:, np.newaxis, np.newaxis]
    heads = np.array([0.35, 1, 1, 1])[:, np.newaxis, np.newaxis]
    along = np.clip((turn - tails) / (heads - tails), 0, 1)
    thickness = 0.24 * np.sin(np.pi * along**1.7) * (1 - tails) / 2 + 0.05 * (along > 0) * (along < 1)
    inside = np.minimum(0.66 - reach, reach - 0.66 + thickness) * size_px
    frames = np.full((*inside.shape, 4), 255, np.uint8)
    # A dark edge, or it would be lost on the white flash of what it strikes.
    edge_px = max(size_px / 24, 1)
    frames[..., :3] = np.select([inside <= 0, reach > 0.66 - 0.6 * thickness], [45, 255], 190)[..., np.newaxis]
    frames[..., 3] = 255 * (thickness > 0.01) * ((inside / edge_px + 1).clip(0, 1) if is_smooth else inside > -edge_px)
    return _once(frames, seconds)


def blast(radius_tiles: float, tile_px: int, seconds: float, is_shown: NDArray[np.bool_]) -> Picture:
    """The animation of a fireball, cut down to the pixels that `is_shown`, which is a square mask with y up."""
    frames = _fireball(radius_tiles, tile_px, len(is_shown)).copy()
    frames[..., 3] *= is_shown[::-1]
    return _once(frames, seconds)


@lru_cache(4)
def _fireball(radius_tiles: float, tile_px: int, side: int) -> NDArray[np.uint8]:
    """A ball that swells and burns out from the middle."""
    outward = np.hypot(*(np.indices((side, side), np.float32) - (side - 1) / 2)) / ((radius_tiles + 0.5) * tile_px)
    billows = _lumps(side, BILLOW_PX * tile_px / ART_TILE_PX)
    if tile_px > ART_TILE_PX:
        billows = billows + 0.35 * _lumps(side, BILLOW_PX)

    time = np.linspace(0, 1, BLAST_FRAMES + 2, dtype=np.float32)[1:-1, np.newaxis, np.newaxis]
    front, hollow = 1.08 * (1 - (1 - time) ** 4), 1.75 * time - 0.62
    shell = np.minimum((front - (outward - 0.2 * billows)) * 3.5, (outward + 0.55 * billows - hollow) * 2.2)
    return _shaded(np.minimum(shell, 1) * (1.15 - 0.8 * time + 0.45 * billows))


def _lumps(side: int, lump_px: float) -> NDArray[np.floating]:
    """A square of smooth noise, from about -0.5 to 0.5."""
    lumps = np.random.default_rng(side).random((math.ceil(side / lump_px),) * 2, np.float32)
    return np.asarray(Image.fromarray(lumps - 0.5).resize((side, side), Image.Resampling.BICUBIC))


def _shaded(heat: NDArray[np.floating]) -> NDArray[np.uint8]:
    """Pixels for heats from 0 to 1, in six flat grays like the flames."""
    shades = np.array([(0, 0, 0, 0), *((gray, gray, gray, 255) for gray in range(85, 256, 34))], np.uint8)
    return np.asarray(shades.take(np.clip(heat * 6 + 0.8, 0, 6).astype(np.uint8), axis=0))


def _once(frames: NDArray[np.uint8], seconds: float) -> Picture:
    return Picture(frames, Timing.in_order([seconds / len(frames)] * len(frames), loops=False))
