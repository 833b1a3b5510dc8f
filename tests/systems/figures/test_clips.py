"""Clips, the cues that play them, and the clips that `Lively` makes up."""

import pickle

import esper
import numpy as np
import pytest
from hosting import listed, stock
from PIL import Image
from support import KIT, ROOT, differs, lit_map, needs_kit, orc, python, read, shot

from rampfire.components import (
    Clip,
    Clips,
    Frozen,
    Lively,
    Position,
    RampfireError,
    Sheet,
    Sprite,
    cues,
)
from rampfire.systems.assets import Images
from rampfire.systems.comfort import INSTANT
from rampfire.tools.testing import assert_same, step

SIZE = (160, 80)
RANGES = {"idle": (0, 2), "run": (2, 6), "Attack1": (6, 12), "cast": (12, 15), "Take Hit": (15, 18), "death": (18, 22)}


def cell(number, size=(16, 16)):
    """Its green is ten times its number. Only its right edge is red, and frame 10 reaches farthest."""
    pixels = np.zeros((size[1], size[0], 4), np.uint8)
    pixels[-12:, 4:12] = (0, 10 * number, 255, 255)
    pixels[-12:, 11 : 15 if number == 10 else 12] = (255, 10 * number, 255, 255)
    return pixels


@pytest.fixture
def sheet(tmp_path):
    Image.fromarray(np.hstack([cell(it) for it in range(25)])).save(tmp_path / "hero.png")
    return Sheet(tmp_path / "hero.png", 16)


@pytest.fixture
def clips(sheet):
    usual = {name: Clip(sheet, range(*span), fps=10) for name, span in RANGES.items()}
    return Clips(**usual, kneel=Clip(sheet, [22, 23, 24], fps=10, hold=True))


@pytest.fixture
def hero(stage, clips):
    entity = esper.create_entity(Position(2, 2), Sprite(clips))
    stage.update(0)
    return entity


def frame_shown(stage):
    """The hero's frame, or `None`. A flash must be over."""
    pixels = shot(stage, SIZE)
    greens = pixels[(pixels[..., 2] == 255) & (pixels[..., 0] == 0), 1]
    return round(np.median(greens) / 10) if len(greens) > 20 else None


def film(stage, count, first=0.05):
    return [(stage.update(0.1 if index else first), frame_shown(stage))[1] for index in range(count)]


def faces_right(stage):
    pixels = shot(stage, SIZE)
    edge, body = (np.nonzero((pixels[..., 2] == 255) & (pixels[..., 0] == red))[1].mean() for red in (255, 0))
    return edge > body


def test_it_idles(stage, hero, clips):
    assert film(stage, 4) == [0, 1, 0, 1]
    assert pickle.loads(pickle.dumps(clips)) == clips


def test_steps_walk_on_from_where_the_last_left_off_and_turn(stage, hero):
    sprite = esper.component_for_entity(hero, Sprite)
    stage.timeline.play(cues.Step(hero, (1, 2), seconds=0.3), cues.Step(hero, (1, 3), seconds=0.3))
    assert film(stage, 7) == [2, 3, 4, 5, 2, 3, 0]
    assert not faces_right(stage) and not sprite.flip_x
    sprite.color = "#ffffffff"
    sprite.box = (4, 4, 8, 12)
    stage.update(0)
    assert not faces_right(stage)
    for sprite.flip_x in (True, False):
        stage.update(0)
    assert faces_right(stage)


@pytest.mark.parametrize(("impact", "lands_at"), [(None, 0.4), (1, 0.1)])
def test_a_blow_lands_on_the_impact_frame(stage, sheet, impact, lands_at):
    clips = Clips(idle=Clip(sheet, [0]), attack=Clip(sheet, range(6, 12), fps=10, impact=impact))
    hero, times = esper.create_entity(Position(2, 2), Sprite(clips)), []
    stage.timeline.play(cues.Lunge(hero, (1, 2)), cues.Call(lambda: times.append(stage.clock.now)))
    assert film(stage, 7) == [6, 7, 8, 9, 10, 11, 0]
    assert times == [lands_at] and not faces_right(stage) and not stage.busy


