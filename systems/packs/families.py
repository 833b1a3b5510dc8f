"""Sorts the images of one folder into families: recolors of one drawing."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from rampfire.components.ramp import LEVELS
from rampfire.systems.assets.picture import Pixels, luma
from rampfire.systems.packs.indexing import combinations
from rampfire.systems.ramps import extract_ramp
from rampfire.systems.ramps.extract import CLOSE_MEAN

Family = dict[str, Pixels]
PATTERN_PIXELS, CANDIDATES, FEW_IMAGES = 1024, 3, 9


def find_families(images: Mapping[str, Pixels]) -> list[Family]:
    """Group images, given by name, into families. An image that is a recolor of no other is a family by itself."""
    by_silhouette: dict[tuple[object, ...], Family] = {}
    for name, pixels in images.items():
        by_silhouette.setdefault((pixels.shape, np.packbits(pixels[..., 3] > 0).tobytes()), {})[name] = pixels
    return [family for alike in by_silhouette.values() for family in _by_drawing(alike)]


def _by_drawing(alike: Family) -> list[Family]:
    """Split images of one silhouette by drawing. All opaque tiles of a size share one, and one gray would blur them."""
    # Any small images fit in 256 combinations, so a crowd of them must also share a drawing: far fewer than its pixels.
    visible = np.count_nonzero(next(iter(alike.values()))[..., 3])
    if combinations(list(alike.values())) <= (LEVELS if len(alike) <= FEW_IMAGES else min(LEVELS, visible * 0.75)):
        return [alike]
    # The image with the most colors leads its family, since it can explain the others and they cannot explain it.
    names = sorted(alike, key=lambda name: -len(np.unique(np.ascontiguousarray(alike[name]).view(np.uint32))))
    shades, edges = np.stack([_patterns(alike[name]) for name in names], axis=1)
    likeness = np.maximum(np.abs(shades @ shades.T), edges @ edges.T)
    families: dict[int, Family] = {}
    for index, name in enumerate(names):
        leaders = np.fromiter(families, np.intp)
        nearest = leaders[np.argsort(-likeness[index, leaders], kind="stable")[:CANDIDATES]].tolist()
        leader = next((it for it in nearest if _is_recolor(alike[name], alike[names[it]])), index)
        families.setdefault(leader, {})[name] = alike[name]
    return sorted((dict(sorted(family.items())) for family in families.values()), key=min)


def _patterns(pixels: Pixels) -> NDArray[np.float32]:
    """Two unit vectors: light and shade, and where the color changes. A recolor keeps at least one of them.

    They find likely families cheaply, so that few pairs need a real fit.
    """
    visible = pixels[pixels[..., 3] > 0]
    places = np.random.default_rng(0).integers(len(visible), size=PATTERN_PIXELS)
    patterns = np.array([luma(visible[places]), (visible[places] != visible[places - 1]).any(axis=1)], np.float32)
    patterns -= patterns.mean(axis=1, keepdims=True)
    return np.asarray(patterns / np.maximum(np.linalg.norm(patterns, axis=1, keepdims=True), 1))


def _is_recolor(pixels: Pixels, leader: Pixels) -> bool:
    """Is an image a recolor of a family's leader?

    It is if it splits few of the leader's colors, or if a ramp gives it closely, and far better than one flat color.
    """
    if combinations([leader, pixels]) <= min(LEVELS, 1.25 * combinations([leader])):
        return True
    visible = pixels[pixels[..., 3] > 0, :3]
    flat_error = np.abs(visible - visible.mean(axis=0, dtype=np.float32)).mean()
    return bool(extract_ramp(leader, pixels).mean_error <= min(CLOSE_MEAN, flat_error / 4))
