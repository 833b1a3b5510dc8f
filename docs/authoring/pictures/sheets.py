"""What the pictures share: a stage to draw on, captions, grids, and small files."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import esper
import numpy as np
from PIL import Image

from rampfire.components import Effect, Position, Sprite
from rampfire.systems.assets import ink_of
from rampfire.tools.testing import frame, fresh_world

if TYPE_CHECKING:
    from rampfire.systems.stage import Stage

PAPER, BACKDROP, INK = "#161424", "#2c2a42", "#e6e2d4"
CAPTION_PX = 15


@contextmanager
def new_stage(tile_size: int = 16, **options: Any) -> Iterator["Stage"]:
    """A stage on an empty world."""
    from rampfire.systems.stage import Stage

    with fresh_world(), closing(Stage(tile_size, **options)) as stage:
        yield stage


def shot(thing: Any, size: tuple[int, int], background: str = BACKDROP, **options: Any) -> Image.Image:
    """What a stage, a widget or a function draws."""
    return Image.fromarray(frame(thing, size, background=background, **options).astype(np.uint8)).convert("RGB")


def portrait(
    sprite: Sprite, effects: Sequence[Effect], size: tuple[int, int], zoom: float, feet_px: int, seconds: float = 1.3
) -> Image.Image:
    """One figure under some effects, standing `feet_px` above the picture's lower edge."""
    with new_stage(1) as stage:
        sprite.anchor, sprite.seed = "feet", 3
        esper.create_entity(Position(size[0] / zoom // 2 - 0.5, feet_px // zoom), sprite, *effects)
        stage.update(seconds)
        return shot(stage, size, zoom=zoom)


def enlarged(image: Image.Image, times: float) -> Image.Image:
    """An image at another size, with its pixels kept square."""
    return image.resize((round(image.width * times), round(image.height * times)), Image.Resampling.NEAREST)


def captioned(image: Image.Image, text: str, scale: int = 1) -> Image.Image:
    """An image with a line of text under it."""
    letters = enlarged(Image.fromarray(ink_of(text)), scale)
    sheet = Image.new("RGB", (image.width, image.height + CAPTION_PX * scale), PAPER)
    sheet.paste(image)
    sheet.paste(INK, ((image.width - letters.width) // 2, image.height + 4 * scale), letters)
    return sheet


def grid(images: Sequence[Image.Image], columns: int | None = None, gap: int = 4) -> Image.Image:
    """Images in rows, by default in one. Each column is as wide as its widest, and each row as tall as its tallest."""
    columns = columns or len(images)
    lefts = np.cumsum([gap] + [max(it.width for it in images[at::columns]) + gap for at in range(columns)])
    rows = [images[at : at + columns] for at in range(0, len(images), columns)]
    tops = np.cumsum([gap] + [max(it.height for it in row) + gap for row in rows])
    sheet = Image.new("RGB", (lefts[-1], tops[-1]), PAPER)
    for number, image in enumerate(images):
        sheet.paste(image, (lefts[number % columns], tops[number // columns]))
    return sheet


def save(image: Image.Image, path: Path, most_colors: int = 256) -> None:
    """Write a palette PNG. It is not dithered, which would double its size."""
    pixels = np.asarray(image.convert("RGB"), np.int32)
    codes, places, counts = np.unique(pixels @ (1 << 16, 1 << 8, 1), return_inverse=True, return_counts=True)
    palette = colors = np.stack([codes >> 16, codes >> 8 & 255, codes & 255], axis=1)
    if len(colors) > most_colors:
        # Rare colors count for more than their area, or a wide floor would leave none for a creature's eyes.
        votes = colors.repeat(np.ceil(counts**0.5).astype(int), axis=0).astype(np.uint8)
        reduced = Image.fromarray(votes[np.newaxis]).quantize(most_colors, Image.Quantize.MAXCOVERAGE, kmeans=20)
        palette = np.reshape(reduced.getpalette(), (-1, 3))
    nearest = ((palette**2).sum(axis=1) - 2 * colors.astype(np.float32) @ palette.T.astype(np.float32)).argmin(axis=1)
    small = Image.fromarray(nearest[places].reshape(pixels.shape[:2]).astype(np.uint8))
    small.putpalette(palette.astype(np.uint8).tobytes())
    small.save(path, optimize=True)
