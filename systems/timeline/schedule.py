"""When each act starts: as soon as everything that it depends on has happened, and no later."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from rampfire.components.cues import Place
from rampfire.systems.comfort import INSTANT
from rampfire.systems.tilemap.sight import footprint
from rampfire.systems.timeline.act import Act, Role, Spot, Venue
from rampfire.systems.timeline.body_acts import StepAct
from rampfire.systems.timeline.screen_acts import CallAct, WaitAct

AnyAct = Act[Any]


class Schedule:
    """It remembers acts and not times, so it stays right when they are hurried."""

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._struck: dict[tuple[int, int], AnyAct] = {}
        """The last thing to land on each tile."""
        self._wait: AnyAct | None = None
        self._call: AnyAct | None = None
        self._last_to_end: AnyAct | None = None
        self._sighted: dict[tuple[float, ...], bool] = {}
        """By x, y and span, for the turn being added. Its cues name the same few places over and over."""

    def add(self, acts: Iterable[AnyAct]) -> None:
        """Those of one call to `play`, in order."""
        previous, self._sighted = None, {}
        for act in acts:
            self._locate(act, previous)
            act.start = max([self._venue.now, *self._dependencies(act, previous)])
            seconds = self._venue.comfort.seconds(act.prepare())
            act.is_shown = act.is_shown and self._venue.comfort.speed != INSTANT
            act.start += act.delay()
            ends = (act.start + seconds * act.is_shown * share for share in (0, act.landing_share, 1))
            act.start, act.landing, act.end = (round(time, 6) for time in ends)
            self._record(previous := act)

    def _locate(self, act: AnyAct, previous: AnyAct | None) -> None:
        if act.subject is None:
            act.is_shown = previous is None or previous.is_shown
        else:
            act.aim, act.is_shown = self._find(act, act.subject)
            if role := _role(act, act.subject):
                act.aim_span = self._span(role)
        source = act.doer or act.cause
        if source is not None and (isinstance(source, tuple) or source in act.roles):
            act.origin, act.sees_origin = self._find(act, source)

    def _find(self, act: AnyAct, place: Place) -> tuple[Spot, bool]:
        """Where it will be, and whether it will be seen there."""
        venue = self._venue
        if isinstance(place, tuple):
            return (spot := np.array(place, float)), self._is_in_sight(act, spot, (1, 1))
        role, bodies = act.roles[place], venue.effects.plan.bodies
        row = role.actor.body.row
        if role.planned is not None:
            spot = role.planned
        else:
            spot = role.pinned if role.pins else venue.spot_of(role.actor, "home")
        return spot, bool(bodies["color"][row, 3]) and self._is_in_sight(act, spot, self._span(role))

    def _is_in_sight(self, act: AnyAct, spot: Spot, span: tuple[float, float]) -> bool:
        if (key := (*spot.tolist(), *span)) not in self._sighted:
            self._sighted[key] = bool(act.sees(spot + footprint(*span)).any())
        return self._sighted[key]

    def _span(self, role: Role) -> tuple[float, float]:
        width, height = self._venue.effects.plan.bodies["span"][role.actor.body.row].tolist()
        return width, height

    def _dependencies(self, act: AnyAct, previous: AnyAct | None) -> Iterable[float]:
        doer, subject = _role(act, act.doer), _role(act, act.subject)
        ends, landings = [self._wait], []
        if doer:
            ends.append(doer.acting)
            landings.append(doer.struck)
        elif act.doer is not None:
            landings.append(self._struck.get(_tile(act.origin)))
        if subject:
            ends.append(subject.moving)
        if act.subject is None:
            landings.append(previous)
        # A result waits for what is on its way to its place, and so does a step onto that place.
        elif act.doer is None or isinstance(act, StepAct):
            landings += [self._struck.get(_tile(act.aim)), subject.struck if subject else None]
        if isinstance(act, WaitAct):
            ends.append(self._last_to_end)
        elif isinstance(act, CallAct):
            ends.append(self._call)
        return [*(it.end for it in ends if it), *(it.landing for it in landings if it)]

    def _record(self, act: AnyAct) -> None:
        if doer := _role(act, act.doer):
            doer.acting = act
        if subject := _role(act, act.subject):
            subject.struck = _later(subject.struck, act)
        for tile in {_tile(spot) for spot in act.struck_tiles()}:
            self._struck[tile] = _later(self._struck.get(tile), act)
        if isinstance(act, WaitAct):
            self._wait = act
        elif isinstance(act, CallAct):
            self._call = act
        if act.blocks and (self._last_to_end is None or act.end >= self._last_to_end.end):
            self._last_to_end = act


def _role(act: AnyAct, place: Place | None) -> Role | None:
    return act.roles.get(place) if isinstance(place, int) else None


def _later(one: AnyAct | None, other: AnyAct) -> AnyAct:
    return one if one and one.landing > other.landing else other


def _tile(spot: Spot) -> tuple[int, int]:
    x, y = spot.tolist()
    return math.floor(x + 0.5), math.floor(y + 0.5)
