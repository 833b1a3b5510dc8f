"""One cue, from the moment it is handed in to its end. A new kind of cue is one subclass of `CuePlayer`."""

import math
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rampfire.components.cues import Cue, Place, Spot
from rampfire.systems.comfort import FlashGuard
from rampfire.systems.plan.shapes import ShapePlan
from rampfire.systems.scene import RenderEntity, Scene
from rampfire.systems.timeline.bursts import Bursts
from rampfire.systems.timeline.poses import Poses
from rampfire.systems.timeline.sight import CueSight

CueType = TypeVar("CueType", bound=Cue)
Shared = TypeVar("Shared")
Tile = tuple[int, int]
MICROSECONDS = 1_000_000
"""The microseconds in a second. The timeline counts in whole ones, as the clock does."""

PLAYERS: dict[type[Cue], type["CuePlayer[Any]"]] = {}
"""Each subclass of `CuePlayer` enters itself here, for the cues that it `plays`."""


class Arrival(NamedTuple):
    """A player's passing over one tile on its way, which later cues wait for as they do for a landing."""

    player: "CuePlayer[Any]"
    share: float

    @property
    def landing(self) -> int:
        """When that is, however the player has been hurried."""
        return self.player.start + round((self.player.landing - self.player.start) * self.share)


class Participant:
    """An entity that cues name. It is kept on screen until the last of them is over."""

    uses = pins = shatters_to_come = 0
    """How many players name it, say where it stands, and have yet to shatter it.

    While there are pins, it stands where the timeline has it and not where the world does.
    """
    heading: Spot | None = None
    """Where the last step that was handed in says that it goes."""
    planned: Spot | None = None
    """Where the steps that are scheduled leave it."""
    moving: "CuePlayer[Any] | None" = None
    acting: "CuePlayer[Any] | None" = None
    struck: "CuePlayer[Any] | None" = None
    """Its latest step; its latest action of any kind; and the last thing to land on it."""
    playing: "CuePlayer[Any] | None" = None
    """The player whose clip it shows."""
    spot: Spot
    is_visible: bool
    """Where it stands on screen and whether it shows at all, as of when cues were last scheduled."""
    stays_held = False
    """Has a cue changed its effects after it was deleted? They then stay so until it is let go."""
    held_in_update = -1
    """The update in which a player last held its looks."""

    def __init__(self, entity: RenderEntity) -> None:
        self.entity = entity


class CueContext:
    """What all the players of one timeline share."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.clock, self.comfort, self.overrides = scene, scene.clock, scene.comfort, scene.overrides
        self.poses, self.flashes = Poses(scene), FlashGuard(scene.comfort)
        self.bursts = Bursts(scene, self.poses)
        self.real_seconds = 0.0
        self.shake, self.flash = (0.0, 0.0), (0.0, 0.0, 0.0, 0.0)
        """The picture's shake, in tiles, and its flash, as a premultiplied color. Posed players add to them."""
        self.shapes: list[ShapePlan] = []
        """The areas to draw, to which posed players add."""
        self.at_moments_end: dict[Callable[[], None], None] = {}
        """What to call once every cue that begins at the present moment has."""
        self._shared: dict[Callable[[Scene], Any], Any] = {}
        self.struck: MutableMapping[Tile, CuePlayer[Any] | Arrival] = {}
        """The last thing to land on each tile."""
        self.barrier: CuePlayer[Any] | None = None
        self.last_call: CuePlayer[Any] | None = None
        self.since_wait: dict[CuePlayer[Any], None] = {}
        self.since_done: dict[CuePlayer[Any], None] = {}
        """The players scheduled since the last `Wait`, and since the last `on_done`. Their times may yet be hurried."""

    def shared(self, kind: Callable[[Scene], Shared]) -> Shared:
        """The one object of a class that some kind of player keeps its common state in."""
        found: Shared = self._shared.get(kind) or self._shared.setdefault(kind, kind(self.scene))
        return found

    def forget(self, player: "CuePlayer[Any]") -> None:
        """Drop a player that is over, since nothing need wait for it."""
        self.since_wait.pop(player, None)
        self.since_done.pop(player, None)
        for tile in (*player.tiles, *player.arrivals):
            if (last := self.struck.get(tile)) is player or (isinstance(last, Arrival) and last.player is player):
                del self.struck[tile]
        self.barrier, self.last_call = (None if it is player else it for it in (self.barrier, self.last_call))