def test_a_missile_leaves_as_the_cast_lands_and_a_relay_casts_nothing(stage, hero):
    stage.timeline.play(cues.Missile(hero, (9, 2), image="arrow", ramp=None))
    stage.update(0.09)
    assert frame_shown(stage) == 12 and len(stage.effects.plan.bodies) == 1
    stage.update(0.05)
    assert frame_shown(stage) == 13 and len(stage.effects.plan.bodies) == 2
    stage.settle()
    stage.timeline.play(cues.Beam((2, 4), hero), cues.Beam(hero, (2, 0)))
    assert set(film(stage, 6)) <= {0, 1}


def test_a_hit_then_a_death_whose_last_frame_shatters(stage, hero):
    stage.timeline.play(cues.Hit(hero, 1, ramp=None))
    assert film(stage, 3, first=0.16) == [16, 17, 1]
    stage.timeline.play(cues.Shatter(hero, "fade", seconds=5))
    esper.delete_entity(hero)
    assert film(stage, 5) == [18, 19, 20, 21, 21]


def test_a_hit_does_not_hide_a_blow_that_has_yet_to_land(stage, hero):
    stage.timeline.play(cues.Lunge(hero, (3, 2)))
    stage.update(0.05)
    stage.timeline.play(cues.Hit(hero, 1, ramp=None), hurry=False)
    assert film(stage, 3, first=0.2) == [8, 9, 10]


def test_one_who_is_summoned_again_stands_up(stage, hero):
    stage.timeline.play(cues.Shatter(hero), cues.Wait(), cues.Summon(hero))
    step(stage, 3)
    assert frame_shown(stage) in (0, 1)


def test_animate_plays_any_clip_again_and_again_and_one_may_hold(stage, hero):
    stage.timeline.play(cues.Animate(hero, "cast"), cues.Animate(hero, "cast"), cues.Animate(hero, "kneel"))
    assert film(stage, 11) == [12, 13, 14, 12, 13, 14, 22, 23, 24, 24, 24]
    with pytest.raises(RampfireError, match="kneel"):
        stage.timeline.play(cues.Animate(hero, "knel"))
    stage.timeline.play(cues.Animate(orc(5), "kneel"))
    stage.update(0)
    assert not stage.busy


def test_a_frame_that_the_host_has_chosen_stays_and_can_be_restarted(stage, hero):
    sprite = esper.component_for_entity(hero, Sprite)
    sprite.frame = "run"
    stage.timeline.play(cues.Lunge(hero, (1, 2)))
    assert film(stage, 5) == [2, 3, 4, 5, 2] and faces_right(stage)
    sprite.frame = "cast"
    assert film(stage, 4) == [12, 13, 14, 1]
    sprite.restart()
    assert film(stage, 2) == [12, 13]
    sprite.frame = "death"
    assert film(stage, 6) == [18, 19, 20, 21, 21, 21]


def test_hold_keeps_the_frame_of_a_clip(stage, hero):
    stage.timeline.play(cues.Lunge(hero, (3, 2)))
    stage.update(0.25)
    esper.add_component(hero, Frozen(strength=0))
    assert film(stage, 5) == [8] * 5
    stage.timeline.play(cues.Step(hero, (1, 2)), cues.Shatter(hero, "fade", seconds=5))
    assert film(stage, 4) == [8] * 4 and faces_right(stage)


def test_hurrying_speeds_a_clip_up(stage, hero):
    stage.timeline.play(cues.Lunge(hero, (3, 2)))
    stage.update(0.1)
    stage.timeline.hurry(0.05)
    assert [(stage.update(0.0101), frame_shown(stage))[1] for _ in range(5)] == [8, 9, 10, 11, 1]


