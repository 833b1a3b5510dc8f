"""Cues that describe themselves as others, the groups that say when those start, and the beats of a fight."""

import ast
import pickle
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from support import ROOT, as_image, blank, differs, lit_map, noise, orc, pasted, shot

from rampfire.components import Burning, BurstStyle, Frozen, HealthBar, Position, RampfireError, Sheet, Sprite, cues
from rampfire.tools.testing import assert_same, step

SIZE = (160, 80)


class Log(dict):
    """When each of its calls was made."""

    def __init__(self, stage):
        self.clock, self.start = stage.clock, stage.clock.now

    def __call__(self, name, at=None):
        return cues.Call(lambda: self.update({name: round(self.clock.now - self.start, 4)}), at)


@dataclass(frozen=True)
class Fireball(cues.Cue):
    caster: int
    at: cues.Place
    radius: str = "a field of the user's own, which we do not check"

    def describe(self):
        return [cues.Missile(self.caster, self.at), cues.Blast(self.at, 1)]


def test_a_users_cue_shows_what_its_parts_would(make_stage):
    def film(turn):
        esper.clear_database()
        stage, one, other = make_stage(), orc(1), orc(6)
        stage.update(0)
        stage.timeline.play(*turn(one, other), cues.Hit(other, 3))
        return np.array([stage.update(0.15) or shot(stage, SIZE) for _ in range(5)])

    frames = film(lambda one, other: [Fireball(one, other)])
    assert_same(frames, film(lambda one, other: [cues.Missile(one, other), cues.Blast(other, 1)]))
    assert differs(frames[0], frames[2]).sum() > 500


@pytest.mark.parametrize(
    ("describe", "message"),
    [
        (cues.Cue.describe, "needs a describe"),
        (lambda self: None, "must return a list of cues"),
        (lambda self: [Burning()], "play takes cues"),
        (lambda self: [type(self)()], "without end"),
        (lambda self: [cues.Together(self)], "without end"),
        (lambda self: [cues.Blast((1, 1), ramp="fier")], "fire"),
    ],
)
def test_a_cue_that_cannot_be_shown_is_refused_whole(stage, describe, message):
    log = Log(stage)
    with pytest.raises(RampfireError, match=message):
        stage.timeline.play(log("first"), type("Mine", (cues.Cue,), {"describe": describe})())
    stage.update(1)
    assert not log and not stage.busy


def test_groups_start_their_cues_when_they_say(stage):
    mage, target, log = orc(0), orc(8), Log(stage)
    bolt = cues.Missile(mage, target, speed=8, ramp=None)
    stage.timeline.play(
        cues.Together(bolt, log("together", target), cues.After(0.25, log("after"))),
        cues.InTurn(cues.Blast((0, 9), seconds=0.5), cues.Flare((0, 9), seconds=0.25), log("in turn")),
    )
    stage.update(3)
    assert log == {"together": 0, "after": 0.25, "in turn": pytest.approx(0.5 + 0.25 + 0.15)}


def test_after_counts_from_when_its_cue_would_have_started(stage):
    mage, target, log = orc(0), orc(8), Log(stage)
    stage.timeline.play(cues.Missile(mage, target, speed=8), cues.After(0.5, log("late", target)))
    stage.comfort.speed = 2
    stage.update(3)
    assert log == {"late": pytest.approx((1.04 + 0.5) / 2)}


def test_a_call_that_is_tied_to_a_blow_does_not_wait_behind_a_missile(stage):
    archer, far, fighter, near, log = orc(0, 0), orc(8, 0), orc(0, 4), orc(1, 4), Log(stage)
    stage.timeline.play(
        cues.OnLanding(cues.Missile(archer, far), log("thud")), cues.OnLanding(cues.Lunge(fighter, near), log("clang"))
    )
    stage.update(3)
    assert list(log.items()) == [("clang", 0.12), ("thud", 0.54)]


