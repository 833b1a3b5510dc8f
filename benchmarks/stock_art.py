"""Our art as arcade textures, so that the peers draw the same pixels."""

from contextlib import closing
from functools import cache

import arcade
import esper
import numpy as np
from PIL import Image

from rampfire.components import Aura, Position, Sprite
from rampfire.systems.assets import Images, Picture
from rampfire.systems.ramps import Ramps
from rampfire.systems.stage import Stage
from rampfire.tools.canvas import Canvas
from rampfire.tools.testing import fresh_world


@cache
def textures(picture: Picture | str) -> list[arcade.Texture]:
    ramp = Images().own_ramp(picture) if isinstance(picture, str) else "gray"
    picture = Images().get(picture, "all") if isinstance(picture, str) else picture
    colored = np.array(Ramps().get(ramp).table[picture.frames[..., 0]])
    colored[..., 3] = picture.frames[..., 3]
    box = arcade.hitbox.algo_bounding_box
    return [arcade.Texture(Image.fromarray(frame), hit_box_algorithm=box) for frame in colored]


def glow_textures() -> list[arcade.Texture]:
    """The frames of an orc's aura, as a stage draws them in white."""
    frames = []
    with fresh_world(), closing(Stage(tile_size=24)) as stage:
        esper.create_entity(Position(0, 0), Sprite("orc", color="black"), Aura("white"))
        for _ in range(8):
            stage.update(0.3)
            frames.append(Canvas(24, 24).capture(stage.draw))
    return [arcade.Texture(Image.fromarray(it), hit_box_algorithm=arcade.hitbox.algo_bounding_box) for it in frames]
