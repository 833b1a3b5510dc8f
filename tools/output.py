"""Writes pictures: whole or not at all, and never over an input."""

import io
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.components import RampfireError

GIF_FPS = 25
MAX_GIF_PIXELS = 1 << 30
"""Over all its frames, which the encoder holds in memory at a byte a pixel."""

Frame = NDArray[np.uint8]


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Call it before the work, so that a mistake costs no time."""
    if path.suffix.lower() not in (".png", ".gif"):
        raise RampfireError(f"{path}: the output must end in .png or .gif")
    if not path.parent.is_dir():
        raise RampfireError(f"{path}: there is no folder {path.parent}")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise RampfireError(f"{path} is an input; choose another name for the output")


def is_gif(path: Path) -> bool:
    return path.suffix.lower() == ".gif"


def save_png(path: Path, frame: Frame) -> None:
    encoded = io.BytesIO()
    Image.fromarray(frame).save(encoded, "PNG")
    _replace(path, encoded.getvalue())


def save_gif(path: Path, frames: Iterable[Frame]) -> None:
    images: list[Image.Image] = []
    for frame in frames:
        images.append(_indexed(frame))
        if len(images) * frame.size // 4 > MAX_GIF_PIXELS:
            raise RampfireError(f"{path}: a GIF may hold {MAX_GIF_PIXELS:,} pixels in all; make it smaller or shorter")
    # Clear pixels need the last frame wiped. Without any, only what changed is stored.
    disposal = 2 if any("transparency" in image.info for image in images) else 1
    encoded = io.BytesIO()
    images[0].save(
        encoded, "GIF", save_all=True, append_images=images[1:], duration=1000 // GIF_FPS, loop=0, disposal=disposal
    )
    _replace(path, encoded.getvalue())


def _indexed(frame: Frame) -> Image.Image:
    """A GIF has 256 colors, and a pixel is either clear or opaque. Index 255 is kept for clear."""
    image = Image.fromarray(frame).convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE)
    clear = frame[..., 3] < 128
    if clear.any():
        image.putpalette([*(image.getpalette() or []), *[0] * 768][:768])
        image.paste(255, mask=Image.fromarray(clear))
        image.info["transparency"] = 255
    return image


def _replace(path: Path, data: bytes) -> None:
    partial = path.with_name(f".rampfire-{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise RampfireError(f"{path}: cannot write it: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)