def test_a_delay_before_what_is_unseen_takes_no_time(stage):
    level, log = lit_map(), Log(stage)
    level.visible[:, 5:] = False
    stage.timeline.play(cues.After(2, cues.Blast((9, 2), 1), log("boom")))
    stage.update(0)
    assert log == {"boom": 0} and not stage.busy


def test_groups_pickle_and_compare():
    group = cues.After(0.5, cues.InTurn(cues.Flash(1), cues.OnLanding(cues.Lunge(1, 2), cues.Together())))
    assert pickle.loads(pickle.dumps(group)) == group != cues.After(0.6, *group.cues)
    with pytest.raises(RampfireError, match="each as an argument"):
        cues.Together([cues.Flash(1)])


def test_a_blow_draws_back_thrusts_and_stays_a_moment(stage):
    hero, foe = orc(2), orc(3)
    stage.timeline.play(cues.Lunge(hero, foe))
    way = np.array([stage.update(0.01) or stage.shown_at(hero)[0] - 2 for _ in range(25)])
    assert way[:8].min() < -0.1 and way.argmax() == 11 and way[-1] == 0
    assert (way > 0.99 * way.max()).sum() >= 5


def test_a_struck_body_recoils_from_the_blow(stage):
    hero, foe = orc(0), orc(5)
    stage.update(0)
    before = differs(shot(stage, SIZE), blank(SIZE))[:, 40:]
    stage.timeline.play(cues.Flinch(foe, source=hero))
    stage.update(0.04)
    assert (differs(shot(stage, SIZE), blank(SIZE))[:, 40:] == np.roll(before, 3, axis=1)).all()


def test_a_counterblow_begins_when_the_blow_is_over_and_a_brawl_stays_short(stage):
    def landings(count):
        esper.clear_database()
        row, log = [orc(it) for it in range(count + 1)], Log(stage)
        stage.timeline.play(*(cues.OnLanding(cues.Lunge(row[it + 1], row[it]), log(it)) for it in range(count)))
        stage.update(20)
        return [log[it] for it in range(count)]

    assert landings(2) == [0.12, 0.36]
    assert max(landings(30)) == max(landings(3))


def test_a_death_follows_its_blow_at_once(stage):
    hero, foe = orc(2), orc(3, 2, Frozen())
    stage.update(1)
    stage.timeline.play(cues.Lunge(hero, foe), cues.Hit(foe, 9, hero), cues.Shatter(foe, "ice", hero))
    stage.update(0.12)
    assert not stage.bursts.busy
    stage.update(0.05)
    assert stage.bursts.busy


def test_a_users_burst_style_is_taken_wherever_a_name_is(stage):
    rise, one, other = BurstStyle(lift=2, lasting=1), orc(1, 0), orc(5, 0)
    stage.update(0)
    stage.timeline.play(cues.Shatter(one, rise, seconds=1))
    stage.shatter(other, 1, style=rise)
    stage.update(0.6)
    shows = differs(shot(stage, SIZE), blank(SIZE))
    assert shows[16:, :48].any() and shows[16:, 48:].any() and not shows[:8].any()
    with pytest.raises(RampfireError, match=r"BurstStyle\.stagger"):
        BurstStyle(stagger=1)


def test_show_plays_a_sheet_once_in_its_own_pixels(stage, tmp_path):
    frames = [noise(seed=it) for it in range(4)]
    as_image(np.hstack(frames)).save(tmp_path / "boom.png")
    stage.timeline.play(cues.Show(Sheet(tmp_path / "boom.png", 16), (2, 1), seconds=1))
    for number, frame in enumerate(frames):
        stage.update(0.25 if number else 0.1)
        assert_same(shot(stage, SIZE), pasted(blank(SIZE), frame, 32, 16))
    stage.update(0.2)
    assert_same(shot(stage, SIZE), blank(SIZE))


def test_show_goes_along_its_path_at_its_speed_and_results_wait_for_it(stage):
    stage.images.add("noise", as_image(noise()))
    log = Log(stage)
    stage.timeline.play(cues.Show("noise", (0, 0), [(4, 0), (4, 3)], speed=2, turns=False), log("landed", (4, 3)))
    for seconds, left, bottom in ((1, 32, 0), (1.5, 64, 16)):
        stage.update(seconds)
        assert_same(shot(stage, SIZE), pasted(blank(SIZE), noise(), left, bottom))
    stage.update(2)
    assert log == {"landed": 3.5}


