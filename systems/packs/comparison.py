"""The side-by-side picture: a row for each variant, with the original, the rebuilt one and their difference."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rampfire.systems.assets.picture import Pixels

CELL_PX, GAP_PX, LABEL_PX = 128, 8, 14
MAX_CELL_PX = 512
PAPER, CELL, INK = (30, 30, 48, 255), (58, 58, 80, 255), (230, 226, 212, 255)


def errors(original: Pixels, rebuilt: Pixels) -> NDArray[np.uint8]:
    """How far apart two images are, out of 255, by pixel and channel. The color of a clear pixel does not count."""
    difference = np.maximum(original, rebuilt) - np.minimum(original, rebuilt)
    difference[..., :3] *= (original[..., 3:] > 0) & (rebuilt[..., 3:] > 0)
    return difference


def comparison_row(label: str, original: Pixels, rebuilt: Pixels) -> Image.Image:
    """One labeled row of the picture: the original, the rebuilt image, and a heat map of their difference."""
    # Even an error of 1 shows, as dark red. From 64 up it is white.
    wrong = errors(original, rebuilt).max(axis=-1)
    heat = np.zeros((256, 4), np.uint8)
    heat[:, 3] = 255
    heat[1:, :3] = np.clip(np.arange(1, 256)[:, np.newaxis] * (12, 8, 8) + (96, -128, -256), 0, 255)

    side = max(original.shape[:2])
    scale = max(CELL_PX // side, 1) if side <= MAX_CELL_PX else MAX_CELL_PX / side
    size = max(round(original.shape[1] * scale), 1), max(round(original.shape[0] * scale), 1)
    step = max(size[0], CELL_PX) + GAP_PX
    row = Image.new("RGBA", (3 * step + GAP_PX, size[1] + LABEL_PX + GAP_PX), PAPER)
    ImageDraw.Draw(row).text((GAP_PX, 1), label, INK)
    for column, pixels in enumerate((original, rebuilt, heat[wrong])):
        cell = Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST)
        row.paste(Image.alpha_composite(Image.new("RGBA", size, CELL), cell), (GAP_PX + column * step, LABEL_PX))
    return row


def comparison_picture(rows: Sequence[Image.Image]) -> Pixels:
    """The whole picture: these rows, one under another, below the columns' titles."""
    width = max(row.width for row in rows)
    picture = Image.new("RGBA", (width, LABEL_PX + GAP_PX + sum(row.height for row in rows)), PAPER)
    for column, title in enumerate(("original", "rebuilt", "difference")):
        ImageDraw.Draw(picture).text((GAP_PX + column * (width - GAP_PX) // 3, 4), title, INK)
    top = LABEL_PX + GAP_PX
    for row in rows:
        picture.paste(row, (0, top))
        top += row.height
    return np.asarray(picture)
