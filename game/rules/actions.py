"""Everything that a player can do. Those that only handle items take no turn."""

from dataclasses import dataclass

from rampfire.game.rules.catalog import Slot, Spell
from rampfire.game.rules.grid import Spot


@dataclass(frozen=True)
class Walk:
    """A step, or a blow at whoever stands there. `Walk(0, 0)` waits."""

    dx: int
    dy: int

    @classmethod
    def between(cls, start: Spot, end: Spot) -> "Walk":
        return cls(end.x - start.x, end.y - start.y)


@dataclass(frozen=True)
class Cast:
    spell: Spell
    target: Spot


@dataclass(frozen=True)
class Descend:
    pass


@dataclass(frozen=True)
class Use:
    """Drink, read or put on one of a stack in the pack."""

    index: int


@dataclass(frozen=True)
class TakeOff:
    slot: Slot


@dataclass(frozen=True)
class Take:
    """Take some of a stack from the chest or pile underfoot."""

    index: int
    count: int


@dataclass(frozen=True)
class Put:
    """Put some of a stack into the chest or pile underfoot, or else into a new pile."""

    index: int
    count: int


@dataclass(frozen=True)
class Split:
    """Part `count` from a stack in the pack."""

    index: int
    count: int


@dataclass(frozen=True)
class Choose:
    """Choose one of the boons that are on offer."""

    index: int


Action = Walk | Cast | Choose | Descend | Use | TakeOff | Take | Put | Split
WAIT = Walk(0, 0)
