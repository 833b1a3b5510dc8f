"""The creatures, items, boons, rooms and floors in `data/`, checked against these models and against one another."""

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
Spell = Literal["fire", "frost", "spark", "wolf", "wall", "brazier"]
Harm = Literal["blow", "fire", "frost", "spark", "poison", "bleeding", "curse", "age"]
Slot = Literal["weapon", "armor", "charm"]
Share = Annotated[float, Meta(gt=0, le=1)]
Positive = Annotated[int, Meta(gt=0)]
NotNegative = Annotated[int, Meta(ge=0)]
HERO, BOSS = "valkyrie", "sun_wolf"


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a data file."""


class Attack(Entry, frozen=True, kw_only=True):
    """A great blow that is shown on the ground before it falls, so that she can step out of it."""

    shape: Literal["cross", "ring", "cone", "line"]
    """A cross lies on its target. The others begin at the attacker."""
    reach: Positive
    warns: Positive
    """The turns that she has to get away."""
    damage: Positive
    harm: Harm = "blow"
    inflicts: Status | None = None
    leaps: bool = False
    words: str


class Phase(Entry, frozen=True, kw_only=True):
    """What a creature can do besides walking and biting."""

    below: Share = 1
    """It begins at this share of its health."""
    words: str = ""
    bolt: Bolt | None = None
    attacks: tuple[str, ...] = ()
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
    behavior: Literal[
        "fighter", "pack", "flitter", "archer", "caster", "summoner", "splitter", "turret", "inert", "townsfolk"
    ]  # fmt: skip
    inflicts: Status | None = None
    immune: frozenset[Status] = frozenset()
    flies: bool = False
    bulk: NotNegative = 0
    """How many tiles it fills to each side of its own. Walls do not mind that, but other creatures do."""
    lasts: Positive | None = None
    """In rounds."""
    glow: str | None = None
    bleeds: str = "blood"
    phases: Annotated[tuple[Phase, ...], Meta(min_length=1)] = (Phase(),)

    @property
    def is_built(self) -> bool:
        return self.behavior in ("inert", "turret")

    @property
    def is_townsfolk(self) -> bool:
        """Does it live in a town? Townsfolk stay out of every fight, and nothing harms them."""
        return self.behavior == "townsfolk"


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
    kind: Literal["potion", "scroll", "rune"] | Slot
    power: NotNegative = 0
    """A weapon's damage, an armor's protection, or what a potion heals."""
    status: Status | None = None
    """What a weapon inflicts, a charm wards off, a potion gives, or a scroll lays on every foe in sight."""
    rounds: NotNegative = 0
    recharge: int = 0
    """The turns that it adds to every spell's recharging, while it is worn."""
    maps: bool = False
    spills: bool = False
    """It leaves oil under every foe in sight."""

    @property
    def verb(self) -> str:
        return {"potion": "drink", "scroll": "read", "rune": "read", "weapon": "wield"}.get(self.kind, "put on")


class Boon(Entry, frozen=True, kw_only=True):
    """Something to choose: a spell, or a rule that says what follows when something happens to a foe."""

    name: str
    lore: str
    ramp: str
    teaches: Spell | None = None
    on: Literal["gains", "blow", "death", "attack"] | None = None
    """The foe gains `status`; or, while it has that, she strikes it, it dies or it strikes her."""
    status: Status | None = None
    radius: NotNegative = 0
    """`damage` and `inflicts` are for every foe this near to it."""
    damage: NotNegative = 0
    harm: Harm = "blow"
    inflicts: Status | None = None
    heals: NotNegative = 0
    gives: Status | None = None
    recharges: NotNegative = 0
    """These three are for her."""


class Room(Entry, frozen=True, kw_only=True):
    """A place that is drawn by hand. rooms.toml has the key to its plan."""

    plan: str
    ground: str = "."
    """What lies under its creatures and its chest."""
    creatures: Mapping[str, str] = {}


class Drop(Entry, frozen=True, kw_only=True):
    item: str
    weight: Positive = 1
    most: Positive = 1


class Floor(Entry, frozen=True, kw_only=True):
    name: str
    theme: Literal["overworld", "barrow", "crypt", "ice", "forge", "den"]
    layout: Literal["overworld", "rooms", "caves"]
    water: float = 0
    lava: float = 0
    grass: float = 0
    oil: float = 0
    traps: NotNegative = 0
    groups: NotNegative
    monsters: Annotated[tuple[str, ...], Meta(min_length=1)]
    guardian: str | None = None
    chests: tuple[str, ...] = ()
    """A loot table for each."""
    heart: str
    """The room that holds the fragment; or the town that she starts in."""
    rooms: tuple[str, ...] = ()
    """Two of these are on the floor."""


class Catalog(Entry, frozen=True, kw_only=True):
    creatures: Mapping[str, Species]
    elites: Mapping[str, Elite]
    attacks: Mapping[str, Attack]
    items: Mapping[str, Item]
    boons: Mapping[str, Boon]
    rooms: Mapping[str, Room]
    loot: Mapping[str, Annotated[tuple[Drop, ...], Meta(min_length=1)]]
    floors: tuple[Floor, ...]

    def __post_init__(self) -> None:
        for kind, name, known in self._references():
            if name is not None and name not in known:
                raise ValueError(f"there is no {kind} {name!r}")

    def _references(self) -> Iterator[tuple[str, str | None, Mapping[str, object]]]:
        for species in self.creatures.values():
            yield from (("creature", phase.summons, self.creatures) for phase in species.phases)
            yield from (("attack", name, self.attacks) for phase in species.phases for name in phase.attacks)
        for room in self.rooms.values():
            yield from (("creature", name, self.creatures) for name in room.creatures.values())
        for table in self.loot.values():
            yield from (("item", drop.item, self.items) for drop in table)
        for floor in self.floors:
            yield from (("creature", name, self.creatures) for name in (*floor.monsters, floor.guardian))
            yield from (("loot table", name, self.loot) for name in floor.chests)
            yield from (("room", name, self.rooms) for name in (floor.heart, *floor.rooms))


def read_tables() -> dict[str, object]:
    names = ("creatures", "items", "boons", "rooms", "floors")
    texts = ((files("rampfire.data") / f"{name}.toml").read_text("utf-8") for name in names)
    return {name: table for text in texts for name, table in tomllib.loads(text).items()}


def catalog_of(tables: Mapping[str, Any]) -> Catalog:
    # Each entry alone first, because an error in a whole table would not say which entry it is in.
    kinds = {"creatures": Species, "elites": Elite, "attacks": Attack, "items": Item, "boons": Boon, "rooms": Room}
    for table, kind in (*kinds.items(), ("loot", list[Drop])):
        for name, entry in tables[table].items():
            try:
                convert(entry, kind)
            except ValidationError as error:
                raise ValidationError(f"{table}.{name}: {error}") from None
    return convert(tables, Catalog)


@cache
def catalog() -> Catalog:
    return catalog_of(read_tables())
