"""Each check of a cue catches a cue that is broken in just that way."""

import random
from dataclasses import dataclass

import esper
import pytest

from rampfire.components import Effect, Frozen, RampfireError, Sprite, cues, looks
from rampfire.systems.timeline import Timeline
from rampfire.tools.testing import broken_laws, check_laws


def spell(parts):
    """A cue class that describes itself as `parts(victims)`."""

    @dataclass(frozen=True)
    class Spell(cues.Cue):
        victims: tuple[int, ...]

        def describe(self):
            return parts(self.victims)

    return Spell


@dataclass
class Numbered(Effect):
    number: int

    def describe(self):
        return [looks.Shader(f"vec4 look(vec2 px) {{ return sprite(px) * 0.{self.number}; }}")]


def freeze(entity):
    esper.add_component(entity, Frozen())


BROKEN = {
    "game's random numbers": (7, lambda foes: [cues.Hit(foes[0], 1 + 0 * random.random())]),
    "other cues each time": (1, lambda foes: [cues.After(0, cues.Hit(foes[0], random.Random().random()))]),
    "calls hash()": (1, lambda foes: [cues.Hit(foes[0], hash("fire") % 9)]),
    "describe() changes the world": (3, lambda foes: freeze(foes[0]) or [cues.Flash(foes[0])]),
    "takes time when it is wholly out of sight": (6, lambda foes: [cues.Wait(0.1), cues.Flash(foes[0])]),
    "shows when it is wholly out of sight": (6, lambda foes: [cues.ScreenFlash(), cues.Flash(foes[0])]),
    "paints on unseen tiles": (6, lambda foes: [cues.Show(Sprite("orc", scale=8), foes[0], seconds=0.1)]),
    "another order when it is instant": (
        7, lambda foes: [cues.Together(cues.After(0.1, cues.Flash(foes[0]), cues.Call(list)), cues.Call(list))],
    ),
    "Calls changes the world": (7, lambda foes: [cues.Call(lambda: freeze(foes[0]))]),
    "compiles in mid-play": (8, lambda foes: [cues.Gain(foes[0], Numbered(len(foes)))]),
    "draw calls": (8, lambda foes: [cues.Gain(it, Numbered(it)) for it in foes]),
    "leaves a trace": (2, lambda foes: [cues.Show("orb", foes[0], seconds=100, speed=1)]),
}  # fmt: skip


@pytest.mark.parametrize("words", BROKEN)
def test_a_broken_cue_is_told_which_law_it_breaks(window, words):
    law, parts = BROKEN[words]
    breaches = broken_laws(spell(parts))
    assert [it.law for it in breaches if words in it.how] == [law]
    assert {it.law for it in breaches} == {law}


def test_a_timeline_that_counts_updates_or_drops_calls_is_caught(window, monkeypatch):
    advance = Timeline.advance
    monkeypatch.setattr(Timeline, "advance", lambda self, seconds: advance(self, seconds + 1e-3 * (0 < seconds < 0.01)))
    monkeypatch.setattr(Timeline, "hurry", lambda self: self._moments.clear())
    with pytest.raises(AssertionError, match=r"(?s)another rate of updates.*not each made once when it is hurried"):
        check_laws(cues.Missile)


def test_a_function_of_the_room_is_taken_and_new_functions_for_calls_are_no_impurity(window):
    calls, before = [], esper.current_world
    sound = spell(lambda foes: [cues.Flash(foes[0]), cues.Call(lambda: calls.append(random.random()))])
    assert broken_laws(lambda room: sound(room.foes)) == [] and calls and esper.current_world == before
    with pytest.raises(RampfireError, match="must return a cue, not None"):
        check_laws(lambda room: None)
