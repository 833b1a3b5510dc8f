"""Cause before result, overlap, hurrying, what is unseen, and comfort."""

from dataclasses import dataclass

import arcade
import esper
import pytest
from support import as_image, blank, differs, lit_map, noise, orc, pasted, shot

from rampfire.components import Burning, Frozen, Position, RampfireError, Sprite, cues
from rampfire.tools.testing import assert_same

SIZE = (160, 80)


def seconds_until_idle(stage):
    for frame in range(2000):
        stage.update(0.01 if frame else 0)
        if not stage.timeline.busy:
            return frame / 100
    raise AssertionError("it never ended")


@pytest.mark.parametrize("how", ["deferred", "immediate", "reaped"])
def test_the_bolt_lands_and_then_come_the_flames_the_number_and_the_shatter(stage, how):
    mage, victim = orc(0), orc(8)
    stage.update(1)
    before = shot(stage, SIZE)[:, 128:]
    esper.add_component(victim, Burning())
    esper.delete_entity(victim, immediate=how == "immediate")
    gain = [cues.Gain(victim, Burning())] if how == "immediate" else []
    stage.timeline.play(cues.Missile(mage, victim, speed=8), *gain, cues.Hit(victim, 7), cues.Shatter(victim))
    if how == "reaped":
        esper.clear_dead_entities()

    stage.update(0.85)
    assert_same(shot(stage, SIZE)[:, 128:], before)
    assert stage.explain(victim) == []
    stage.update(0.21)
    assert "Burning" in {step.effect for step in stage.explain(victim)} and not stage.bursts.busy
    assert differs(shot(stage, SIZE)[50:, 128:], before[50:]).any()
    stage.update(0.1)
    assert stage.bursts.busy
    stage.update(1)
    assert stage.explain(victim) == []
    assert_same(shot(stage, SIZE)[:, 16:], blank(SIZE)[:, 16:])


def test_a_survivors_changes_wait_for_the_last_cause_and_steps_go_from_where_it_was_shown(stage):
    stage.images.add("noise", as_image(noise()))
    mage, target = orc(0, 4), esper.create_entity(position := Position(4, 0), Sprite("noise"), Frozen(0))
    stage.update(1)
    position.x = 8
    esper.component_for_entity(target, Frozen).strength = 1
    stage.timeline.play(cues.Step(target, (6, 0), seconds=1, hop=0), cues.Step(target, seconds=1, hop=0))
    stage.timeline.play(cues.Missile(mage, target, ramp=None))
    for seconds, left in ((0, 64), (0.5, 80), (1, 112), (0.6, 128)):
        stage.update(seconds)
        assert_same(shot(stage, SIZE)[:16], pasted(blank(SIZE), noise(), left, 0)[:16])
    stage.update(0.6)
    assert differs(shot(stage, SIZE)[:16, 128:144], noise()).all()


def test_thirty_monsters_take_no_longer_to_watch_than_three(stage):
    def turn(count):
        esper.clear_database()
        hero, monsters = orc(0, 0), [orc(number + 1, 0) for number in range(count)]
        stage.update(0)
        parts = [
            (
                cues.Hit(it, 1),
                cues.Step(it, (number, 1)),
                cues.Lunge(it, hero),
                cues.Hit(hero, 2, it),
                cues.Call(list, hero),
            )
            for number, it in enumerate(monsters)
        ]
        stage.timeline.play(*(cue for part in parts for cue in part))
        return seconds_until_idle(stage)

    assert turn(30) == turn(3) == pytest.approx(0.35, abs=0.011)


def test_results_wait_for_the_blast_that_covers_them_and_calls_keep_their_order(stage):
    mage, near, far, times = orc(0), orc(9), orc(0, 9), {}

    def note(name, at):
        return cues.Call(lambda: times.update({name: stage.clock.now}), at)

    stage.timeline.play(cues.Missile(mage, (8, 2), speed=8), cues.Blast((8, 2)), note("far", far), note("near", near))
    stage.timeline.play(note("later", far), on_done=lambda: times.update(done=stage.clock.now))
    stage.update(5)
    assert times == {"far": 0, "near": 1.14, "later": 1.14, "done": 1.14} and list(times)[1:] == [
        "near",
        "later",
        "done",
    ]