class CuePlayer(Generic[CueType]):
    """Plays one cue. It begins at `start`, lands at `landing` and is over at `end`. Unshown, all three are one moment.

    Its *doer* is who takes an action, its *subject* what that happens to, and its *cause* where a blow came from.
    """

    blocks = False
    """Is the timeline busy until its end? If not, it only lingers after it has landed, and that is never hurried."""
    is_awaited: ClassVar[bool] = True
    """Does a `Wait` wait for its end?"""
    is_burst: ClassVar[bool] = False
    """Does it start a burst, which keeps the stage busy after the timeline is done with it?"""
    winds_up: ClassVar[bool] = False
    """May its doer's next action begin as it lands, and not only when it is over?"""
    pins: ClassVar[bool] = False
    """Does it say where its doer stands?"""
    holds: ClassVar[bool] = True
    """Must its subject's looks stay as they are until it lands?"""
    is_prop: ClassVar[bool] = False
    """Once it has landed, it has no more need of the entities that it names."""

    # These are set on the instance as it is handed in and scheduled.
    doer: Place | None = None
    subject: Place | None = None
    cause: Place | None = None
    reach: float = 0
    """How many tiles from its subject it shows."""
    landing_share: float = 0
    start = landing = end = moments_passed = 0
    is_shown = sees_origin = False
    origin = aim = (0.0, 0.0)
    """Where its doer or its cause, and its subject, will be when it begins."""
    aim_span: tuple[float, float] = (1, 1)
    held: Participant | None = None
    tiles: Iterable[Tile] = ()
    """Results on these wait until it has landed."""
    arrivals: Mapping[Tile, float] = {}
    """Results on these wait until it is this share of the way to its landing."""
    sight: CueSight

    def __init_subclass__(cls, plays: type[Cue] | None = None) -> None:
        super().__init_subclass__()
        if plays:
            PLAYERS[plays] = cls

    def __init__(self, cue: CueType, context: CueContext) -> None:
        self.cue, self.context = cue, context
        self.participants: dict[Place | None, Participant] = {}
        self.read_cue(cue)

    def read_cue(self, cue: CueType) -> None:
        """Name its places, and raise now for whatever could not be shown later. It must change nothing else."""

    def prelude(self) -> "CuePlayer[Any] | None":
        """What must play just before it, such as the clip of whoever casts it."""
        return None

    def without_bodies(self) -> "CuePlayer[Any]":
        """What plays in its place if its doer or its subject is an entity with no body."""
        return _Unseen(Cue(), self.context)

    def on_handed_in(self) -> None:
        """A hook for when it has been handed in, and its participants are known."""

    def locate(self, previous: "CuePlayer[Any] | None") -> None:
        """Find its places. One with no subject is skipped if the cue before it is out of sight."""
        if self.subject is None:
            self.is_shown = previous is None or previous.is_shown
        else:
            self.aim, self.aim_span, self.is_shown = self.find(self.subject)
        source = self.doer or self.cause
        if type(source) is tuple or source in self.participants:
            self.origin, _, self.sees_origin = self.find(source)

    def earliest_start(self, previous: "CuePlayer[Any] | None") -> int:
        """When everything that it depends on will have happened."""
        context, doer, subject = self.context, self.participants.get(self.doer), self.participants.get(self.subject)
        awaited: tuple[CuePlayer[Any] | Arrival | None, ...]
        start = context.barrier.end if context.barrier else 0
        if subject and subject.moving:
            start = max(start, subject.moving.end)
        if doer and doer.acting:
            start = max(start, doer.acting.landing if doer.acting.winds_up else doer.acting.end)
        if doer:
            awaited = doer.struck, previous if self.subject is None else None
        elif self.doer:
            awaited = context.struck.get(tile_of(self.origin)), None
        elif self.subject:
            # A result waits for what is on its way to its place.
            awaited = (
                context.struck.get(tile_of(self.aim)) if context.struck else None,
                subject.struck if subject else None,
            )
        else:
            awaited = previous, None
        for it in awaited:
            if it and it.landing > start:
                start = it.landing
        return start

    def places(self) -> Iterable[Place | None]:
        """Every entity and tile that its cue names."""
        return self.subject, self.doer, self.cause

    def prepare(self) -> float:
        """With its places known, settle `is_shown` and `tiles`, and return its seconds at normal speed."""
        return 0

    def on_scheduled(self) -> None:
        """Note it, now that its times are known, wherever later cues will look for what to wait for."""
        self.context.since_wait[self] = self.context.since_done[self] = None
        if doer := self.participants.get(self.doer):
            doer.acting = self
        self.note_strikes()

    def note_strikes(self) -> None:
        """Make results on its subject and on its tiles wait for it."""
        subject = self.participants.get(self.subject)
        if subject and not (subject.struck and subject.struck.landing > self.landing):
            subject.struck = self
        for tile in self.tiles:
            if (other := self.context.struck.get(tile)) is None or other.landing <= self.landing:
                self.context.struck[tile] = self
        for tile, share in self.arrivals.items() if self.arrivals else ():
            arrival = Arrival(self, share)
            if (other := self.context.struck.get(tile)) is None or other.landing <= arrival.landing:
                self.context.struck[tile] = arrival

    def begin(self) -> None:
        """A hook for when its start has come."""

    def on_hurried(self) -> None:
        """A hook for when its times have changed after it began."""

    def pose(self, progress: float) -> None:
        """Show it this far through. It is called only while it is shown."""

    def finish(self) -> None:
        """A hook for when its end has come."""

    @property
    def seconds(self) -> float:
        """How long it plays."""
        return (self.end - self.start) / MICROSECONDS

    @property
    def direction(self) -> Spot:
        """The way that the blow goes, as a unit vector. It is zero where that would point to something unseen."""
        x, y = self.aim[0] - self.origin[0], self.aim[1] - self.origin[1]
        share = self.sees_origin / (math.hypot(x, y) or 1)
        return x * share, y * share

    def find(self, place: Any) -> tuple[Spot, tuple[float, float], bool]:
        """Where a place will be, the tiles that it stands on, and whether it will be seen there."""
        if (participant := self.participants.get(place)) is None:
            return place, (1, 1), self.sight.sees(place)
        spot, span = participant.planned or participant.spot, participant.entity.span
        return spot, span, participant.is_visible and self.sight.sees(spot, span)


class _Unseen(CuePlayer[Cue]):
    """Stands for a cue about no body, so that those that follow it are unseen too."""

    def locate(self, previous: CuePlayer[Any] | None) -> None:
        """It has no place."""


@lru_cache(256)
def player_for(kind: type) -> tuple[type[CuePlayer[Any]] | None, bool]:
    """The player of a kind of cue, if it has one, and whether that kind describes itself as other cues."""
    player = next((PLAYERS[it] for it in kind.__mro__ if it in PLAYERS), None)
    return player, issubclass(kind, Cue) and kind.describe is not Cue.describe


def tile_of(spot: Spot) -> Tile:
    """The tile that a spot lies on."""
    return math.floor(spot[0] + 0.5), math.floor(spot[1] + 0.5)
