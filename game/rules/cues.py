"""What happened in a turn, in order, cause before result."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from rampfire.game.rules.catalog import Bolt, Status
from rampfire.game.rules.grid import Spot

if TYPE_CHECKING:
    from rampfire.game.rules.state import Creature

Harm = Literal["blow", "fire", "frost", "spark", "sickness", "age"]


@dataclass(frozen=True)
class Cue:
    creature: "Creature"
    """It may have changed since, so a cue holds for itself whatever must be as it was."""


@dataclass(frozen=True)
class Moved(Cue):
    to: Spot


@dataclass(frozen=True)
class Struck(Cue):
    target: "Creature"


@dataclass(frozen=True)
class Shot(Cue):
    bolt: Bolt
    target: Spot
    radius: int


@dataclass(frozen=True)
class Arced(Cue):
    """A spark leapt to it through water."""

    start: Spot


@dataclass(frozen=True)
class HealthChanged(Cue):
    change: int
    health: int
    harm: Harm | None
    source: "Creature | None"


@dataclass(frozen=True)
class StatusBegan(Cue):
    status: Status


@dataclass(frozen=True)
class StatusEnded(Cue):
    status: Status


@dataclass(frozen=True)
class Summoned(Cue):
    spot: Spot
    by: "Creature"


@dataclass(frozen=True)
class Died(Cue):
    harm: Harm
    source: "Creature | None"


@dataclass(frozen=True)
class PhaseBegan(Cue):
    number: int


@dataclass(frozen=True)
class BossMet(Cue):
    pass


@dataclass(frozen=True)
class FragmentTaken(Cue):
    pass


@dataclass(frozen=True)
class Descended(Cue):
    """The level is a new one, and no earlier cue's creature but the hero is on it."""


@dataclass(frozen=True)
class Mapped(Cue):
    pass


@dataclass(frozen=True)
class Opened(Cue):
    """She stands on a chest or a pile that she has not looked into."""


@dataclass(frozen=True)
class Told(Cue):
    """Something that only words can show."""

    words: str
