"""Sorts the images of one folder into families: recolors of one drawing."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.images.picture import Pixels, luma
from rampfire.systems.packs.indexing import is_exact
from rampfire.systems.ramps import extract_ramp

Family = dict[str, Pixels]
PATTERN_PIXELS, CANDIDATES = 1024, 3


def find_families(images: Mapping[str, Pixels]) -> list[Family]:
    by_silhouette: dict[tuple[object, ...], Family] = {}
    for name, pixels in images.items():
        by_silhouette.setdefault((pixels.shape, np.packbits(pixels[..., 3] > 0).tobytes()), {})[name] = pixels
    return [family for alike in by_silhouette.values() for family in _by_drawing(alike)]


def _by_drawing(alike: Family) -> list[Family]:
    """All opaque tiles of one size share a silhouette, so forcing them into one gray would blur them together."""
    if is_exact(list(alike.values())):
        return [alike]
    # The image with the most colors leads its family, since it can explain the others and they cannot explain it.
    names = sorted(alike, key=lambda name: -len(np.unique(np.ascontiguousarray(alike[name]).view(np.uint32))))
    patterns = np.array([_pattern(alike[name]) for name in names])
    likeness = np.abs(patterns @ patterns.T)
    families: dict[int, Family] = {}
    for index, name in enumerate(names):
        leaders = np.fromiter(families, np.intp)
        nearest = leaders[np.argsort(-likeness[index, leaders], kind="stable")[:CANDIDATES]].tolist()
        leader = next((it for it in nearest if _belongs(alike[name], families[it])), index)
        families.setdefault(leader, {})[name] = alike[name]
    return sorted((dict(sorted(family.items())) for family in families.values()), key=min)


def _pattern(pixels: Pixels) -> NDArray[np.float32]:
    """Light and shade as a unit vector. It finds likely families cheaply, so that few pairs need a real fit."""
    visible = pixels[pixels[..., 3] > 0]
    shades = luma(visible[np.random.default_rng(0).integers(len(visible), size=PATTERN_PIXELS)]).astype(np.float32)
    shades -= shades.mean()
    return shades / max(float(np.linalg.norm(shades)), 1)


def _belongs(pixels: Pixels, family: Family) -> bool:
    leader = next(iter(family.values()))
    fits = (extract_ramp(*pair) for pair in ((leader, pixels), (pixels, leader)))
    return any(fit.verdict != "no_ramp" for fit in fits) or is_exact([*family.values(), pixels])
