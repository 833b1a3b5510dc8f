"""Our art as arcade textures, so that the peers draw the same pixels."""

from functools import cache

import arcade
import numpy as np
from PIL import Image

from rampfire.systems.assets import Images, Picture
from rampfire.systems.ramps import Ramps


@cache
def textures(picture: Picture | str) -> list[arcade.Texture]:
    ramp = Images().own_ramp(picture) if isinstance(picture, str) else "gray"
    picture = Images().get(picture, "all") if isinstance(picture, str) else picture
    colored = np.array(Ramps().get(ramp).table[picture.frames[..., 0]])
    colored[..., 3] = picture.frames[..., 3]
    box = arcade.hitbox.algo_bounding_box
    return [arcade.Texture(Image.fromarray(frame), hit_box_algorithm=box) for frame in colored]
