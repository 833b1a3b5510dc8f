"""Cues that change how an entity's body looks: flashes, and effects that are gained or lost."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import esper

from rampfire.components import Effect, cues
from rampfire.components.color import to_unit
from rampfire.components.effect import looks_of
from rampfire.systems.scene import Described
from rampfire.systems.timeline.clip_players import ClipPlayer
from rampfire.systems.timeline.player import CuePlayer, CueType, Participant

FLASH_SECONDS, RECOIL_TILES = 0.15, 0.19


class BodyPlayer(CuePlayer[CueType]):
    """Plays a result on the body of its cue's `entity`."""

    def read_cue(self, cue: Any) -> None:
        """Its subject is the cue's entity."""
        self.subject = cue.entity

    @property
    def target(self) -> Participant:
        """The participant that it plays on."""
        return self.participants[self.subject]


class FlashPlayer(BodyPlayer[cues.Flash], plays=cues.Flash):
    """Flashes a body: it holds for a third of the time, and then fades."""

    length = FLASH_SECONDS
    """The cue's own seconds, of which the flash takes the first."""

    def prepare(self) -> float:
        """Every flash is as long."""
        return FLASH_SECONDS

    def pose(self, progress: float) -> None:
        """Tint the body."""
        left = 1 - progress * self.length / FLASH_SECONDS
        (red, green, blue, alpha), level = to_unit(self.cue.color), 1 if left > 2 / 3 else 1.5 * left * (left > 0)
        self.context.poses.flash(self.target.entity, (red, green, blue, 0.85 * alpha * level * level * (3 - 2 * level)))

    def finish(self) -> None:
        """Take the tint off."""
        self.pose(1)


class FlinchPlayer(FlashPlayer, ClipPlayer[Any], plays=cues.Flinch):
    """Flashes a body as it plays its hit clip, unless it is about to land a blow of its own."""

    def read_cue(self, cue: Any) -> None:
        """It recoils from its source."""
        self.subject, self.cause = cue.entity, cue.source

    def prepare(self) -> float:
        """It lasts for the flash and for the clip."""
        times = self.times_of(self.target, "hit")
        self._has_clip, self.length = bool(times), max(times[0], FLASH_SECONDS) if times else FLASH_SECONDS
        return self.length

    def begin(self) -> None:
        """Play the clip."""
        if self._has_clip and self.is_shown and not ((acting := self.target.playing) and acting.landing > self.start):
            self.start_clip(self.target, "hit", self.direction[0] or -1, turns=False)

    def pose(self, progress: float) -> None:
        """Tint the body, and knock it away from the blow."""
        FlashPlayer.pose(self, progress)
        if self.sees_origin:
            share, (x, y) = min(progress * self.length / FLASH_SECONDS, 1), self.direction
            tiles = self.context.comfort.swing(RECOIL_TILES) * min(1.6 * (1 - share), 1) ** 2 * min(8 * share, 1)
            self.context.poses.recoil(self.target.entity, x * tiles, y * tiles)

    def finish(self) -> None:
        """Take the tint off, and end the clip."""
        FlashPlayer.finish(self)
        ClipPlayer.finish(self)


class ChangePlayer(BodyPlayer[CueType]):
    """Changes the effects that a body is held with."""

    def change(self, kind: type[Effect], effect: Effect | None) -> None:
        """Show this effect in place of any of its kind, or none of that kind."""
        target, overrides = self.target, self.context.overrides
        # The world can no longer confirm the change, so it must not undo it either.
        if not (target.stays_held or esper.entity_exists(target.entity.id)):
            target.stays_held = True
            overrides.hold(target.entity)
        assert target.entity.override
        others = {it: described for it, described in (target.entity.override.held or {}).items() if it is not kind}
        overrides.show_held(target.entity, others | ({kind: (effect, looks_of(effect))} if effect else {}))


class GainPlayer(ChangePlayer[cues.Gain], plays=cues.Gain):
    """Shows an effect from its moment on."""

    def read_cue(self, cue: cues.Gain) -> None:
        """Load what the effect needs, so that a bad name raises in `play`."""
        self.subject = cue.entity
        self.context.scene.preload([cue.effect], keep=False)

    def begin(self) -> None:
        """Show the effect."""
        self.change(type(self.cue.effect), self.cue.effect)


class LosePlayer(ChangePlayer[cues.Lose], plays=cues.Lose):
    """Ends an effect at its moment."""

    def begin(self) -> None:
        """Begin the effect's exit."""
        self.change(self.cue.kind, None)


@dataclass(frozen=True)
class CatchUp(cues.Cue):
    """A cue between two turns that shows the effects the first one left, which steady fire would hold back."""

    entity: int
    described: Mapping[type[Effect], Described]


class CatchUpPlayer(BodyPlayer[CatchUp], plays=CatchUp):
    """Plays a `CatchUp`."""

    def begin(self) -> None:
        """Show the effects that the last turn left, unless the entity is gone from the world."""
        if not self.target.stays_held:
            self.context.overrides.show_held(self.target.entity, self.cue.described)
