"""What happened in a turn, in order, cause before result."""

from msgspec import Struct

from rampfire.game.rules.catalog import Attack, Bolt, Boon, Harm, Status
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import Spot


class Cue(Struct, frozen=True):
    creature: Creature
    """It may have changed since, so a cue holds for itself whatever must be as it was."""


class Moved(Cue, frozen=True):
    to: Spot


class Struck(Cue, frozen=True):
    target: Creature


class Shot(Cue, frozen=True):
    bolt: Bolt
    target: Spot
    radius: int


class Arced(Cue, frozen=True):
    """A spark leapt to it through water."""

    start: Spot


class Sprang(Cue, frozen=True):
    """It stepped on a trap."""

    bolt: Bolt
    spot: Spot


class Exploded(Cue, frozen=True):
    """Oil or gas went up. Its creature is the hero."""

    origin: Spot
    spots: list[Spot]


class WoundUp(Cue, frozen=True):
    attack: Attack


class Unleashed(Cue, frozen=True):
    attack: Attack
    start: Spot
    spots: list[Spot]


class Reacted(Cue, frozen=True):
    """A boon took effect on a foe."""

    boon: Boon
    spot: Spot


class Chose(Cue, frozen=True):
    boon: Boon


class HealthChanged(Cue, frozen=True):
    change: int
    health: int
    harm: Harm | None
    source: Creature | None


class StatusBegan(Cue, frozen=True):
    status: Status


class StatusEnded(Cue, frozen=True):
    status: Status


class Summoned(Cue, frozen=True):
    spot: Spot
    by: Creature


class Died(Cue, frozen=True):
    harm: Harm
    source: Creature | None


class PhaseBegan(Cue, frozen=True):
    number: int


class BossMet(Cue, frozen=True):
    pass


class FragmentTaken(Cue, frozen=True):
    pass


class Descended(Cue, frozen=True):
    """The level is a new one, and no earlier cue's creature but the hero is on it."""


class Mapped(Cue, frozen=True):
    pass


class Opened(Cue, frozen=True):
    """She stands on a chest or a pile that she has not looked into."""


class Told(Cue, frozen=True):
    """Something that only words can show."""

    words: str