@pytest.mark.parametrize("way", ["played", "settled", "instant", "unseen"])
def test_it_ends_the_same_however_it_gets_there(stage, hero, way):
    level = lit_map()
    level.ambient, level.visible[:] = None, way != "unseen"
    stage.comfort.speed = INSTANT if way == "instant" else 1
    stage.update(0)
    stage.timeline.play(cues.Lunge(hero, (1, 2)), cues.Animate(hero, "kneel"))
    stage.settle() if way == "settled" else stage.update(2 * (way == "played"))
    assert not stage.timeline.busy
    level.visible[:] = True
    stage.update(1)
    assert frame_shown(stage) == 24 and not faces_right(stage)


def test_clips_look_the_same_at_any_rate(make_stage, clips):
    def frames(rate):
        esper.clear_database()
        stage = make_stage()
        one, other = esper.create_entity(Position(2, 2), Sprite(clips)), orc(5, 2, Lively())
        stage.timeline.play(
            *(cues.Step(one, (4, 2)), cues.Lunge(one, other), cues.Hit(other, 3, one), cues.Lunge(other, one)),
            *(cues.Hit(one, 1, other), cues.Missile(other, one), cues.Shatter(one)),
        )
        return np.array([(step(stage, 1 / 6, rate), shot(stage, SIZE))[1] for _ in range(14)])

    assert_same(frames(6), frames(144))


def test_cells_of_other_sizes_are_lined_up_on_the_figure(stage, tmp_path):
    Image.fromarray(cell(0)).save(tmp_path / "idle.png")
    wide = [np.pad(cell(it), ((3, 5), (17, 2), (0, 0))) for it in (0, 10)]
    Image.fromarray(np.hstack(wide)).save(tmp_path / "attack.png")
    clips = Clips(idle=tmp_path / "idle.png", attack=Sheet(tmp_path / "attack.png", (35, 24)))
    esper.create_entity(Position(2, 2), sprite := Sprite(clips))
    stage.update(0)
    standing, sprite.frame = shot(stage), "attack"
    stage.update(0)
    assert_same(shot(stage), standing)
    sprite.image, sprite.frame = tmp_path / "idle.png", None
    stage.update(0)
    assert_same(shot(stage), standing)


def test_folders_lists_and_tags_are_clips(tmp_path, folder):
    (tmp_path / "run").mkdir()
    for number in (10, 2, 1):
        Image.fromarray(cell(number)).save(tmp_path / "run" / f"run{number}.png")
    paths = [tmp_path / "run" / f"run{it}.png" for it in (2, 10)]
    images, clips = Images(), Clips(folder / "hero.json", idle=tmp_path / "run", cheer=paths)
    assert images.get(clips).frames[:, 8, 8, 1].tolist() == [10, 20, 100]
    assert images.get(clips, "cheer").frames[:, 8, 8, 1].tolist() == [20, 100]
    assert images.get(clips, "walk").timing.seconds == (0.1, 0.2, 0.05, 0.2)
    assert images.get(Clips(walk=folder / "hero.json")).timing.seconds == (0.1, 0.2, 0.05, 0.2)


def test_bad_clips_are_named(sheet):
    for make, message in [
        (lambda: Clips(), "needs a file"),
        (lambda: Clips(idle=3), "Clip.image"),
        (lambda: Clip(sheet, []), "Clip.frames"),
        (lambda: Clip(sheet, fps=0), "Clip.fps"),
        (lambda: Images().get(Clips(walk=Clip(sheet, [99]))), "'walk'.*no frame 99"),
        (lambda: Images().get(Clips(attack=Clip(sheet, range(6, 9), impact=7))), "from 0 to 2"),
    ]:
        with pytest.raises(RampfireError, match=message):
            make()


