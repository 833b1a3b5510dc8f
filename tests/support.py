"""What the tests share: pictures as arrays, and answers worked out in numpy."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import esper
import numpy as np
import pytest
from PIL import Image, ImageSequence

from rampfire.components import Effect, Light, Position, Ramp, Sprite, TileMap, looks
from rampfire.components.names import effects_by_name
from rampfire.tools.catalog import names_in
from rampfire.tools.testing import frame

ROOT = Path(__file__).parent.parent
KIT = Path(os.environ.get("RAMPFIRE_TEST_ART", ROOT.parent / "shared" / "kit"))
needs_kit = pytest.mark.skipif(not KIT.is_dir(), reason="no artists' files here; RAMPFIRE_TEST_ART names their folder")
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets few users make symbolic links")
BACKGROUND = (20, 30, 40, 255)


@dataclass
class Hexed(Effect):
    strength: float = 1.0

    def describe(self):
        return [looks.Tint("#8040c0", amount=0.5 * self.strength), looks.Outline("violet", width=1)]


@dataclass
class Wearing(Effect):
    """Any looks at all."""

    worn: tuple = ()

    def describe(self):
        return list(self.worn)


# A `Light` shows only on a lit map, and test_light.py holds it to the laws there.
_SAMPLE_NAMES = names_in([ROOT / "game" / "effects.py"])
EFFECTS = [kind for kind in (*effects_by_name(_SAMPLE_NAMES.values()).values(), Hexed) if kind is not Light]
every_effect = pytest.mark.parametrize("effect", EFFECTS, ids=lambda kind: kind.__name__)
# Transitions: a plain shader, the hex mesh and a tile wipe.
ONE_OF_EACH_SORT = ("crossfade", "hex_flip", "tiles_circle")


def needs(available, reason):
    """Skip on a machine that lacks something, but never in CI."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def shot(stage, size=(64, 64), zoom=1, background=BACKGROUND, draw=None, shift=(0, 0)):
    """The frame as ints indexed [y, x], y up like the world."""
    return frame(draw or stage, size, zoom=zoom, corner=shift, background=background)[::-1]


def blank(size=(64, 64)):
    return np.full((size[1], size[0], 4), BACKGROUND)


def noise(width=16, height=16, seed=0, alpha=255):
    """Random pixels indexed [y, x], y up."""
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4))
    if alpha is not None:
        pixels[..., 3] = alpha
    return pixels


def random_ramp(seed):
    return Ramp.from_table(np.random.default_rng(seed).integers(0, 256, (256, 3)))


def as_image(pixels):
    return Image.fromarray(np.ascontiguousarray(pixels[::-1], np.uint8))


def pasted(picture, pixels, left, bottom):
    """Straight-alpha `pixels` over an opaque frame, unrounded."""
    picture = picture.astype(float)
    under = picture[bottom : bottom + pixels.shape[0], left : left + pixels.shape[1], :3]
    under += (pixels[..., :3] - under) * pixels[..., 3:] / 255
    return picture


def luma(pixels):
    return (pixels[..., :3] @ (299, 587, 114) + 500) // 1000


def differs(one, other):
    return (one != other).any(axis=-1)


def user_environment(**extra):
    """As a user's shell has it, with no display."""
    unset = ("DISPLAY", "ARCADE_HEADLESS", "PYGLET_AUDIO")
    return {name: value for name, value in os.environ.items() if name not in unset} | extra


def python(*arguments, cwd=None, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=user_environment(**environment), capture_output=True, encoding="utf-8", timeout=180
    )


def read(path):
    return np.array([np.array(it.convert("RGBA"))[::-1] for it in ImageSequence.Iterator(Image.open(path))], int)


def image_widget(pixels, **options):
    """At the world's origin, the size of its picture."""
    import arcade

    from rampfire.systems.widgets import ImageWidget

    return ImageWidget(arcade.LBWH(0, 0, *pixels.shape[1::-1]), as_image(pixels), **options)


def widget_shot(widget, background=BACKGROUND):
    return shot(widget, (round(widget.rect.width), round(widget.rect.height)), background=background)


def mixed(old, new, transition, *moments, background=BACKGROUND):
    """A transition's frames."""
    widget = image_widget(old)
    playback = widget.show(as_image(new), transition)
    return [(playback.seek(moment), widget_shot(widget, background))[1] for moment in moments]


def orc(x, y=2, *effects):
    return esper.create_entity(Position(x, y), Sprite("orc"), *effects)


def lit_map():
    esper.create_entity(level := TileMap(np.zeros((5, 10), int), ["floor"], ambient="#8080a0"))
    return level
