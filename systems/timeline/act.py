"""One cue, from the moment it is handed in to its end."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from rampfire.components.cues import Cue, Place
from rampfire.systems.comfort import FlashGuard
from rampfire.systems.effects import EntityEffectSystem
from rampfire.systems.effects.actor import Actor
from rampfire.systems.timeline.bursts import Bursts

Spot = NDArray[np.float64]
"""x and y, as in a `Position`."""
CueType = TypeVar("CueType", bound=Cue)


@dataclass(eq=False)
class Role:
    """An entity that cues name. It is kept on screen until the last of them is over."""

    actor: Actor
    uses: int = 0
    pins: int = 0
    """While there are any, it stands on `pinned` and not where the world has it."""
    pinned: Spot = field(default_factory=lambda: np.zeros(2))
    planned: Spot | None = None
    """Where the steps scheduled so far leave it."""
    moving: "Act[Any] | None" = None
    acting: "Act[Any] | None" = None
    struck: "Act[Any] | None" = None
    """Its latest step; its latest action of any kind; and the last thing to land on it."""
    stays_held: bool = False
    held_in_update: int = -1
    shatters_to_come: int = 0


class Venue:
    """What acts work on."""

    def __init__(self, effects: EntityEffectSystem, bursts: Bursts) -> None:
        self.effects, self.bursts = effects, bursts
        self.overrides, self.comfort, self.ground = effects.overrides, effects.comfort, effects.ground
        self.flashes = FlashGuard(self.comfort)
        self.real_seconds = 0.0
        self.shake, self.flash = np.zeros(2), np.zeros(4)
        self.numbers: list[tuple[tuple[int, int], float]] = []
        """The tile and the start of each that is still low enough to be in the way of another."""

    @property
    def now(self) -> float:
        return self.effects.clock.now

    def spot_of(self, actor: Actor, column: str = "center") -> Spot:
        return np.asarray(self.effects.plan.bodies[column][actor.body.row] / self.ground.tile_size - 0.5, float)

    def put(self, actor: Actor, spot: Spot, lift: float = 0) -> None:
        bodies, row, tile_size = self.effects.plan.bodies, actor.body.row, self.ground.tile_size
        if actor.body.is_released:
            return
        center = ((spot + 0.5) * tile_size).astype(np.float32)
        if (bodies["center"][row] != center).any():
            bodies.write(row, center=center)
        bodies.adjust(row, nudge=(0, lift * tile_size), shift=(0, lift * tile_size))


class Act(Generic[CueType]):
    """It begins at `start`, lands at `landing` and is over at `end`. Unshown, all three are one moment."""

    blocks: ClassVar[bool] = False
    """Does the timeline count as busy until its end? If not, it only lingers, and is never hurried."""
    landing_share: ClassVar[float] = 0
    pins: ClassVar[bool] = False
    is_prop: ClassVar[bool] = False
    """Once it has landed, it has no more need of the entities that it names."""

    def __init__(self, cue: CueType, venue: Venue) -> None:
        self.cue, self.venue = cue, venue
        self.roles: dict[int, Role] = {}
        self.held: Role | None = None
        self.start = self.landing = self.end = 0.0
        self.moments_passed = 0
        self.is_shown = False
        self.origin = self.aim = np.zeros(2)
        """Where its doer and its subject will be when it begins."""
        self.aim_span = (1.0, 1.0)
        self.sees_origin = False
        self.sight: NDArray[Any] | None = None
        """The field of view when it was handed in. What was unseen then stays so, though a later turn sees more."""

    @property
    def doer(self) -> Place | None:
        """For an action, who does it."""
        return None

    @property
    def cause(self) -> Place | None:
        """For a result, where the blow came from."""
        return getattr(self.cue, "source", None)

    @property
    def subject(self) -> Place | None:
        """What it happens to."""
        return getattr(self.cue, "entity", None) or getattr(self.cue, "at", None)

    @property
    def role(self) -> Role:
        return self.roles[getattr(self.cue, "entity", 0)]

    @property
    def holds_effects(self) -> bool:
        """Must its subject's effects stay as they are until it lands?"""
        return True

    @property
    def direction(self) -> Spot:
        """Of the blow, as a unit vector. It is zero where that would point to something unseen."""
        way = self.aim - self.origin
        return np.asarray(way / (np.hypot(*way) or 1) * self.sees_origin)

    def sees(self, spots: NDArray[np.float64]) -> NDArray[np.bool_]:
        return self.venue.ground.is_seen(spots, self.sight)

    def check(self) -> None:
        """Raise now for whatever could not be shown later."""
        if (ramp := getattr(self.cue, "ramp", None)) is not None:
            self.venue.effects.ramps.resolve(ramp)

    def on_handed_in(self) -> None:
        pass

    def prepare(self) -> float:
        """With its places known, settle `is_shown` and return its seconds at normal speed."""
        return float(getattr(self.cue, "seconds", 0))

    def delay(self) -> float:
        return 0

    def struck_tiles(self) -> NDArray[np.float64]:
        """Rows of x and y. Results there wait until it has landed."""
        return np.zeros((0, 2))

    def begin(self) -> None:
        pass

    def pose(self, progress: float) -> None:
        """Only while it is shown."""

    def finish(self) -> None:
        pass
