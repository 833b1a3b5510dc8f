"""The one writer of which animation each body plays."""

import math

from rampfire.systems.plan import DrawPlan
from rampfire.systems.scene.entity import Action, RenderEntity

_NO_ACTION = (-1, 0, 0, 0, 0)


class Animator:
    """Writes the bodies' `clips` columns: the animation that each rests in, and a clip that interrupts it."""

    def __init__(self, plan: DrawPlan) -> None:
        self._number, self._put = plan.timings.number, plan.bodies.claim("clips").put

    def play(self, entity: RenderEntity, action: Action | None) -> None:
        """Have a body play a clip in place of any other, or go back to rest."""
        entity.action = action
        self.write(entity)

    def write(self, entity: RenderEntity) -> None:
        """Bring a body's columns up to date with its figure, in which its clips may have other frames now."""
        if entity.row < 0 or not (figure := entity.figure):
            return
        rest, since, action, clip = figure.picture.timing, entity.playing_since, entity.action, None
        if entity.chosen_clip is None:
            clip = action and (figure.clip(action.name, action.is_leftward) if action.name else rest)
        elif (clip := figure.clips[entity.chosen_clip]).returns:
            action = Action(entity.chosen_clip, False, since, since + clip.total_seconds, 0, 1)
        else:
            rest, clip = clip, None
        if rest and figure.is_breathing and entity.chosen_clip is None:
            since = -math.fmod(entity.seed / 1000, rest.total_seconds)
        played = (self._number(clip), *action[2:]) if clip and action else _NO_ACTION
        self._put(entity.row, (self._number(rest), since, *played))
