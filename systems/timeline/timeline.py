"""Takes cues in, and plays them as the clock passes."""

import heapq
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from rampfire.components import RampfireError, checks, cues
from rampfire.systems.comfort import INSTANT
from rampfire.systems.scene import RenderEntity, Scene
from rampfire.systems.tilemap.grid import Grid
from rampfire.systems.timeline import prop_players  # noqa: F401  (its players enter themselves)
from rampfire.systems.timeline.body_players import CatchUp, CatchUpPlayer
from rampfire.systems.timeline.player import MICROSECONDS, CueContext, CuePlayer, Participant, player_for
from rampfire.systems.timeline.screen_players import Done
from rampfire.systems.timeline.sight import CueSight
from rampfire.systems.transitions.playback import OnDone

HURRIED_SECONDS = 0.06
BEGIN, LAND, FINISH = range(3)
SIGHT_MARGIN_TILES = 3
"""How far a body may yet be moved, between its cue being handed in and the next update."""

Player = CuePlayer[Any]


class Timeline:
    """Shows what a turn did, cause before result, while the rules go on.

    Each cue starts as soon as everything that it depends on has happened, and no later.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene, self._context = scene, CueContext(scene)
        self.bursts = self._context.bursts
        self._participants: dict[RenderEntity, Participant] = {}
        self._handed_in: list[list[Player]] = []
        self._players: dict[Player, int] = {}
        """Those that are scheduled, numbered in the order in which they were handed in."""
        self._serials = itertools.count()
        self._moments: list[tuple[int, int, Player]] = []
        """A heap of each one's next start, landing or end."""
        self._restarts, self._full_sight = 0, CueSight(scene.ground)
        self._over_by = -1
        """If it is not negative, when all that is scheduled is known to have been shown."""
        self.is_moved = False
        """Have cues been moved in time since the last `pose`? That changes the picture with no tick of the clock."""

    @property
    def busy(self) -> bool:
        """Is anything yet to be shown? Numbers and sparks that only linger do not count."""
        to_come = (it.blocks or it.moments_passed <= LAND * it.is_burst for it in self._players)
        return bool(self._handed_in) or any(to_come)

    @property
    def shake(self) -> tuple[float, float]:
        """How far the picture is moved right now, in world pixels, for what a host draws itself."""
        return self._scene.plan.shake

    def play(self, *turn: cues.Cue, hurry: bool = True, on_done: OnDone = None) -> None:
        """Show these from the next update on. Unless `hurry` is off, what is left from before speeds up."""
        self._scene.current_grid()
        # All are checked before any takes effect.
        players = list(self._players_of(turn if on_done is None else (*turn, Done(), cues.Call(on_done))))
        if self._scene.check_world() != self._restarts:
            self._forget_the_old_world()
        players = [it for player in players for it in (player.prelude(), player) if it]
        if self._players:
            players[:0] = self._catch_ups(players)
        has_map, kept = self._scene.has_map, dict[int, Participant]()
        self._handed_in.append([self._take_on(player, has_map, kept) for player in players])
        if hurry and self._players:
            self.hurry()

    def hurry(self, seconds: float = HURRIED_SECONDS) -> None:
        """Speed the backlog up to end within `seconds`, still in order. Bursts play on."""
        now, allowed = self._now(), round(checks.not_negative("seconds", seconds) * MICROSECONDS)
        if self._over_by < 0:
            self._over_by = max([it.end if it.blocks else it.landing for it in self._players], default=0)
        if (left := self._over_by - now) <= allowed:
            return
        for it in self._players:
            if it.blocks or it.moments_passed <= LAND:
                start, landing = now + (it.start - now) * allowed // left, now + (it.landing - now) * allowed // left
                end = now + (it.end - now) * allowed // left if it.blocks else landing + it.end - it.landing
                it.start, it.landing, it.end = start, landing, end
                if it.moments_passed:
                    it.on_hurried()
        self._over_by = now + allowed
        self._queue_afresh()

    def advance(self, delta_time: float) -> None:
        """Move the clock on, stopping at each cue's moments so that every change is dated exactly."""
        clock, context = self._scene.clock, self._context
        began, until, real_began = clock.now, clock.after(delta_time), context.real_seconds
        try:
            if self._handed_in or self._moments:
                last, now = round(until * MICROSECONDS), self._now()
                self._schedule_new()
                while self._may_go_on() and (moment := self._moments[0][0]) <= last:
                    if moment > now:
                        clock.seek((now := moment) / MICROSECONDS)
                    if until > began:
                        context.real_seconds = real_began + delta_time * (clock.now - began) / (until - began)
                    self._pass_moments(now)
        finally:
            clock.seek(until)
            context.real_seconds = real_began + delta_time

    def pose(self) -> None:
        """Put every body, burst and prop where it is at the clock's time."""
        context, plan, self.is_moved = self._context, self._scene.plan, False
        if self._participants or self._players or plan.flash[3] or any(plan.shake):
            context.shake, context.flash, now = (0, 0), (0, 0, 0, 0), self._now()
            for it in self._players:
                if it.moments_passed and it.is_shown:
                    it.pose(max(now - it.start, 0) / (it.end - it.start) if it.start < it.end > now else 1)
            context.poses.write()
            x, y = (float(round(it * side)) for it, side in zip(context.shake, self._scene.tile_size, strict=True))
            plan.shake, plan.flash = (x, y), context.flash
        self.bursts.pose()

    def settle(self) -> None:
        """Finish every cue now, what only lingers too."""
        self.is_moved = True
        self._schedule_new()
        while self._may_go_on():
            self._pass_moments(self._moments[0][0])

    def _now(self) -> int:
        return round(self._scene.clock.now * MICROSECONDS)

    def _players_of(self, turn: Iterable[cues.Cue], whole: cues.Cue | None = None) -> Iterator[Player]:
        grid = self._scene.grid
        for cue in turn:
            player, is_compound = player_for(type(cue))  # type: ignore[arg-type]
            if is_compound and cue is not whole:
                yield from self._players_of(cue.describe(), cue)
            elif player:
                yield player(_upright(cue, grid) if grid.is_down else cue, self._context)
            else:
                raise RampfireError(f"play takes cues from rampfire.components.cues, each as an argument, not {cue!r}")

    def _catch_ups(self, players: list[Player]) -> list[Player]:
        """For the entities that these will hold, and that an earlier turn holds still."""
        entities, updates, catch_ups = self._scene.world.entities, self._scene.plan.updates, list[Player]()
        for subject in {it.subject: None for it in players if it.holds and type(it.subject) is int}:
            entity = entities.get(subject)
            is_held = entity and entity.override and entity.override.held is not None
            if entity and is_held and self._participants[entity].held_in_update != updates:
                catch_ups.append(CatchUpPlayer(CatchUp(entity.id, dict(entity.described)), self._context))
        return catch_ups

    def _take_on(self, player: Player, has_map: bool, kept: dict[int, Participant]) -> Player:
        """Keep the entities that it names. A cue about one that has no body shows nothing, though a call is made."""
        scene, poses, named = self._scene, self._context.poses, []
        for place in (player.subject, player.doer, player.cause):
            if type(place) is int and place not in named:
                if place in kept or scene.find(place):
                    named.append(place)
                elif place in (player.subject, player.doer):
                    return self._take_on(player.without_bodies(), has_map, kept)
        for place in named:
            if (participant := kept.get(place)) is None:
                scene.overrides.keep(entity := scene.world.entities[place])
                participant = kept[place] = self._participants.setdefault(entity, Participant(entity))
            player.participants[place], participant.uses = participant, participant.uses + 1
        player.sight = self._sight_of(player) if has_map else self._full_sight
        if player.pins:
            doer = player.participants[player.doer]
            if not doer.pins:
                poses.set(doer.entity, *poses.spot_of(doer.entity))
            doer.pins += 1
        if player.holds and (subject := player.participants.get(player.subject)):
            player.held, subject.held_in_update = subject, scene.plan.updates
            scene.overrides.hold(subject.entity)
        player.on_handed_in()
        return player

    def _sight_of(self, player: Player) -> CueSight:
        """The field of view as it is now, wherever the cue's places are or are known to be going."""
        spots, margin = list[Any](), player.reach
        for place in (player.subject, player.doer, player.cause):
            if participant := player.participants.get(place):
                entity, position = participant.entity, participant.entity.position
                spots += (
                    self._context.poses.spot_of(entity),
                    participant.heading,
                    position and self._scene.grid.flip_spot((position.x, position.y)),
                )
                margin = max(margin, max(entity.span) / 2)
            elif type(place) is tuple:
                spots.append(place)
        return CueSight(self._scene.ground, [spot for spot in spots if spot], margin + SIGHT_MARGIN_TILES)

    def _may_go_on(self) -> bool:
        """Is there a moment to pass? A call may have cleared the world, or switched to another."""
        if not self._scene.is_current:
            return False
        if self._scene.check_world() != self._restarts:
            self._forget_the_old_world()
        return bool(self._moments)

    def _schedule_new(self) -> None:
        """Find when each cue that was handed in starts, lands and ends."""
        self._may_go_on()
        if not (self._handed_in and self._scene.is_current):
            return
        now, speed = self._now(), self._scene.comfort.speed
        turns, self._handed_in, self._over_by = self._handed_in, [], -1
        self._scene.host_sprites.refresh((entity.row for entity in self._participants), is_forced=True)
        for entity, it in self._participants.items():
            it.spot, it.is_visible = self._context.poses.spot_of(entity), self._scene.bodies.is_visible(entity)
        for turn in turns:
            previous = None
            for player in turn:
                player.locate(previous)
                start = player.start = max(now, player.earliest_start(previous))
                length = player.prepare() / speed * MICROSECONDS * player.is_shown
                player.is_shown = player.is_shown and speed != INSTANT
                player.landing, player.end = start + round(length * player.landing_share), start + round(length)
                player.on_scheduled()
                self._players[player] = serial = next(self._serials)
                previous = player
                heapq.heappush(self._moments, (start, serial, player))

    def _forget_the_old_world(self) -> None:
        """Its cues are over, though their calls are still made."""
        self._restarts, now = self._scene.restarts, self._now()
        self._players.update((player, next(self._serials)) for turn in self._handed_in for player in turn)
        self._handed_in, self._over_by = [], -1
        for player in self._players:
            player.is_shown, player.start, player.landing, player.end = False, now, now, now
        self._queue_afresh()

    def _queue_afresh(self) -> None:
        self._moments = [((it.start, it.landing, it.end)[it.moments_passed], n, it) for it, n in self._players.items()]
        heapq.heapify(self._moments)
        self.is_moved = True

    def _pass_moments(self, now: int) -> None:
        """Pass those up to `now`, but stop after an end, since a cue that ends may call the host."""
        moments = self._moments
        while moments[0][0] <= now:
            _, serial, player = moments[0]
            # All is put in order first, so that a player may raise, and a call may play more.
            moment, player.moments_passed = player.moments_passed, player.moments_passed + 1
            if moment == FINISH:
                heapq.heappop(moments)
                del self._players[player]
                self._context.forget(player)
                try:
                    player.finish()
                finally:
                    self._let_go(player)
                return
            if (next_at := player.landing if moment == BEGIN else player.end) != moments[0][0]:
                heapq.heapreplace(moments, (next_at, serial, player))
            if moment == BEGIN:
                player.begin()
                continue
            if player.held:
                self._scene.overrides.resume(player.held.entity)
            if player.is_prop:
                self._let_go(player)

    def _let_go(self, player: Player) -> None:
        overrides = self._scene.overrides
        if player.pins:
            doer = player.participants[player.doer]
            doer.pins -= 1
            if not doer.pins:
                doer.planned = doer.heading = None
                self._context.poses.clear(doer.entity)
        while player.participants:
            _, participant = player.participants.popitem()
            participant.uses -= 1
            if not participant.uses:
                del self._participants[participant.entity]
                if participant.stays_held:
                    overrides.resume(participant.entity)
                overrides.release(participant.entity)


def _upright(cue: cues.Cue, grid: Grid) -> cues.Cue:
    """The cue with the tiles that it names counted upward."""
    spots = {name: grid.flip_spot(it) for name, it in vars(cue).items() if name in cues.PLACES and type(it) is tuple}
    return replace(cue, **spots) if spots else cue
