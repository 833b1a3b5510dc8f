"""How each kind of level looks: the same few drawings, in other ramps and other light."""

from collections.abc import Mapping
from typing import NamedTuple

from rampfire.components import Tile
from rampfire.game.rules.terrain import Terrain

WALL_TOP = len(Terrain)
"""The tile number of a wall that shows no face."""


class Theme(NamedTuple):
    ambient: str
    torch: str = "#ff8830"
    flame: str = "fire"
    floor: tuple[str, str] = ("floor", "flagstone")
    wall: tuple[str, str] = ("wall", "sandstone")
    wall_top: tuple[str, str] = ("wall_top", "capstone")


THEMES: Mapping[str, Theme] = {
    "overworld": Theme("#7480c0"),
    "barrow": Theme("#56609c"),
    "crypt": Theme("#56609c"),
    "ice": Theme("#56649c", "#48a0c8", "frostfire", ("dirt", "glacier"), ("cliff", "ice"), ("cliff_top", "rime")),
    "forge": Theme("#605c88", "#ff8038", "fire", ("floor", "basalt"), ("wall", "copper"), ("wall_top", "capstone")),
    "den": Theme("#545890", "#b04890", "hellfire", ("dirt", "flagstone"), ("cliff", "crag"), ("cliff_top", "crag")),
}


def palette_of(theme: Theme) -> dict[int, Tile]:
    floor, variants = Tile(*theme.floor, variants=(50, 45, 5)), (50, 45, 5)
    is_outside = theme is THEMES["overworld"]
    return {
        Terrain.WALL: Tile(*theme.wall, variants=(1, 1), opaque=True),
        WALL_TOP: Tile(*theme.wall_top, opaque=True),
        Terrain.FLOOR: floor,
        Terrain.DOOR: Tile(*theme.floor, opaque=True),
        Terrain.OPEN_DOOR: floor,
        Terrain.PILLAR: floor,
        Terrain.WATER: Tile("water", light="#28405c"),
        Terrain.ICE: Tile("ice_sheet"),
        Terrain.LAVA: Tile("lava", light="#e85018"),
        Terrain.GRASS: Tile("grass" if theme.floor[0] == "floor" else "weeds", "overgrown"),
        Terrain.ASH: Tile("cinders", theme.floor[1]),
        Terrain.STAIRS: Tile("barrow", light="#584020")
        if is_outside
        else Tile("stairs", theme.floor[1], light="#606060"),
        Terrain.MEADOW: Tile("meadow", variants=variants),
        Terrain.ROAD: Tile("road", variants=(1, 1)),
        Terrain.TOWN: Tile("road"),
        Terrain.TREE: Tile("pines", variants=(2, 1)),
        Terrain.MOUNTAIN: Tile("peak", opaque=True),
        Terrain.SEA: Tile("water"),
        **dict.fromkeys(map(Terrain, range(Terrain.OIL, len(Terrain))), floor),
    }