def test_a_lively_sprite_moves_by_whole_pixels_of_its_own_colors(stage):
    entity = orc(1, 1)
    stage.update(0)
    still = shot(stage, (192, 192), zoom=4)
    esper.add_component(entity, Lively())
    poses = set()
    for cue in (
        cues.Wait(0),
        cues.Animate(entity, "attack"),
        cues.Animate(entity, "hit"),
        cues.Animate(entity, "walk"),
    ):
        stage.timeline.play(cue)
        for _ in range(8):
            stage.update(0.2 if isinstance(cue, cues.Wait) else 0.04)
            pixels = shot(stage, (192, 192), zoom=4)
            assert_same(pixels, pixels[::4, ::4].repeat(4, axis=0).repeat(4, axis=1))
            assert {*map(tuple, pixels[::4, ::4].reshape(-1, 4))} <= {*map(tuple, still[::4, ::4].reshape(-1, 4))}
            assert (
                np.nonzero(differs(pixels, pixels[0, 0]))[0].min() == np.nonzero(differs(still, still[0, 0]))[0].min()
            )
            poses.add(pixels.tobytes())
    assert len(poses) >= 8
    stage.settle()
    stage.comfort.reduced_motion = True
    for _ in range(6):
        stage.update(0.25)
        assert_same(shot(stage, (192, 192), zoom=4), still)


@pytest.mark.parametrize("flip_x", [False, True])
@pytest.mark.parametrize("way", [-1, 1])
def test_a_lively_sprite_leans_the_way_that_it_goes(stage, flip_x, way):
    stage.images.add("post", Image.new("RGB", (6, 16), "white"))
    entity = esper.create_entity(Position(2, 2), Sprite("post", flip_x=flip_x), Lively())
    stage.timeline.play(cues.Step(entity, (2 + way, 2), hop=0))
    stage.update(0.03)
    y, x = np.nonzero(shot(stage)[..., 0] == 255)
    assert (x[y == y.max()].mean() - x[y == y.min()].mean()) * way >= 1


def test_an_adopted_sprite_can_be_lively(stage, monster, monsters):
    entity, _ = monster(Lively())
    pictures = [(stage.update(0.2), listed(stage, monsters))[1] for _ in range(8)]
    assert {differs(it, stock(monsters)).any() for it in pictures} == {True, False}
    esper.remove_component(entity, Lively)
    stage.update(0)
    assert_same(listed(stage, monsters), stock(monsters))


@needs_kit
def test_the_strips_of_a_bought_pack_are_lined_up():
    strips = KIT / "figures" / "gothic_hero" / "strips"
    sizes = {"idle": (38, 48), "attack": (96, 48), "hurt": (48, 48)}
    images, clips = Images(), Clips(**{it: Sheet(strips / f"gothic-hero-{it}.png", sizes[it]) for it in sizes})
    idle, *others = (images.get(clips, it).frames[0] for it in sizes)
    # Each of these strips begins in the idle pose.
    assert all(differs(it[..., 3:], idle[..., 3:]).sum() < 100 for it in others)


@needs_kit
def test_the_example_plays_a_bought_pack(window, tmp_path):
    script, example = ROOT / "tests" / "scripts" / "example.py", ROOT / "examples" / "character_pack.py"
    environment = {"ARCADE_HEADLESS": "1"} if window.headless else {}
    done = python(script, example, 2, KIT / "figures" / "martial_hero", cwd=tmp_path, **environment)
    assert done.returncode == 0, done.stderr
    red, green, blue, _ = read(tmp_path / "later.png")[0].T
    assert ((red > 240) & (green > 100) & (blue < 80)).sum() > 300


def test_a_frame_in_which_a_clip_moves_on_writes_the_plan_once(stage, monkeypatch):
    esper.create_entity(Position(1, 1), Sprite("orc"), Lively())
    stage.update(0)
    resolve, times = stage.scene.resolve, []
    monkeypatch.setattr(stage.scene, "resolve", lambda: (times.append(stage.clock.now), resolve()))
    frames = [(stage.update(0.25), shot(stage))[1] for _ in range(12)]
    assert any(differs(it, frames[0]).any() for it in frames) and len(times) == 12
