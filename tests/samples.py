"""A small file of each format that we read."""

import json

import numpy as np
from PIL import Image

PALETTES = {
    "gimp.gpl": "GIMP Palette\nName: Mine\nColumns: 4\n#\n255   0   0\tRed\n0 128 0 2 greens\n10 20 250\n1 2 3 # é\n",
    "krita.gpl": "GIMP Palette\nName: K\nColumns: 16\n#\n255 0 0\t#ff0000\n0 128 0\tUntitled\n10 20 250\t\n1 2 3\t7\n",
    "jasc.pal": "JASC-PAL\n0100\n4\n255 0 0\n0 128 0\n10 20 250\n1 2 3\n",
    "paint.txt": "; paint.net Palette File\nFFFF0000\nFF008000\nFF0A14FA\nFF010203\n",
    "lospec.hex": "ff0000\n008000\n0a14fa\n010203\n",
}
GRADIENT = "GIMP Gradient\nName: G\n1\n0 {middle} 1 {start} {end} {curve} {coloring}\n"
MILLISECONDS = [100, 200, 50, 150]
TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="art/Strip.PNG" trans="282828" width="64" height="16"/>
 <tile id="1" type="water">
  <animation><frame tileid="2" duration="100"/><frame tileid="0" duration="300"/></animation>
 </tile>
</tileset>
"""


def frame(number):
    """Told apart by its gray: 10, 20, 30 or 40."""
    return np.full((16, 16, 4), (10 * (number + 1),) * 3 + (255,), np.uint8)


def aseprite(tags=(), image="strip.png", as_hash=False):
    frames = [
        {"filename": f"hero {number}.ase", "frame": {"x": 16 * number, "y": 0, "w": 16, "h": 16}, "duration": duration}
        for number, duration in enumerate(MILLISECONDS)
    ]
    frames = {it.pop("filename"): it for it in frames} if as_hash else frames
    return json.dumps({"frames": frames, "meta": {"image": image, "frameTags": list(tags)}}, indent=1)


def write_sheets(folder):
    Image.fromarray(np.hstack([frame(number) for number in range(4)])).save(folder / "strip.png")
    (folder / "hero.json").write_text(aseprite([{"name": "walk", "from": 0, "to": 2, "direction": "pingpong"}]))
    (folder / "ground.tsx").write_text(TILESET)
    first, *rest = (Image.fromarray(frame(number)) for number in range(4))
    first.save(folder / "hero.gif", save_all=True, append_images=rest, duration=MILLISECONDS)
    return folder
