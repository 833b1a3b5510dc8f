"""Turns cues into the players, and the groups of players, that show them."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from rampfire.components import RampfireError, cues
from rampfire.systems.tilemap.grid import Grid
from rampfire.systems.timeline import (  # noqa: F401  (they register)
    action_players,
    area_players,
    body_players,
    burst_players,
    clip_players,
    line_players,
    numbers,
    prop_players,
    screen_players,
    show_player,
)
from rampfire.systems.timeline.groups import GROUPS, Group, Node
from rampfire.systems.timeline.player import CueContext, player_for

MAX_DEPTH = 64
_PLACES, _LISTS_OF_PLACES = ("source", "target", "at", "origin", "start", "to"), ("path", "tiles")


def nodes_of(
    turn: Iterable[cues.Cue], context: CueContext, whole: cues.Cue | None = None, depth: int = 0
) -> list[Node]:
    """The players and the groups for some cues.

    `whole` is the cue that described them, if one did. It may list itself, and is then played and not described again.
    """
    grid, nodes = context.scene.grid, list[Node]()
    for cue in turn:
        player, is_compound = player_for(type(cue))  # type: ignore[arg-type]
        if is_compound and cue is not whole:
            nodes += nodes_of(described_by(cue, depth), context, cue, depth + 1)
        elif player:
            leaf = player(_upright(cue, grid) if grid.is_down else cue, context)
            nodes += (prelude, leaf) if (prelude := leaf.prelude()) else (leaf,)
        elif group := next((GROUPS[it] for it in type(cue).__mro__ if it in GROUPS), None):
            members = [Group(nodes_of([it], context, None, depth + 1)) for it in cue.cues]  # type: ignore[attr-defined]
            nodes.append(group(list(members), cue))
        elif isinstance(cue, cues.Cue):
            raise RampfireError(f"{type(cue).__name__} needs a describe() method that returns other cues")
        else:
            raise RampfireError(f"play takes cues from rampfire.components.cues, each as an argument, not {cue!r}")
    return nodes


def described_by(cue: cues.Cue, depth: int) -> Sequence[cues.Cue]:
    """What a cue describes itself as, checked. `depth` is how many cues it lies within."""
    if depth > MAX_DEPTH:
        raise RampfireError(f"{type(cue).__name__} describes itself without end: cues go {MAX_DEPTH} deep")
    if not isinstance(described := cue.describe(), list | tuple):
        raise RampfireError(f"{type(cue).__name__}.describe() must return a list of cues, not {described!r}")
    return described


def _upright(cue: cues.Cue, grid: Grid) -> cues.Cue:
    """The cue with the tiles that it names counted upward."""

    def flipped(place: Any) -> Any:
        return grid.flip_spot(place) if type(place) is tuple else place

    fields, upright = vars(cue), copy(cue)
    vars(upright).update({it: flipped(fields[it]) for it in _PLACES if it in fields})
    vars(upright).update({it: tuple(map(flipped, fields[it])) for it in _LISTS_OF_PLACES if it in fields})
    return upright
