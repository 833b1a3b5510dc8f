"""The creatures, items, loot and floors in `data/`, checked against these models and against one another."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, convert

Status = Literal[
    "burning", "frozen", "chilled", "wet", "shocked", "poisoned", "bleeding", "stunned", "asleep", "confused",
    "rooted", "marked", "cursed", "hasted", "shielded", "healing", "enraged", "invisible",
]  # fmt: skip
Bolt = Literal["arrow", "fire", "frost", "spark", "web", "curse", "spores"]
Slot = Literal["weapon", "armor", "charm"]
Share = Annotated[float, Meta(gt=0, le=1)]
Positive = Annotated[int, Meta(gt=0)]
NotNegative = Annotated[int, Meta(ge=0)]
HERO, BOSS = "valkyrie", "sun_wolf"


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a data file."""


class Phase(Entry, frozen=True, kw_only=True):
    """What a creature can do besides walking and biting."""

    below: Share = 1
    """It begins at this share of its health."""
    words: str = ""
    bolt: Bolt | None = None
    summons: str | None = None
    gains: Status | None = None
    reload: NotNegative = 0
    aura: str | None = None


class Species(Entry, frozen=True, kw_only=True):
    name: str
    lore: str = ""
    sprite: str
    ramp: str | None = None
    health: Positive
    damage: NotNegative = 0
    behavior: Literal["fighter", "pack", "flitter", "archer", "caster", "summoner", "splitter", "turret", "inert"]
    inflicts: Status | None = None
    immune: frozenset[Status] = frozenset()
    flies: bool = False
    lasts: Positive | None = None
    """In rounds."""
    glow: str | None = None
    bleeds: str = "blood"
    phases: Annotated[tuple[Phase, ...], Meta(min_length=1)] = (Phase(),)

    @property
    def is_built(self) -> bool:
        return self.behavior in ("inert", "turret")


class Elite(Entry, frozen=True, kw_only=True):
    ramp: str
    aura: str
    inflicts: Status
    immune: frozenset[Status] = frozenset()


class Item(Entry, frozen=True, kw_only=True):
    name: str
    lore: str
    sprite: str
    ramp: str | None = None
    kind: Literal["potion", "scroll"] | Slot
    power: NotNegative = 0
    """A weapon's damage, an armor's protection, or what a potion heals."""
    status: Status | None = None
    """What a weapon inflicts, a charm wards off, a potion gives, or a scroll lays on every foe in sight."""
    rounds: NotNegative = 0
    maps: bool = False

    @property
    def verb(self) -> str:
        return {"potion": "drink", "scroll": "read", "weapon": "wield"}.get(self.kind, "put on")


class Drop(Entry, frozen=True, kw_only=True):
    item: str
    weight: Positive = 1
    most: Positive = 1


class Floor(Entry, frozen=True, kw_only=True):
    name: str
    theme: Literal["overworld", "barrow", "ice", "forge", "den"]
    layout: Literal["overworld", "rooms", "caves"]
    water: float = 0
    lava: float = 0
    grass: float = 0
    groups: NotNegative
    monsters: Annotated[tuple[str, ...], Meta(min_length=1)]
    guardian: str | None = None
    chests: tuple[str, ...] = ()
    """A loot table for each."""


class Catalog(Entry, frozen=True, kw_only=True):
    creatures: Mapping[str, Species]
    elites: Mapping[str, Elite]
    items: Mapping[str, Item]
    loot: Mapping[str, Annotated[tuple[Drop, ...], Meta(min_length=1)]]
    floors: tuple[Floor, ...]

    def __post_init__(self) -> None:
        for kind, name, known in self._references():
            if name is not None and name not in known:
                raise ValueError(f"there is no {kind} {name!r}")

    def _references(self) -> Iterator[tuple[str, str | None, Mapping[str, object]]]:
        for species in self.creatures.values():
            yield from (("creature", phase.summons, self.creatures) for phase in species.phases)
        for table in self.loot.values():
            yield from (("item", drop.item, self.items) for drop in table)
        for floor in self.floors:
            yield from (("creature", name, self.creatures) for name in (*floor.monsters, floor.guardian))
            yield from (("loot table", name, self.loot) for name in floor.chests)


def read_tables() -> dict[str, object]:
    texts = ((files("rampfire.data") / f"{name}.toml").read_text("utf-8") for name in ("creatures", "items", "floors"))
    return {name: table for text in texts for name, table in tomllib.loads(text).items()}


def catalog_of(tables: Mapping[str, Any]) -> Catalog:
    # Each entry alone first, because an error in a whole table would not say which entry it is in.
    for table, kind in (("creatures", Species), ("elites", Elite), ("items", Item), ("loot", list[Drop])):
        for name, entry in tables[table].items():
            try:
                convert(entry, kind)
            except ValidationError as error:
                raise ValidationError(f"{table}.{name}: {error}") from None
    return convert(tables, Catalog)


@cache
def catalog() -> Catalog:
    return catalog_of(read_tables())
