"""Who lives in the barrow."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

from rampfire.game.rules.grid import Spot

Element = Literal["fire", "hellfire", "frost"]
HERO, BOSS = "valkyrie", "draugr"


@dataclass(frozen=True)
class Species:
    key: str
    name: str
    health: int
    damage: int
    depth: float | None = None
    bolt: Element | None = None
    reload: int = 0
    summons: str | None = None
    rooted: bool = False


@dataclass
class Creature:
    id: int
    species: Species
    spot: Spot
    health: int
    is_friend: bool
    is_awake: bool = False
    reloading: int = 0
    statuses: dict[Element, int] = field(default_factory=dict)
    """The turns left of each."""


@cache
def bestiary() -> Mapping[str, Species]:
    entries = tomllib.loads((files("rampfire.data") / "creatures.toml").read_text("utf-8"))
    return {key: Species(key, **entry) for key, entry in entries.items()}
