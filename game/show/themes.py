"""How each kind of level looks: its materials, its props and its light. The drawings are in `data/sample`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from rampfire.components import Autotile, Clip, Clips, Scatter, Tile
from rampfire.game.rules.terrain import Terrain

Palette = dict[int, Tile]
_WATER = Clips(idle=Clip("still_water", fps=3))
DOOR_TURNED, DARK_HOUSE, HANGING, MOSAIC = range(len(Terrain), len(Terrain) + 8, 2)
"""Props' numbers, after the terrains'. A turned door that is open is one more, and the mosaic has nine."""

TRODDEN = len(Terrain)
"""The tile number of grass that someone stands in."""


class Theme(NamedTuple):
    art: str
    """Its drawings and its ramp of props have names that start with this."""
    ambient: str
    remembered: str
    torch: str
    floors: tuple[float, ...]
    walls: tuple[float, ...]
    """How often each frame of the floor and of the wall is used."""
    scatter: tuple[Scatter, ...]
    flame: str = "fire"
    pillar: str = "pillar"
    rug: tuple[str, str] = ("rug", "rug_red")
    reeds: str = "reeds"
    is_cave: bool = False


def _strewn(**shares: float) -> tuple[Scatter, ...]:
    return tuple(Scatter(image, share) for image, share in shares.items())


THEMES: Mapping[str, Theme] = {
    "overworld": Theme("vale", "#8490cc", "#6874b4", "#ffa850", (1, 1, 1, 2), (3, 3, 3), _strewn(flowers=0.22)),
    "barrow": Theme(
        "barrow", "#7880a8", "#6c7cc8", "#ff9840", (2, 3, 2, 4, 1), (3, 3, 2, 2), _strewn(rootlets=0.16),
        pillar="barrow_pillar", rug=("rug", "rug_green"),
    ),
    "crypt": Theme(
        "crypt", "#7078a4", "#5c6498", "#58d8a0", (5, 5, 5, 2, 1), (3, 1), _strewn(splinters=0.07),
        flame="witchfire", rug=("rug", "rug_blue"), reeds="dry_reeds",
    ),
    "ice": Theme(
        "ice", "#7884b0", "#606ca0", "#48a0c8", (3, 3, 3, 4, 1), (2, 1), _strewn(rime=0.12),
        flame="frostfire", pillar="ice_pillar", rug=("rug", "rug_blue"), reeds="dry_reeds", is_cave=True,
    ),
    "forge": Theme(
        "forge", "#787490", "#686ca0", "#ff7830", (6, 4, 6, 1), (5, 1), _strewn(slag=0.12),
        pillar="forge_pillar", reeds="gold_reeds",
    ),
    "den": Theme(
        "den", "#74709c", "#64649c", "#ffb840", (3, 3, 3, 5, 1), (2, 2, 1), _strewn(splinters=0.09, pebbles=0.08),
        pillar="den_pillar", rug=("ring_stone", "lair"), reeds="gold_reeds", is_cave=True,
    ),
}  # fmt: skip
VALE = THEMES["overworld"]


def ground_of(theme: Theme) -> Palette:
    """The map's own tiles. Under a prop lies the floor."""
    is_outside = theme is VALE
    floor = Tile(f"{theme.art}_floor", variants=theme.floors, scatter=theme.scatter)
    street, boards = Tile("cobbles", variants=(1, 1, 1), edges="organic"), Tile("boards", variants=(1, 1))
    indoors = boards if is_outside else Tile(f"{theme.art}_floor", variants=theme.floors)
    house = Tile("house_wall", variants=VALE.walls, opaque=True, raised=True)
    edges: Literal["organic"] | None = "organic" if theme.is_cave else None
    wall = Tile(f"{theme.art}_wall", variants=theme.walls, opaque=True, raised=True, edges=edges)
    return {
        **dict.fromkeys(Terrain, floor),
        **dict.fromkeys((Terrain.OPEN_DOOR, Terrain.FURNITURE), indoors),
        Terrain.DOOR: replace(indoors, opaque=True),
        Terrain.WALL: house if is_outside else wall,
        Terrain.HOUSE: house,
        Terrain.BOARDS: boards,
        Terrain.STREET: street,
        Terrain.MOUNTAIN: replace(floor, opaque=True),
        Terrain.ROAD: Tile("vale_road", variants=(1, 1, 1, 1), edges="organic", scatter=Scatter("pebbles", 0.15)),
        Terrain.SEA: Tile(_WATER, "deep", edges="organic", rim="foam"),
        Terrain.WATER: Tile(_WATER, "pool", edges="organic", rim="foam", light="#102430"),
        Terrain.ICE: Tile("glaze", variants=(1, 1, 1), edges="organic", rim="verge"),
        Terrain.LAVA: Tile("lava", "melt", edges="organic", light="#c04818"),
        Terrain.OIL: Tile("oil", variants=(1, 1, 4), edges="organic", rim="verge"),
        Terrain.GRASS: Tile("reeds", theme.reeds, edges="organic", tall_grass=True),
        TRODDEN: Tile("reeds", theme.reeds, edges="organic"),
        Terrain.ASH: Tile("ashes", variants=(1, 2, 2), edges="organic", rim="verge"),
        Terrain.CARPET: Tile(Autotile(theme.rug[0], layout="edge", order=list(range(16))), theme.rug[1]),
    }


def props_of(theme: Theme) -> Palette:
    """What lies or stands on the ground."""
    ramp, is_outside = f"{theme.art}_props", theme is VALE
    doors = (Terrain.DOOR, Terrain.OPEN_DOOR, DOOR_TURNED, DOOR_TURNED + 1)
    flat = (Terrain.VENT, Terrain.FIRE_TRAP, Terrain.GAS_TRAP, Terrain.FROST_TRAP, Terrain.SPENT_TRAP)
    props: Palette = {
        **{number: Tile("doors", ramp, frame, anchor="feet") for frame, number in enumerate(doors)},
        **{kind: Tile(kind.name.lower()) for kind in flat},
        Terrain.PILLAR: Tile(theme.pillar, ramp, anchor="feet"),
        Terrain.FURNITURE: Tile(f"{theme.art}_furniture", variants=(1, 1, 1), anchor="feet"),
        Terrain.TREE: Tile("pines", variants=(3, 3, 3, 2), anchor="feet"),
        Terrain.MOUNTAIN: Tile("peaks", variants=(3, 3, 2), anchor="feet"),
        Terrain.STAIRS: Tile("stairs", ramp, light="#505050"),
        DARK_HOUSE: Tile("dark_house", anchor="feet"),
    }
    if is_outside:
        props |= {MOSAIC + frame: Tile("sun_mosaic", frame=frame) for frame in range(9)}
    else:
        props[HANGING] = Tile(f"{theme.art}_hangings", variants=(1, 1, 1, 1))
    return props