def test_an_early_key_hurries_the_backlog_in_order_and_settle_finishes_it(stage):
    mage, victim, calls = orc(0), orc(9), []
    stage.timeline.play(cues.Missile(mage, victim, speed=2), cues.Call(lambda: calls.append(1)), cues.Shatter(victim))
    stage.update(0.5)
    stage.timeline.play(cues.Call(lambda: calls.append(2)))
    assert not calls and seconds_until_idle(stage) == 0.06 and calls == [1, 2]
    stage.timeline.play(cues.Wait(9), cues.Summon(victim), cues.Hit(victim, 3), on_done=lambda: calls.append(3))
    stage.settle()
    settled = shot(stage, SIZE)
    assert not stage.busy and calls == [1, 2, 3]
    stage.update(1)
    assert_same(shot(stage, SIZE), settled)


def test_a_shot_from_the_dark_takes_only_the_time_that_it_is_seen(stage):
    level, hero = lit_map(), orc(9)
    level.visible[:, :7] = False
    durations, frames = [], []
    for x in (0, 5):
        stage.clock.seek(0)
        stage.timeline.play(
            cues.Missile(archer := orc(x), hero, speed=4, ramp=None), cues.Hit(hero, 1, archer, ramp=None)
        )
        stage.update(0.3)
        frames.append(shot(stage, SIZE))
        durations.append(seconds_until_idle(stage))
        stage.settle()
    assert durations[0] == durations[1] < 0.4
    assert_same(*frames)


def test_a_hosts_sprite_that_was_killed_stays_until_its_cue(stage):
    @dataclass
    class Renderable:
        sprite: arcade.Sprite

    stage.adopt(Renderable, "sprite")
    monsters = arcade.SpriteList()
    monsters.append(sprite := arcade.Sprite(arcade.Texture(as_image(noise())), center_x=24, center_y=24))
    victim = esper.create_entity(Renderable(sprite))

    def frame(seconds):
        stage.update(seconds)
        return shot(
            stage, draw=lambda: (stage.draw_under(), stage.draw_list(monsters, pixelated=True), stage.draw_over())
        )

    frame(0)
    sprite.center_x = 40
    stage.timeline.play(cues.Step(victim, seconds=1, hop=0), cues.Wait(1), cues.Shatter(victim))
    sprite.kill()
    esper.delete_entity(victim, immediate=True)
    assert_same(frame(0.5), pasted(blank(), noise(), 24, 16))
    assert_same(frame(1.5), pasted(blank(), noise(), 32, 16))
    assert differs(frame(0.2), blank()).any()
    assert_same(frame(1), blank())


def test_a_cleared_world_or_a_failing_call_strands_nothing(stage):
    mage, victim, calls = orc(0), orc(3), []
    stage.timeline.play(
        cues.Missile(mage, victim), cues.Call(lambda: 1 / 0), cues.Gain(victim, Burning()), cues.Step(victim)
    )
    stage.timeline.play(cues.Shatter(victim), cues.Hit(99, 1), cues.Call(lambda: calls.append(1), 99))
    stage.update(0.1)
    esper.clear_database()
    assert orc(1) == mage and orc(2) == victim
    with pytest.raises(ZeroDivisionError):
        stage.update(1)
    stage.update(2)
    assert calls == [1] and not stage.busy and len(stage.effects.plan.bodies) == 2
    assert stage.explain(victim) == [] and differs(shot(stage), blank())[32:48, 32:48].any()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: cues.Missile(1, "orc"), "an entity or a tile"),
        (lambda: cues.Missile(1, 1, ramp="fier"), "did you mean 'fire'"),
        (lambda: cues.Shatter(1, "dust"), "unknown style"),
        (lambda: cues.Number(1, "é" * 41), "up to 40 characters"),
        (lambda: cues.Gain(1, Burning), "such as Burning"),
        (lambda: cues.Step(1, seconds=float("nan")), "finite"),
        (lambda: [cues.Step(1)], "each as an argument"),
    ],
)
def test_a_bad_cue_fails_at_the_call_and_plays_nothing(stage, make, message):
    with pytest.raises(RampfireError, match=message):
        stage.timeline.play(cues.Step(orc(0)), make())
    assert not stage.busy


