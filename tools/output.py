"""Writes pictures: whole or not at all, and never over an input."""

import io
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from rampfire.components import RampfireError
from rampfire.systems.assets.files import write_whole
from rampfire.systems.assets.image_files import encode_png
from rampfire.tools.guard import check_unread, guarding

GIF_FPS = 25
MAX_GIF_PIXELS = 1 << 30
"""Over all its frames, which the encoder holds in memory at a byte a pixel."""
SAMPLES_PER_FRAME, RARE_COLORS = 20_000, 80
# A GIF has 256 colors, and a pixel is either clear or opaque.
CLEAR_INDEX, OPAQUE_FROM = 255, 128

Frame = NDArray[np.uint8]


def claim(path: Path, suffixes: tuple[str, ...] = (".png", ".gif")) -> None:
    """Checks an output's name, and guards it for the rest of the command. Call it before reading anything."""
    if path.suffix.lower() not in suffixes:
        raise RampfireError(f"{path}: the output must end in {' or '.join(suffixes)}")
    if not path.parent.is_dir():
        raise RampfireError(f"{path}: there is no folder {path.parent}")
    click.get_current_context().with_resource(guarding(path))


def is_gif(path: Path) -> bool:
    return path.suffix.lower() == ".gif"


def as_sheet(frames: Sequence[Frame], columns: int) -> Frame:
    """Frames of one size as one picture, in full rows from the top left."""
    return np.vstack([np.hstack(frames[first : first + columns]) for first in range(0, len(frames), columns)])


def save_png(path: Path, frame: Frame) -> None:
    check_unread(path)
    write_whole(path, encode_png(frame))


def save_gif(path: Path, frames: Iterable[Frame], fps: int = GIF_FPS, count: int = 0) -> None:
    """All frames share one palette, so still parts do not flicker and are stored once.

    Given the `count` of frames, one that is too large is refused at the first.
    """
    packed: list[bytes] = []
    samples, has_clear_pixels = [], False
    random = np.random.default_rng(0)
    for frame in frames:
        height, width, _ = frame.shape
        if max(len(packed) + 1, count) * height * width > MAX_GIF_PIXELS:
            raise RampfireError(f"{path}: a GIF may hold {MAX_GIF_PIXELS:,} pixels in all; make it smaller or shorter")
        packed.append(zlib.compress(frame.tobytes(), 1))
        pixels = frame.reshape(-1, 4)
        samples.append(pixels[random.integers(len(pixels), size=SAMPLES_PER_FRAME), :3])
        has_clear_pixels |= bool(pixels[:, 3].min() < OPAQUE_FROM)

    palette = _palette(np.concatenate(samples))
    images = [_indexed(Image.frombytes("RGBA", (width, height), zlib.decompress(it)), palette) for it in packed]
    check_unread(path)
    write_whole(path, _clear_gif(images, fps) if has_clear_pixels else _opaque_gif(images, fps))


def _palette(samples: NDArray[np.uint8]) -> Image.Image:
    """Most entries go where the colors are dense, for smooth shadows. The rest keep rare ones, such as embers."""
    colors = np.unique(samples.astype(np.uint32) @ (1, 1 << 8, 1 << 16)).astype("<u4")
    swatches = Image.frombytes("RGBX", (len(colors), 1), colors.tobytes()).convert("RGB")
    dense = swatches.quantize(CLEAR_INDEX - RARE_COLORS, Image.Quantize.MEDIANCUT, kmeans=2)
    rare = swatches.quantize(RARE_COLORS, Image.Quantize.MAXCOVERAGE)
    dense.putpalette([*(dense.getpalette() or []), *(rare.getpalette() or [])])
    return dense


def _opaque_gif(images: list[Image.Image], fps: int) -> bytes:
    encoded = io.BytesIO()
    images[0].save(encoded, "GIF", save_all=True, append_images=images[1:], duration=1000 // fps, loop=0)
    return encoded.getvalue()


def _clear_gif(images: list[Image.Image], fps: int) -> bytes:
    """Whole frames, each wiped before the next. `Image.save` corrupts a file in which a frame is wholly clear."""
    chunks, _ = GifImagePlugin.getheader(images[0], info={"loop": 0, "transparency": CLEAR_INDEX})
    for image in images:
        chunks += GifImagePlugin.getdata(image, duration=1000 // fps, disposal=2, transparency=CLEAR_INDEX)
    return b"".join(chunks) + b";"


def _indexed(frame: Image.Image, palette: Image.Image) -> Image.Image:
    indexed = frame.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    indexed.putpalette(bytes(palette.getpalette() or []).ljust(768, b"\0"))
    indexed.paste(CLEAR_INDEX, mask=frame.getchannel("A").point(lambda alpha: 255 * (alpha < OPAQUE_FROM)))
    return indexed
