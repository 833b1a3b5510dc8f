"""What happened in a turn, in order, cause before result. Each cue says where, so that it can be kept unseen."""

from dataclasses import dataclass

from rampfire.game.rules.creatures import Element, Species
from rampfire.game.rules.grid import Spot


@dataclass(frozen=True)
class Cue:
    creature: int
    species: Species
    spot: Spot


@dataclass(frozen=True)
class Moved(Cue):
    """It now stands on `spot`."""


@dataclass(frozen=True)
class Struck(Cue):
    target: Spot


@dataclass(frozen=True)
class Shot(Cue):
    target: Spot
    element: Element


@dataclass(frozen=True)
class HealthChanged(Cue):
    change: int
    health: int


@dataclass(frozen=True)
class StatusBegan(Cue):
    element: Element


@dataclass(frozen=True)
class StatusEnded(Cue):
    element: Element


@dataclass(frozen=True)
class Summoned(Cue):
    pass


@dataclass(frozen=True)
class Died(Cue):
    pass


@dataclass(frozen=True)
class PickedUp(Cue):
    item: str


@dataclass(frozen=True)
class Mapped(Cue):
    """The whole level became explored."""


@dataclass(frozen=True)
class Refused(Cue):
    """The action could not be done, and took no turn."""

    reason: str
