"""Files of our own art that stand in for those that the reader of a recipe brings."""

from pathlib import Path

from PIL import Image

from rampfire.game.art import add_art
from rampfire.systems.assets import Images
from rampfire.systems.ramps import Ramps, through_ramp

FRAME_PX, TILE_PX = 200, 16
STRIPS = {"Idle": "idle", "Run": "walk", "Attack1": "attack", "Death": "die"}
TILES = {".": "meadow", "=": "road", "~": "water", "T": "pines", "^": "peak", "H": "town", "B": "barrow"}
SOLID = "~T^HB"
TOWN = """
^^^TTT.....~~TT
^^TT..H.H..~~.T
^T.B..===..~~..
T..=.H.=.H.~~..
===============
T......=...~~.T
TT..H===..~~~TT
TTT....=..~~TTT
TTTT...=.~~~TTT
"""


def furnish(folder: Path) -> None:
    """Put a character pack and a Tiled map in a folder."""
    (folder / "hero").mkdir()
    for strip, clip in STRIPS.items():
        _strip(colored_frames(f"sun_wolf_{clip}", "boss"), FRAME_PX).save(folder / "hero" / f"{strip}.png")
    meadow = colored_frames("meadow")[0]
    tiles = [Image.alpha_composite(meadow, colored_frames(name)[0]) for name in TILES.values()]
    _strip(tiles, TILE_PX).save(folder / "tiles.png")
    (folder / "town.tmx").write_text(_town(), "utf-8")


def colored_frames(name: str, sample_file: str | None = None) -> list[Image.Image]:
    """The frames of a built-in image, or of one of the sample's, in their own colors."""
    images, ramps = Images(), Ramps()
    if sample_file:
        add_art(images, ramps, sample_file)
    ramp = ramps.get(images.own_ramp(name))
    return [Image.fromarray(through_ramp(frame, ramp)) for frame in images.get(name, "all").frames]


def _strip(frames: list[Image.Image], side: int) -> Image.Image:
    strip = Image.new("RGBA", (side * len(frames), side))
    for number, frame in enumerate(frames):
        strip.paste(frame, (number * side + (side - frame.width) // 2, (side - frame.height) // 2))
    return strip


def _town() -> str:
    marks, rows = list(TILES), TOWN.split()
    size, cell = f'width="{len(rows[0])}" height="{len(rows)}"', f'tilewidth="{TILE_PX}" tileheight="{TILE_PX}"'
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    return f"""<map version="1.10" orientation="orthogonal" {size} {cell}>
 <tileset firstgid="1" name="tiles" {cell} tilecount="{len(marks)}" columns="{len(marks)}">
  <image source="tiles.png" width="{TILE_PX * len(marks)}" height="{TILE_PX}"/>
  {"".join(f'<tile id="{marks.index(mark)}">{solid}</tile>' for mark in SOLID)}
 </tileset>
 <layer id="1" name="Ground" {size}>
  <data encoding="csv">{",".join(str(marks.index(mark) + 1) for row in rows for mark in row)}</data>
 </layer>
 <objectgroup id="2" name="Things"><object id="1" name="start" x="104" y="72"><point/></object></objectgroup>
</map>
"""
