"""Every built-in cue, found by scanning, and every spell of the spellbook, held to the laws."""

import pickle
import runpy
from contextlib import closing
from pathlib import Path

import esper
import pytest

from rampfire.components import Sprite, cues
from rampfire.systems.scene.watch import family
from rampfire.tools.catalog import cues_by_name
from rampfire.tools.cue_room.fields import make_cue
from rampfire.tools.cue_room.take import Take
from rampfire.tools.testing import Room, check_laws, frame

BUILT_IN = [it for it in family(cues.Cue) if it.__module__ == cues.__name__ and not it.__name__.startswith("_")]
SPELLBOOK = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "spellbook.py"))
SPELLS = [it for it in cues_by_name(SPELLBOOK.values()).values() if it not in BUILT_IN]


def cue_of(kind, room):
    """Its fields come from the room, so a Step has a `start` and a Shake an `at`."""
    if kind in cues_by_name().values():
        return make_cue(kind, room)
    foe = room.foes[0]
    inside = cues.Missile(room.caster, foe), cues.Call(list, foe), cues.Hit(foe, 3, room.caster)
    return kind(0.1, *inside) if kind is cues.After else kind(*inside)


def test_the_scan_finds_cues_at_any_depth_and_all_the_spells():
    assert {cues.Flinch, cues.OnLanding, cues.Area} < set(BUILT_IN) and len(SPELLS) == 12


@pytest.mark.parametrize("kind", BUILT_IN, ids=lambda kind: kind.__name__)
def test_a_built_in_cue_keeps_the_laws_and_can_be_pickled(window, kind):
    check_laws(lambda room: cue_of(kind, room))
    cue = cue_of(kind, Room())
    assert pickle.loads(pickle.dumps(cue)) == cue


def test_what_has_no_place_is_as_unseen_as_any_cue_before_it(window):
    with closing(Take(Room(), Sprite("orc"))) as take, take.in_world():
        for kind in BUILT_IN:
            take.start_over(take.room)
            take.level.visible[:] = False
            take.set_up(cue := cue_of(kind, take.room))
            take.stage.timeline.play(cue, cues.Shake(), cues.ScreenFlash(), cues.Wait(5))
            take.go_to(0)
            assert not take.stage.timeline.seconds_left, kind


def test_every_cue_that_should_show_something_does_with_no_options(window):
    def film(*turn):
        take.start_over(take.room)
        take.set_up(cue := cues.Together(*turn))
        take.play(cue)
        take.go_to(0.105)
        return frame(take.stage, (208, 144))

    with closing(Take(Room(), Sprite("orc"))) as take, take.in_world():
        plain = film()
        same = {kind for kind in BUILT_IN if (film(cue_of(kind, take.room)) == plain).all()}
    # The orc has no attack to animate.
    assert same == {cues.Wait, cues.Call, cues.Animate}


@pytest.mark.parametrize("spell", SPELLS, ids=lambda kind: kind.__name__)
@pytest.mark.slow
def test_a_spell_keeps_the_laws(window, spell):
    check_laws(spell)


@pytest.mark.parametrize("seconds", [None, 0.05])
def test_every_cue_ends_quietly_with_its_world(stage, seconds):
    for kind in (*BUILT_IN, *SPELLS):
        calls = []
        Room().furnish(Sprite("orc"))
        stage.timeline.play(
            (make_cue if kind in SPELLS else cue_of)(kind, Room()), cues.Call(lambda calls=calls: calls.append(1))
        )
        if seconds:
            stage.update(seconds)
        esper.clear_database()
        stage.update(0)
        assert calls == [1] and not stage.timeline.busy, kind
        # Only shards outlive a world.
        stage.update(2)
        assert not len(stage.scene.plan.bodies), kind
