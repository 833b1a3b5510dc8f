"""The land behind the title and the endings, put together for a screen of any size, a pixel to a dot."""

from random import Random
from typing import Literal

import numpy as np
from PIL import Image

from rampfire.game.ui.pictures import pixels_of, shade_of

Hour = Literal["night", "dawn", "dusk"]
SKIES: dict[Hour, tuple[str, ...]] = {
    "night": ("#07060f", "#0b0a1e", "#10112e", "#161a40", "#1e2452", "#2c2c62", "#44346c", "#683c70"),
    "dawn": ("#2c4c94", "#3c64ac", "#5880c0", "#8094c8", "#b4a0c4", "#e8acac", "#fcc494", "#ffe0a0"),
    "dusk": ("#06040a", "#0e0614", "#1a081c", "#2c0c24", "#44102a", "#68182e", "#942830", "#c84830"),
}
DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16
HORIZON_DOTS, DOTS_PER_STAR = 30, 700


def backdrop(width: int, height: int, hour: Hour) -> Image.Image:
    y, x = np.ogrid[:height, :width]
    shades = np.array([[*bytes.fromhex(it[1:]), 255] for it in SKIES[hour]], np.uint8)
    depth = (y / max(height - HORIZON_DOTS, 1)) ** 1.3 * len(shades)
    # Each band is flat, and dithered only where it meets the next.
    bands = depth.astype(int) + (depth % 1 * 2 - 1 > DITHER[y % 4, x % 4])
    sky = shades[np.minimum(bands, len(shades) - 1)]
    if hour != "dawn":
        # Not numpy's generator, whose import the title would wait for.
        random = Random(3).random
        for across, down, level in ((random(), random(), random()) for _ in range(width * height // DOTS_PER_STAR)):
            sky[int(down**1.5 * 0.7 * height), int(across * width), :3] = shade_of("silver", 4 + int(level**3 * 12))
    picture = Image.fromarray(sky)
    for name, lift in (("logo_peaks", 18), ("logo_woods", 0)):
        strip = pixels_of(name, f"logo_{hour}")
        land = Image.fromarray(strip.take(np.arange(width) + (strip.shape[1] - width) // 2, axis=1, mode="wrap"))
        picture.paste(land, (0, height - lift - land.height), land)
    return picture
