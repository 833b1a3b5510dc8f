"""Takes cues in, and plays them as the clock passes."""

import heapq
import itertools
from collections.abc import Sequence
from functools import partial

from rampfire.components import checks, cues
from rampfire.systems.scene import RenderEntity, Scene
from rampfire.systems.scene.collector import pause_collector
from rampfire.systems.timeline.groups import Node, Player, Schedule, players_in, with_each_player
from rampfire.systems.timeline.nodes import nodes_of
from rampfire.systems.timeline.player import MICROSECONDS, CueContext, Participant
from rampfire.systems.timeline.roster import Roster
from rampfire.systems.timeline.screen_players import Done
from rampfire.systems.transitions.playback import OnDone

HURRIED_SECONDS = 0.06
BEGIN, LAND, FINISH = range(3)


class Timeline:
    """Plays cues, cause before result, while the rules go on. It is `stage.timeline`.

    Each cue starts as soon as everything that it depends on has happened, and no later.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene, self._context = scene, CueContext(scene)
        self.bursts = self._context.bursts
        self._roster = Roster(self._context)
        self._handed_in: list[list[Node]] = []
        self._players: dict[Player, int] = {}
        """The players that are scheduled, numbered in the order in which they were handed in."""
        self._serials = itertools.count()
        self._moments: list[tuple[int, int, Player]] = []
        """A heap of each player's next start, landing or end."""
        self._restarts = 0
        self._over_by = -1
        """The moment by which all that is scheduled will have been shown, or -1 until `hurry` has worked that out."""
        self.is_moved = False
        """Have cues been moved in time since the last `pose`? That changes the picture with no tick of the clock."""

    @property
    def busy(self) -> bool:
        """Is anything yet to be shown? Numbers and sparks that only linger do not count."""
        to_come = (it.blocks or it.moments_passed <= LAND * it.is_burst for it in self._players)
        return bool(self._handed_in) or any(to_come)

    @property
    def seconds_left(self) -> float:
        """The time until the last cue is over, lingering ones too. Cues count from the update after `play`."""
        return max(max((it.end for it in self._players), default=0) - self._now(), 0) / MICROSECONDS

    @property
    def shake(self) -> tuple[float, float]:
        """How far the picture is moved right now, in world pixels, for what a host draws itself."""
        return self._scene.plan.shake

    def play(self, *turn: cues.Cue, hurry: bool = True, on_done: OnDone = None) -> None:
        """Show some cues, from the next update on.

        Args:
            hurry: Whether what is left from earlier updates speeds up to make way.
            on_done: Called when these cues no longer keep the stage `busy`.
        """
        resume_collector = pause_collector()
        try:
            self._hand_in(turn if on_done is None else (*turn, Done(), cues.Call(on_done)))
        finally:
            resume_collector()
        if hurry and self._players:
            self.hurry()

    def _hand_in(self, turn: Sequence[cues.Cue]) -> None:
        self._scene.current_grid()
        # All are checked before any takes effect.
        nodes = nodes_of(turn, self._context)
        if self._scene.restarts != self._restarts:
            self._forget_the_old_world()
        if self._players:
            nodes[:0] = self._roster.catch_ups(players_in(nodes))
        has_map, kept = self._scene.has_map, dict[int, Participant]()
        self._handed_in.append(with_each_player(nodes, partial(self._roster.take_on, has_map, kept)))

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
                    if context.at_moments_end and not (self._moments and self._moments[0][0] <= now):
                        self._end_moment()
        finally:
            clock.seek(until)
            context.real_seconds = real_began + delta_time

    def pose(self) -> None:
        """Put every body, burst and prop where it is at the clock's time."""
        context, plan, self.is_moved = self._context, self._scene.plan, False
        if self._roster.participants or self._players or plan.flash[3] or any(plan.shake) or plan.cue_shapes:
            context.shake, context.flash, now = (0, 0), (0, 0, 0, 0), self._now()
            plan.cue_shapes = context.shapes = []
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

    def spot_of(self, entity: RenderEntity) -> cues.Spot:
        """Where a body stands on screen, in tiles that count upward."""
        self._scene.host_sprites.refresh([entity.row])
        return self._context.poses.spot_of(entity)

    def _end_moment(self) -> None:
        calls, self._context.at_moments_end = self._context.at_moments_end, {}
        for call in calls:
            call()

    def _now(self) -> int:
        return round(self._scene.clock.now * MICROSECONDS)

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
        self._scene.host_sprites.refresh((entity.row for entity in self._roster.participants), is_forced=True)
        for entity, it in self._roster.participants.items():
            it.spot, it.is_visible = self._context.poses.spot_of(entity), self._scene.bodies.is_visible(entity)
        for turn in turns:
            schedule = Schedule(speed)
            for node in turn:
                schedule.add(node, now)
            for player in schedule.players:
                self._players[player] = serial = next(self._serials)
                heapq.heappush(self._moments, (player.start, serial, player))

    def _forget_the_old_world(self) -> None:
        """End the cues of a world that has been cleared. Their calls are still made."""
        self._restarts, now = self._scene.restarts, self._now()
        self._players.update((player, next(self._serials)) for turn in self._handed_in for player in players_in(turn))
        self._handed_in, self._over_by = [], -1
        for player in self._players:
            player.is_shown, player.start, player.landing, player.end = False, now, now, now
            # None begins: some were never scheduled, and all that they would act on is gone.
            player.moments_passed = max(player.moments_passed, LAND)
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
                    self._roster.let_go(player)
                return
            if (next_at := player.landing if moment == BEGIN else player.end) != moments[0][0]:
                heapq.heapreplace(moments, (next_at, serial, player))
            if moment == BEGIN:
                player.begin()
                continue
            if player.held:
                self._scene.overrides.resume(player.held.entity)
            if player.is_prop:
                self._roster.let_go(player)