def test_steady_fire_starves_no_effect_and_holds_no_flash(stage):
    mage, target = orc(0), orc(9)
    stage.timeline.play(cues.Hit(target, 1))
    stage.update(0.01)
    esper.add_component(target, Burning())
    for _ in range(3):
        stage.timeline.play(cues.Missile(mage, target, speed=4))
        stage.update(0.3)
    assert {step.effect for step in stage.explain(target)} == {"Burning"}


def test_a_new_image_a_summons_and_a_chain_all_wait_for_their_cause(stage):
    mage, target, calls = orc(0), orc(8), []
    stage.update(0)
    before = shot(stage, SIZE)[:, 112:]
    esper.component_for_entity(target, Sprite).image = "rat"
    imp = orc(8, 4)
    stage.timeline.play(cues.Missile(mage, target, speed=4), cues.Missile(mage, imp), cues.Summon(imp))
    stage.timeline.play(cues.Beam((8, 2), (9, 0)), cues.Call(lambda: calls.append(stage.clock.now)))
    stage.update(1)
    assert_same(shot(stage, SIZE)[:, 112:], before)
    stage.update(9)
    assert calls == [2.085] and differs(shot(stage, SIZE)[32:48, 112:], before[32:48]).any()


def test_what_was_unseen_when_it_happened_is_not_shown_when_sight_grows(stage):
    level, victim = lit_map(), orc(8)
    level.visible[:, 6:] = False
    stage.update(0)
    esper.delete_entity(victim)
    stage.timeline.play(cues.Hit(victim, 9), cues.Shatter(victim))
    stage.timeline.play(cues.Hit(99, 1), cues.ScreenFlash())
    level.visible[:] = True
    stage.update(0.01)
    assert not stage.busy and len(stage.effects.plan.bodies) == 0 and not stage.effects.plan.flash[3]


def test_a_blast_shows_on_the_tiles_in_sight_alone(stage):
    lit_map().visible[:, 6:] = False
    stage.update(0)
    before = shot(stage, SIZE)
    stage.timeline.play(cues.Blast((6, 2), 2))
    stage.update(0.2)
    touched = differs(shot(stage, SIZE), before)
    assert touched[:, :96].any() and not touched[:, 96:].any()


@pytest.mark.parametrize("span", [1, 1.5, 2, 2.5, 3])
@pytest.mark.parametrize("x", [3, 3.4, 3.8, 4, 4.5, 5])
def test_a_cue_shows_exactly_when_its_body_does(stage, span, x):
    level = lit_map()
    level.visible[:, 4:] = False
    stage.update(1)
    empty = shot(stage, SIZE)
    giant = esper.create_entity(Position(x, 2), Sprite("orc", span=(span, span)))
    stage.update(1)
    standing = shot(stage, SIZE)
    stage.timeline.play(cues.Number(giant, "1,200 é"))
    stage.update(0.1)
    numbered = shot(stage, SIZE)
    stage.timeline.play(cues.ScreenFlash(at=giant))
    stage.update(0.02)
    has_flashed = differs(shot(stage, SIZE), numbered).mean() > 0.9
    is_seen = x - (span - 1) / 2 < 3.5
    assert differs(standing, empty).any() == differs(numbered, standing).any() == has_flashed == is_seen


def test_the_timeline_settled_shows_in_the_very_next_draw(stage):
    stage.timeline.play(cues.ScreenFlash())
    stage.update(0.02)
    assert differs(shot(stage), blank()).all()
    stage.timeline.settle()
    assert_same(shot(stage), blank())


def test_a_flash_is_not_cut_short_by_the_end_of_the_one_before(stage):
    def after_flashes(*colors):
        stage.settle()
        for color in colors:
            stage.timeline.play(cues.Flash(target, color), hurry=False)
            stage.update(0.04)
        return shot(stage, SIZE)

    target = orc(2)
    stage.update(0)
    assert_same(after_flashes("blue", "red"), after_flashes("red"))
