"""Finds when each cue of a turn starts: by what it depends on, or as the group that it is in says."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rampfire.components import cues
from rampfire.systems.comfort import INSTANT
from rampfire.systems.timeline.player import MICROSECONDS, CuePlayer

Player = CuePlayer[Any]
GROUPS: dict[type[cues.Cue], type["Group"]] = {}


class Schedule:
    """The players of one turn, in order, as they are given their times."""

    def __init__(self, speed: float) -> None:
        self.speed = speed
        self.players: list[Player] = []
        self.previous: Player | None = None
        """The one that a cue with no place of its own follows."""

    def earliest(self, node: "Node") -> int:
        """When it could start, by what it depends on."""
        if isinstance(node, Group):
            return node.earliest(self)
        node.locate(self.previous)
        return node.earliest_start(self.previous)

    def add(self, node: "Node", floor: int, is_forced: bool = False) -> list[Player]:
        """Start it as soon as it can from `floor` on or, if it `is_forced`, just then. Returns its players."""
        if isinstance(node, Group):
            first = len(self.players)
            node.schedule(self, floor, is_forced)
            return self.players[first:]
        node.locate(self.previous)
        start = node.start = floor if is_forced else max(floor, node.earliest_start(self.previous))
        length = node.prepare() / self.speed * MICROSECONDS * node.is_shown
        node.is_shown = node.is_shown and self.speed != INSTANT
        node.landing, node.end = start + round(length * node.landing_share), start + round(length)
        node.on_scheduled()
        self.players.append(node)
        self.previous = node
        return [node]


class Group:
    """Cues that belong together, as those that one cue describes do. Each waits for what it usually would."""

    def __init_subclass__(cls, plays: type[cues.Cue]) -> None:
        GROUPS[plays] = cls

    def __init__(self, members: list["Node"], cue: Any = None) -> None:
        self.members, self.cue = members, cue

    def earliest(self, schedule: Schedule) -> int:
        """When its first member could start."""
        return schedule.earliest(self.members[0]) if self.members else 0

    def schedule(self, schedule: Schedule, floor: int, is_forced: bool) -> None:
        """Give its members their times."""
        for place, member in enumerate(self.members):
            schedule.add(member, floor, is_forced and not place)


Node = Player | Group


class Delayed(Group, plays=cues.After):
    """Starts its members later, unless none of them is seen: a pause would then betray them."""

    def schedule(self, schedule: Schedule, floor: int, is_forced: bool) -> None:
        """Give its members their times, from the end of its delay on."""
        start, first = floor if is_forced else max(floor, self.earliest(schedule)), len(schedule.players)
        delay = round(self.cue.seconds / schedule.speed * MICROSECONDS)
        super().schedule(schedule, start + delay, True)
        if not any(it.is_shown for it in schedule.players[first:]):
            for it in schedule.players[first:]:
                it.start = it.landing = it.end = it.start if it.start > start + delay else start


class Simultaneous(Group, plays=cues.Together):
    """Starts its members at one moment, when the last of them is ready."""

    def earliest(self, schedule: Schedule) -> int:
        """When all of its members could start."""
        return max(map(schedule.earliest, self.members), default=0)

    def schedule(self, schedule: Schedule, floor: int, is_forced: bool) -> None:
        """Give them all one start. What follows them follows the last to land."""
        start = floor if is_forced else max(floor, self.earliest(schedule))
        if not (first := next(players_in(self.members), None)):
            return
        # Each is scheduled as if the others were not there, since the later parts of one would wait for those.
        context, tiles_before = first.context, first.context.struck
        before = {it: it.struck for player in players_in(self.members) for it in player.participants.values()}
        players = list[Player]()
        for member in self.members:
            context.struck = ChainMap({}, tiles_before) if tiles_before else {}
            players += (own := schedule.add(member, start, True))
            for participant in (it for player in own for it in player.participants.values()):
                participant.struck = before[participant]
        context.struck = tiles_before
        for player in players:
            player.note_strikes()
        schedule.previous = _last_to_land(players) or schedule.previous


class Sequential(Group, plays=cues.InTurn):
    """Starts each member when the one before is over."""

    def schedule(self, schedule: Schedule, floor: int, is_forced: bool) -> None:
        """Give its members their times, one after another."""
        for place, member in enumerate(self.members):
            players = schedule.add(member, floor, is_forced and not place)
            floor = max([floor, *(it.end if it.is_awaited else it.landing for it in players)])


class Tied(Group, plays=cues.OnLanding):
    """Starts the rest of its members just as the first lands."""

    def schedule(self, schedule: Schedule, floor: int, is_forced: bool) -> None:
        """Give its first member its times, and the rest its landing."""
        cause = _last_to_land(schedule.add(self.members[0], floor, is_forced))
        for member in self.members[1:]:
            schedule.previous = cause
            schedule.add(member, cause.landing if cause else floor, True)


def players_in(nodes: Iterable[Node]) -> Iterator[Player]:
    """All the players among these and in their groups, in order."""
    for node in nodes:
        if isinstance(node, Group):
            yield from players_in(node.members)
        else:
            yield node


def with_each_player(nodes: list[Node], change: Callable[[Player], Player]) -> list[Node]:
    """The same nodes, with each player put through a function."""
    return [
        type(it)(with_each_player(it.members, change), it.cue) if isinstance(it, Group) else change(it) for it in nodes
    ]


def _last_to_land(players: list[Player]) -> Player | None:
    return max(reversed(players), key=lambda it: (it.landing, it.is_shown), default=None)
