"""Cues that are played by an entity's own body."""

from dataclasses import dataclass

import esper
import numpy as np
from numpy.typing import NDArray

from rampfire.components import Color, Effect, cues, looks
from rampfire.components.cues import Place
from rampfire.systems.effects.showing import Described
from rampfire.systems.timeline.act import Act
from rampfire.systems.timeline.burst_styles import scattering
from rampfire.systems.timeline.bursts import Manner

LUNGE_TILES = 0.42
FLASH_SECONDS = 0.05
# Long enough for the last blow's flash to fade and its flames to rise.
DYING_SECONDS = 0.22


class StepAct(Act[cues.Step]):
    blocks = pins = True
    landing_share = 1

    @property
    def doer(self) -> Place:
        return self.cue.entity

    @property
    def subject(self) -> Place:
        x, y = self.cue.to or self.venue.spot_of(self.role.actor, "home").tolist()
        return x, y

    @property
    def holds_effects(self) -> bool:
        return False

    def on_handed_in(self) -> None:
        if self.cue.start and self.role.pins == 1:
            self.role.pinned = np.array(self.cue.start, float)

    def prepare(self) -> float:
        self.role.planned, self.role.moving = self.aim, self
        self.origin = np.array(self.cue.start, float) if self.cue.start else self.origin
        is_hidden = not self.venue.effects.plan.bodies["color"][self.role.actor.body.row, 3]
        self.is_shown = (self.is_shown or self.sees_origin) and not is_hidden
        return self.cue.seconds

    def pose(self, progress: float) -> None:
        hop = self.venue.comfort.swing(self.cue.hop) * 4 * progress * (1 - progress)
        self.venue.put(self.role.actor, self.origin + (self.aim - self.origin) * progress, hop)

    def finish(self) -> None:
        self.role.pinned = self.aim


class LungeAct(Act[cues.Lunge]):
    blocks = pins = True
    landing_share = 0.5

    @property
    def doer(self) -> Place:
        return self.cue.entity

    @property
    def subject(self) -> Place:
        return self.cue.target

    def prepare(self) -> float:
        self.is_shown = self.sees_origin
        return self.cue.seconds

    def struck_tiles(self) -> NDArray[np.float64]:
        return self.aim[np.newaxis]

    def pose(self, progress: float) -> None:
        # It gathers speed up to the blow, and eases back.
        thrust = (1 - abs(2 * progress - 1)) ** 2
        self.venue.put(self.role.actor, self.origin + self.direction * LUNGE_TILES * thrust)


@dataclass
class HitFlash(Effect):
    color: Color = "white"

    entrance_seconds = 0
    exit_seconds = 0.1

    def describe(self) -> list[looks.Look]:
        return [looks.Flash(self.color, 0.85)]


class FlashAct(Act[cues.Flash]):
    _flash: HitFlash | None = None

    def prepare(self) -> float:
        return FLASH_SECONDS

    def begin(self) -> None:
        if self.is_shown:
            self._flash = HitFlash(self.cue.color)
            self.venue.overrides.lend(self.role.actor, self._flash, self.venue.now)

    def finish(self) -> None:
        if self._flash:
            self.venue.overrides.take_back(self.role.actor, self._flash, self.venue.now)


class ChangeAct(Act[cues.Gain | cues.Lose]):
    def check(self) -> None:
        if isinstance(self.cue, cues.Gain):
            self.venue.effects.prepare([self.cue.effect])

    def begin(self) -> None:
        cue, role = self.cue, self.role
        # The world can no longer confirm the change, so it must not undo it either.
        if not (role.stays_held or esper.entity_exists(cue.entity)):
            role.stays_held = True
            self.venue.overrides.hold(role.actor)
        kind, effect = (type(cue.effect), cue.effect) if isinstance(cue, cues.Gain) else (cue.kind, None)
        self.venue.overrides.change_held(role.actor, kind, effect, self.venue.now)


@dataclass(frozen=True)
class CatchUp(cues.Cue):
    """Between two turns, the effects that the first one left. Without it, steady fire would hold them for ever."""

    entity: int
    described: list[Described]


class CatchUpAct(Act[CatchUp]):
    def begin(self) -> None:
        if not self.role.stays_held:
            self.venue.overrides.replace_held(self.role.actor, self.cue.described, self.venue.now)


class BurstAct(Act[cues.Shatter | cues.Summon]):
    """The burst itself plays on by itself."""

    blocks = True
    landing_share = 1

    @property
    def holds_effects(self) -> bool:
        return False

    def check(self) -> None:
        scattering(self.cue.style, None, None)

    def on_handed_in(self) -> None:
        if isinstance(self.cue, cues.Shatter):
            self.role.shatters_to_come += 1
        elif not self.role.shatters_to_come:
            self.role.actor.body.write(scatter=1)

    def delay(self) -> float:
        role = self.role
        acted = role.acting.end - self.start if role.acting else 0
        is_dying = isinstance(self.cue, cues.Shatter) and self.is_shown and role.struck is not None
        return max(acted, self.venue.comfort.seconds(DYING_SECONDS) * is_dying)

    def prepare(self) -> float:
        # Whatever a summoned creature does waits until it can be made out.
        return self.cue.seconds * 0.6 * isinstance(self.cue, cues.Summon)

    def struck_tiles(self) -> NDArray[np.float64]:
        return self.aim[np.newaxis]

    def begin(self) -> None:
        cue, body = self.cue, self.role.actor.body
        self.role.shatters_to_come -= isinstance(cue, cues.Shatter)
        if not body.is_released and body.picture:
            play = self.venue.bursts.summon if isinstance(cue, cues.Summon) else self.venue.bursts.shatter
            x, y = self.direction.tolist()
            self.venue.put(self.role.actor, self.aim if self.role.pins else self.venue.spot_of(self.role.actor, "home"))
            play(cue.entity, cue.seconds * self.is_shown, Manner(cue.style, cue.shard_px, (x, y)))