def test_show_wears_effects_as_an_entity_would(make_stage):
    stage = make_stage()
    stage.timeline.play(cues.Show(Sprite("orc"), (2, 2), effects=Frozen(), seconds=5))
    step(stage, 1)
    shown = shot(stage, SIZE)[32:48, 32:48, :3].mean(axis=(0, 1))
    esper.create_entity(Position(6, 2), Sprite("orc"), Frozen())
    step(stage, 1)
    assert shown == pytest.approx(shot(stage, SIZE)[32:48, 96:112, :3].mean(axis=(0, 1)), abs=12)
    assert shown[2] > shown[0] + 20


def test_each_spell_of_the_spellbook_is_at_most_15_lines():
    tree = ast.parse((ROOT / "examples" / "spellbook.py").read_text("utf-8"))
    spells = [it for it in tree.body if isinstance(it, ast.ClassDef) and ast.unparse(it.bases[0]) == "Cue"]
    assert len(spells) == 12
    assert [it.name for it in spells if it.end_lineno - it.lineno >= 15] == []


def test_a_subclass_of_a_built_in_cue_can_add_to_it(stage):
    log = Log(stage)

    class Loud(cues.Missile):
        def describe(self):
            return [*super().describe(), log("bang", self.target)]

    stage.timeline.play(Loud((0, 0), (8, 0)))
    stage.update(1)
    assert log == {"bang": 0.54}


def test_a_health_bar_waits_for_the_blow(stage):
    mage, target = orc(0), orc(8, 2, bar := HealthBar(1, "#ff00ff"))

    def length():
        return (shot(stage, SIZE)[..., :3] == (255, 0, 255)).all(axis=-1).any(axis=0).sum()

    stage.update(0)
    full, bar.share = length(), 0.5
    stage.timeline.play(cues.Missile(mage, target, ramp=None))
    stage.update(0.4)
    assert length() == full
    stage.update(0.2)
    assert 0 < length() < full


def test_results_on_a_path_wait_for_their_own_place_and_what_is_unseen_is_leapt_over(stage):
    level, log = lit_map(), Log(stage)
    level.visible[:, 5:] = False
    there_and_back = cues.Show("orb", (0, 2), np.array([(2, 2), (9, 2), (1, 2)]), speed=1)
    stage.timeline.play(there_and_back, log("first", (2, 2)), log("hidden", (9, 2)), log("back", (1, 2)))
    stage.update(20)
    assert log == pytest.approx({"first": 2, "hidden": 4.25, "back": 7.5}, abs=0.01)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: cues.Area([(1, 1)], ramp=None), "Area.ramp must be a ramp"),
        (lambda: cues.Show("orb", Position(3, 3)), r"a tile such as \(3, 4\)"),
        (lambda: cues.Show("orb", (1, 1), effects=Burning), r"Show.effects\[0\] must be an effect"),
        (lambda: cues.Stain((1, 1), "scorched"), "did you mean 'scorch'"),
    ],
)
def test_a_likely_mistake_is_named(stage, make, message):
    with pytest.raises(RampfireError, match=message):
        stage.timeline.play(make())


def test_no_part_of_one_that_is_together_waits_for_another_but_what_follows_does(stage):
    mage, target, log = orc(0), orc(8), Log(stage)

    class Hurt(cues.Cue):
        def describe(self):
            return [cues.Flash(target), log("part", target)]

    stage.timeline.play(cues.Together(cues.Missile(mage, target), Hurt()), log("after", target))
    stage.update(1)
    assert log == {"part": 0, "after": 0.54}


def test_a_cue_prints_as_the_call_that_makes_it():
    assert repr(cues.Blast((1, 2), ramp="ice")) == "Blast(at=(1, 2), radius=1.5, ramp='ice', seconds=0.5)"
