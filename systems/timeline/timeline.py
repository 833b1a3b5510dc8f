"""Takes cues in, and plays their acts as the clock passes."""

import heapq
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from rampfire.components import checks, cues
from rampfire.systems.effects import EntityEffectSystem
from rampfire.systems.effects.actor import Actor
from rampfire.systems.timeline.act import Act, Role, Venue
from rampfire.systems.timeline.body_acts import CatchUp, CatchUpAct
from rampfire.systems.timeline.bursts import Bursts
from rampfire.systems.timeline.casting import acts_for
from rampfire.systems.timeline.schedule import AnyAct, Schedule
from rampfire.systems.timeline.screen_acts import MissingAct
from rampfire.systems.transitions.playback import OnDone

HURRIED_SECONDS = 0.06
BEGIN, LAND, FINISH = range(3)


class Timeline:
    def __init__(self, effects: EntityEffectSystem, bursts: Bursts) -> None:
        self._effects, self._venue = effects, Venue(effects, bursts)
        self._schedule = Schedule(self._venue)
        self._roles: dict[Actor, Role] = {}
        self._handed_in: list[list[AnyAct]] = []
        self._acts: dict[AnyAct, int] = {}
        """Those that are scheduled, numbered in the order in which they were handed in."""
        self._serials = itertools.count()
        self._moments: list[tuple[float, int, AnyAct]] = []
        """A heap of each act's next start, landing or end."""
        self._restarts = 0
        self.version = 0
        """Changes when acts are moved in time, which changes the picture though the clock stands still."""

    @property
    def busy(self) -> bool:
        """Is anything yet to be shown? Numbers and sparks that only linger do not count."""
        return bool(self._handed_in) or any(act.blocks or not act.moments_passed for act in self._acts)

    @property
    def shake(self) -> tuple[float, float]:
        """How far the picture is moved right now, in world pixels, for what a host draws itself."""
        return self._effects.plan.shake

    def play(self, *turn: cues.Cue, hurry: bool = True, on_done: OnDone = None) -> None:
        """Show these from the next update on. Unless `hurry` is off, what is left from before speeds up."""
        ending = [] if on_done is None else [cues.Wait(), cues.Call(on_done)]
        acts = acts_for([*turn, *ending], self._venue)
        self._venue.overrides.check_world()
        if self._restarts != self._venue.overrides.restarts:
            self._forget_the_old_world()
        acts = [*self._catch_ups(acts), *acts]
        level = self._venue.ground.level
        sight = level.visible.copy() if level and self._venue.overrides.has_map(level) else None
        for place, act in enumerate(acts):
            acts[place] = act if self._take_on(act) else MissingAct(cues.Cue(), self._venue)
            act.sight = sight
        self._handed_in.append(acts)
        if hurry:
            self.hurry()

    def hurry(self, seconds: float = HURRIED_SECONDS) -> None:
        """Speed the backlog up to end within `seconds`, still in order. Bursts play on."""
        now = self._venue.now
        left = max((act.end if act.blocks else act.landing for act in self._acts), default=now) - now
        if left > checks.not_negative("seconds", seconds):
            for act in self._acts:
                lingers = act.end - act.landing
                start, act.landing, end = (
                    round(now + (it - now) * seconds / left, 6) for it in (act.start, act.landing, act.end)
                )
                if act.blocks:
                    act.start, act.end = start, end
                elif act.moments_passed < LAND + 1:
                    act.start, act.end = start, round(act.landing + lingers, 6)
            self._moments, self.version = [], self.version + 1
            self._queue_up(self._acts)

    def advance(self, delta_time: float) -> None:
        """Move the clock on, stopping at each act's moments so that every change is dated exactly."""
        clock, venue = self._effects.clock, self._venue
        if not (self._handed_in or self._moments):
            clock.advance(delta_time)
            venue.real_seconds += delta_time
            return
        began, until, real_began = clock.now, clock.after(delta_time), venue.real_seconds
        try:
            if self._effects.is_current:
                self._schedule_new()
                while self._moments and (moment := self._moments[0][0]) <= round(until, 6):
                    clock.seek(max(moment, clock.now))
                    share = (clock.now - began) / (until - began) if until > began else 0
                    venue.real_seconds = round(real_began + delta_time * share, 6)
                    self._pass_next_moment()
        finally:
            clock.seek(until)
            venue.real_seconds = real_began + delta_time

    def settle(self) -> None:
        """Finish everything now, what only lingers too."""
        self.version += 1
        if self._effects.is_current:
            self._schedule_new()
            while self._moments:
                self._pass_next_moment()

    def pose(self) -> None:
        """Put everything where it is at the clock's time."""
        venue, plan = self._venue, self._effects.plan
        if not (self._roles or self._acts or plan.flash[3] or any(plan.shake)):
            return
        venue.shake, venue.flash = np.zeros(2), np.zeros(4)
        playing = [act for act in self._acts if act.is_shown and act.moments_passed]
        moving = {act.role for act in playing if act.pins}
        for role in self._roles.values():
            if role.pins and role not in moving:
                venue.put(role.actor, role.pinned)
        for act in playing:
            seconds = act.end - act.start
            act.pose(min(max((venue.now - act.start) / seconds, 0), 1) if seconds else 1)
        (x, y), (red, green, blue, alpha) = np.rint(venue.shake * venue.ground.tile_size).tolist(), venue.flash.tolist()
        plan.shake, plan.flash = (x, y), (red, green, blue, alpha)

    def _take_on(self, act: Act[Any]) -> bool:
        """Keep the entities that it names. A cue about one that has no body shows nothing, though a call is made."""
        overrides = self._venue.overrides
        named = {name: it for name, it in vars(act.cue).items() if name in ("entity", "source", "target", "at")}
        actors = {it: overrides.find(it, self._venue.now) for it in named.values() if isinstance(it, int)}
        needed = [it for name, it in named.items() if name != "source" or act.doer is not None]
        if any(isinstance(it, int) and actors[it] is None for it in needed):
            if not isinstance(act.cue, cues.Call):
                return False
            act.cue = cues.Call(act.cue.function)
        for entity, actor in actors.items():
            if actor:
                role = act.roles[entity] = self._roles.setdefault(actor, Role(actor))
                role.uses += 1
                overrides.keep(actor)
        if act.pins:
            if not act.role.pins:
                act.role.pinned = self._venue.spot_of(act.role.actor)
            act.role.pins += 1
        if act.holds_effects and isinstance(act.subject, int):
            act.held = act.roles[act.subject]
            act.held.held_in_update = self._effects.plan.updates
            overrides.hold(act.held.actor)
        act.on_handed_in()
        return True

    def _catch_ups(self, acts: list[AnyAct]) -> Iterator[AnyAct]:
        """For the entities that these will hold, and that an earlier turn holds still."""
        subjects = {act.subject for act in acts if act.holds_effects}
        for role in self._roles.values() if self._acts else ():
            is_still_held = role.actor.is_held and role.held_in_update != self._effects.plan.updates
            if is_still_held and role.actor.entity in subjects:
                yield CatchUpAct(CatchUp(role.actor.entity, role.actor.described), self._venue)

    def _schedule_new(self) -> None:
        if self._restarts != self._venue.overrides.restarts:
            self._forget_the_old_world()
        if self._handed_in and not self._acts:
            self._schedule = Schedule(self._venue)
        for role in self._roles.values() if self._handed_in else ():
            self._effects.hosted.refresh(role.actor.body)
        while self._handed_in:
            self._schedule.add(acts := self._handed_in.pop(0))
            self._acts.update((act, next(self._serials)) for act in acts)
            self._queue_up(acts)

    def _forget_the_old_world(self) -> None:
        """Its cues are over, though their calls are still made."""
        self._restarts = self._venue.overrides.restarts
        self._acts.update((act, next(self._serials)) for acts in self._handed_in for act in acts)
        self._handed_in, self._moments = [], []
        for act in self._acts:
            act.is_shown, act.start, act.landing, act.end = False, *(self._venue.now,) * 3
        self._queue_up(self._acts)

    def _queue_up(self, acts: Iterable[AnyAct]) -> None:
        for act in acts:
            moment = (act.start, act.landing, act.end)[act.moments_passed]
            heapq.heappush(self._moments, (moment, self._acts[act], act))

    def _pass_next_moment(self) -> None:
        *_, act = heapq.heappop(self._moments)
        # All is put in order first, so that a callback may raise or play more.
        stage, act.moments_passed = act.moments_passed, act.moments_passed + 1
        if stage == FINISH:
            del self._acts[act]
            try:
                act.finish()
            finally:
                self._let_go(act)
            return
        self._queue_up([act])
        if stage == BEGIN:
            act.begin()
            return
        if act.held:
            self._venue.overrides.resume(act.held.actor, self._venue.now)
        if act.is_prop:
            self._let_go(act)

    def _let_go(self, act: AnyAct) -> None:
        venue = self._venue
        if act.pins:
            role = act.role
            role.pins -= 1
            if not role.actor.body.is_released:
                venue.put(role.actor, role.pinned if role.pins else venue.spot_of(role.actor, "home"))
            role.planned = role.planned if role.pins else None
        while act.roles:
            _, role = act.roles.popitem()
            role.uses -= 1
            if not role.uses:
                del self._roles[role.actor]
                if role.stays_held:
                    venue.overrides.resume(role.actor, venue.now)
            venue.overrides.release(role.actor, venue.now)
