"""Derives one gray image and a ramp for each variant from the variants together.

Across the variants, a pixel has one *combination* of colors. Up to 256 of them each get a gray level of their own,
which is exact. More are merged into 256 groups of near ones.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Ramp
from rampfire.components.ramp import LEVELS
from rampfire.systems.assets.picture import Pixels, luma
from rampfire.systems.ramps.extract import fill_levels, rounded_ratio

Labels = NDArray[np.intp]


def shared_gray(variants: Sequence[Pixels]) -> tuple[Pixels, list[Ramp]]:
    """One gray image, and for each variant the ramp that turns the gray into it.

    The variants must have one size and one silhouette, which is not empty.
    """
    mask = variants[0][..., 3] > 0
    colors, alpha = _colors(variants)
    labels = _label(colors)
    if labels.max() >= LEVELS:
        labels = _merge(colors, labels)

    counts = np.bincount(labels)
    sums = np.array([[np.bincount(labels, channel) for channel in variant.T] for variant in colors], np.int64)
    means = rounded_ratio(sums.transpose(0, 2, 1), counts[:, np.newaxis])
    levels = _levels(means)

    gray = np.zeros_like(variants[0])
    gray[mask, :3], gray[mask, 3] = levels.astype(np.uint8)[labels, np.newaxis], alpha
    order = np.argsort(levels)
    return gray, [Ramp.from_table(fill_levels(levels[order], mean[order])) for mean in means]


def combinations(variants: Sequence[Pixels]) -> int:
    """How many combinations of colors the variants have. Counting may stop anywhere past 256."""
    return int(_label(_colors(variants)[0], give_up_past=LEVELS).max()) + 1


def _colors(variants: Sequence[Pixels]) -> tuple[Pixels, NDArray[np.uint8]]:
    """[variant, visible pixel, RGBA], and the gray's alpha.

    That is the largest of the variants', so a soft shadow stays soft in any ramp. Each ramp holds its share of it.
    """
    mask = variants[0][..., 3] > 0
    colors = np.array([variant[mask] for variant in variants])
    alpha = colors[..., 3].max(axis=0)
    for variant in colors:
        variant[:, 3] = rounded_ratio(255 * variant[:, 3].astype(np.int32), alpha.astype(np.int32))
    return colors, alpha


def _label(colors: Pixels, give_up_past: float = np.inf) -> Labels:
    """The number of each pixel's combination."""
    labels = np.zeros(colors.shape[1], np.intp)
    for variant in colors:
        labels = np.unique(labels << 32 | variant.view(np.uint32)[:, 0], return_inverse=True)[1]
        if labels.max() >= give_up_past:
            break
    return labels


def _levels(means: NDArray[Any]) -> NDArray[np.intp]:
    """A level of its own for each combination, as near as can be to its brightness, so that other ramps suit it too."""
    lumas = luma(means)
    # The artist's own gray stays as it is, if it tells all the combinations apart.
    for variant, levels in zip(means, lumas, strict=True):
        if (variant[:, :3] == levels[:, np.newaxis]).all() and len(set(levels.tolist())) == len(levels):
            return np.asarray(levels)
    wanted = lumas.mean(axis=0)
    order, steps = np.argsort(wanted, kind="stable"), np.arange(len(wanted))
    rising = np.maximum.accumulate(np.rint(wanted[order]).astype(np.intp) - steps)
    levels = np.empty(len(wanted), np.intp)
    levels[order] = np.clip(rising, 0, LEVELS - len(wanted)) + steps
    return levels


def _merge(colors: Pixels, labels: Labels) -> Labels:
    """Keep cutting the group with the most error in two, at the mean of the channel in which it varies most."""
    weights = np.bincount(labels).astype(np.float32)
    examples = np.empty(len(weights), np.intp)
    examples[labels] = np.arange(len(labels))
    channels = colors[:, examples].transpose(0, 2, 1).reshape(-1, len(examples))

    def measured(members: Labels) -> tuple[float, NDArray[np.bool_], Labels]:
        weight, parts = weights[members], channels[:, members]
        centers = [np.average(part, weights=weight) for part in parts]
        errors = [float((part - center) ** 2 @ weight) for part, center in zip(parts, centers, strict=True)]
        widest = parts[np.argmax(errors)]
        cut = min(max(centers[np.argmax(errors)], widest.min()), widest.max() - 0.5)
        return sum(errors) if len(members) > 1 else -1, widest > cut, members

    groups = [measured(np.arange(len(weights)))]
    while len(groups) < LEVELS:
        _, is_above, members = groups.pop(max(range(len(groups)), key=lambda index: groups[index][0]))
        groups += [measured(members[is_above]), measured(members[~is_above])]
    merged = np.empty(len(weights), np.intp)
    for number, (_, _, members) in enumerate(groups):
        merged[members] = number
    return merged[labels]
