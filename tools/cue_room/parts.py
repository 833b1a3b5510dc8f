"""Takes a cue apart into the cues that play by themselves."""

from collections.abc import Callable
from copy import copy

from rampfire.components import Effect, cues
from rampfire.systems.timeline.nodes import described_by


def with_each_part(cue: cues.Cue, change: Callable[[cues.Cue], cues.Cue], depth: int = 0) -> cues.Cue:
    """A cue that plays as this one does, with each of its innermost cues put through a function."""
    if not isinstance(cue, cues.Cue):
        return cue  # `play` says what is wrong with it
    twin = copy(cue)
    if type(cue).describe is not cues.Cue.describe:
        parts = [twin if it is cue else with_each_part(it, change, depth + 1) for it in described_by(cue, depth)]
        if any(it is twin for it in parts):
            change(cue)
        vars(twin)["describe"] = lambda: parts
    elif isinstance(cue, cues.After | cues.Together | cues.InTurn | cues.OnLanding):
        vars(twin)["cues"] = tuple(with_each_part(it, change, depth + 1) for it in cue.cues)
    else:
        return change(cue)
    return twin


def parts_of(cue: cues.Cue) -> list[cues.Cue]:
    """A cue's innermost cues, out of their groups."""
    parts: list[cues.Cue] = []

    def note(part: cues.Cue) -> cues.Cue:
        parts.append(part)
        return part

    with_each_part(cue, note)
    return parts


def effects_in(cue: cues.Cue) -> list[Effect]:
    """The effects that it shows, on a body or on a sprite of its own."""
    found: list[Effect] = []
    for part in parts_of(cue):
        if isinstance(part, cues.Gain):
            found.append(part.effect)
        elif isinstance(part, cues.Show):
            found += [part.effects] if isinstance(part.effects, Effect) else part.effects
    return found
