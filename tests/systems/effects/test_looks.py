"""The looks that statuses are made of, each against numpy, and the laws on random stacks of statuses."""

import itertools
import random
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from support import EFFECTS, Wearing, as_image, blank, differs, noise, pasted, shot

from rampfire import components
from rampfire.components import (
    Effect,
    Frozen,
    Light,
    Position,
    RampfireError,
    Recolored,
    Shadow,
    Sprite,
    TileMap,
    looks,
)
from rampfire.components.names import effects_by_name
from rampfire.tools.testing import assert_same, step

PIXELS = noise()
STATUSES = [kind for kind in effects_by_name().values() if kind not in (Light, Recolored, Shadow)]
SHIFT = "uniform vec2 by; // = vec2(0.0)\nvec4 look(vec2 px) { return sprite(px - by); }"


def wear(stage, *worn, pixels=PIXELS, at=(1, 1), **sprite):
    stage.images.add("noise", as_image(pixels))
    entity = esper.create_entity(Position(*at), Sprite("noise", **sprite), Wearing(worn))
    stage.update(1)
    return entity


def test_there_are_two_dozen_statuses_that_differ_by_more_than_color(stage):
    def film(*effects):
        esper.clear_database()
        esper.create_entity(Position(1, 1), Sprite("skeleton"), *effects)
        stage.clock.seek(0)
        return np.array([(stage.update(0.7), shot(stage))[1] for _ in range(3)]) @ (1, 1 << 8, 1 << 16, 0)

    def unexplained(one, other):
        """The pixels that the best swap of colors from one picture to the other still gets wrong."""
        pairs, counts = np.unique([one.ravel(), other.ravel()], axis=1, return_counts=True)
        return one.size - np.maximum.reduceat(counts, np.unique(pairs[0], return_index=True)[1]).sum()

    films = {kind.__name__: film(kind()) for kind in STATUSES} | {"none": film()}
    assert unexplained(films["none"], film(Wearing((looks.Recolor("ice"), looks.Tint("red"))))) == 0
    assert len(STATUSES) >= 24 and all(getattr(components, kind.__name__) is kind for kind in STATUSES)
    for one, other in itertools.combinations(films, 2):
        assert unexplained(films[other], films[one]) > 60, (one, other)


@pytest.mark.parametrize("seed", range(12))
def test_the_laws_hold_for_random_stacks_on_a_lit_map(make_stage, seed):
    rng = random.Random(seed)
    kinds = rng.sample([*EFFECTS, Light], rng.randint(3, 12))

    def film(order, rate):
        esper.clear_database()
        stage, level = make_stage(), TileMap(np.zeros((5, 5), int), ["floor"], ambient="#606080")
        esper.create_entity(level)
        entity = esper.create_entity(Position(2, 2), Sprite("orc"))
        frames = [(stage.update(0), shot(stage, (80, 80)))[1]]
        for kind in order:
            esper.add_component(entity, kind())
            stage.update(0)
        for _ in range(3):
            step(stage, 1 / 6, rate)
            frames.append(shot(stage, (80, 80)))
        assert {step.effect for step in stage.explain(entity)} == {kind.__name__ for kind in kinds}
        stage.shatter(entity)
        assert_same(shot(stage, (80, 80)), frames[-1])
        stage.summon(entity)
        stage.settle()
        for kind in order:
            esper.remove_component(entity, kind)
        step(stage, 1 / 3, rate)
        assert_same(shot(stage, (80, 80)), frames[0])

        level.visible[2, 2] = False
        stage.update(1)
        unseen = shot(stage, (80, 80))
        for kind in order:
            esper.add_component(entity, kind())
        stage.update(1)
        assert_same(shot(stage, (80, 80)), unseen)
        stage.close()
        return np.array(frames)

    assert_same(film(rng.sample(kinds, len(kinds)), 144), film(kinds, 6))


def test_in_place_looks_go_recolor_shader_tint_flash_fade(stage):
    invert = looks.Shader("vec4 look(vec2 px) { return vec4(1.0 - sprite(px).rgb, 1.0); }")
    wear(stage, looks.Fade(0.5), looks.Flash("red", 0.5), looks.Tint("blue", 0.5), invert, looks.Recolor("gray"))
    gray = 255 - (PIXELS[..., :3] @ (299, 587, 114) + 500)[..., None] // 1000
    color = (gray / 2 + (0, 0, 127.5)) / 2 + (127.5, 0, 0)
    assert_same(shot(stage), pasted(blank(), np.dstack([color, np.full((16, 16), 127.5)]), 16, 16), within=1.5)


def test_shaders_chain_reach_past_the_sprite_and_never_read_a_neighbor(stage, tmp_path):
    (path := tmp_path / "shift.glsl").write_text(SHIFT)
    wear(stage, pixels=noise(seed=9), at=(9, 9), ramp="fire")
    wear(stage, looks.Shader(path, margin=5, by=(5, 0)), looks.Shader(SHIFT, margin=2, by=(-1, -6)))
    assert_same(shot(stage), pasted(blank(), PIXELS, 20, 10))


def test_a_shader_follows_an_animation_and_a_hold_stops_it(stage, tmp_path):
    frames = [noise(seed=seed) | 8 for seed in range(3)]
    pictures = [as_image(frame) for frame in frames]
    pictures[0].save(path := tmp_path / "a.png", save_all=True, append_images=pictures[1:], duration=1000)
    entity = esper.create_entity(Position(1, 1), Sprite(path), Wearing((looks.Shader(SHIFT),)))
    stage.update(1.5)
    assert_same(shot(stage), pasted(blank(), frames[1], 16, 16))
    esper.add_component(entity, Frozen(strength=0))
    stage.update(1)
    assert_same(shot(stage), pasted(blank(), frames[1], 16, 16))
    esper.remove_component(entity, Frozen)
    stage.update(0.3)
    assert_same(shot(stage), pasted(blank(), frames[2], 16, 16))


def test_shader_looks_keep_their_depth_and_outlast_a_full_texture(stage):
    entity = wear(stage, looks.Shader(SHIFT, margin=60, by=(0, -4)))
    wear(stage, at=(1, 0))
    for shift in range(300):
        esper.add_component(entity, Wearing((looks.Shader(SHIFT, margin=60, by=(shift, -4)),)))
        stage.update(0.01)
        frame = shot(stage)
        # A shift of 48 has left the frame, and the margin cuts off a longer one.
        behind = pasted(blank((128, 64)), PIXELS, 16 + min(shift, 48), 12)[:, :64]
        assert_same(frame, pasted(behind, PIXELS, 16, 0))


def test_shaders_compile_with_the_stage_or_when_prepared_and_errors_name_the_line(make_stage, tmp_path, count_calls):
    (broken := tmp_path / "broken.glsl").write_text("// one\nvec4 look(vec2 px) {\n    return sprit(px);\n}\n")

    @dataclass
    class Early(Effect):
        def describe(self):
            return [looks.Shader(SHIFT + " // early")]

    stage = make_stage()
    stage.prepare(late := Wearing((looks.Shader(SHIFT + "\n"),)))
    compiles = count_calls("glCompileShader")
    esper.create_entity(Position(1, 1), Sprite("orc"), Early(), late)
    stage.update(1)
    assert differs(shot(stage), blank()).any() and not compiles
    with pytest.raises(RampfireError, match=r"broken\.glsl, line 3: .*sprit"):
        stage.prepare(Wearing((looks.Shader(broken),)))
    with pytest.raises(RampfireError, match="did you mean 'by'"):
        stage.prepare(Wearing((looks.Shader(SHIFT, bye=1),)))


@pytest.mark.parametrize(("amount", "least", "most"), [(0, 1, 1), (0.5, 0.2, 0.8), (1, 0, 0)])
def test_a_dissolve_takes_its_share(stage, amount, least, most):
    wear(stage, looks.Dissolve(amount))
    assert least <= differs(shot(stage), blank()).sum() / 256 <= most


def test_motions_add_up_and_carry_passes_but_not_decals(stage):
    decal = looks.Decal("solid", color="red", size=(1, 0.25), offset=(0, -0.375))
    spot = looks.Overlay("solid", size=(0.25, 0.25))
    entity = wear(stage, looks.Motion(offset=(0.25, 0.25)), looks.Motion(offset=(0, 0.25)), decal, spot)
    expected = pasted(blank(), PIXELS, 20, 24)
    expected[16:20, 16:32], expected[30:34, 26:30] = (255, 0, 0, 255), 255
    assert_same(shot(stage), expected)
    assert [step.outcome for step in stage.explain(entity)] == ["drawn", "merged", "drawn", "drawn"]


def test_a_squash_keeps_the_feet_on_the_ground_and_a_swing_has_its_period(stage):
    entity = wear(stage, looks.Motion(squash=0.5))
    rows, columns = np.nonzero(differs(shot(stage), blank()))
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (16, 23, 14, 33)
    esper.add_component(entity, Wearing((looks.Motion(swing=(0.5, 0), hz=2),)))
    lefts = [(stage.update(1 / 64), np.nonzero(differs(shot(stage), blank()))[1].min())[1] for _ in range(64)]
    assert lefts[:32] == lefts[32:] and (min(lefts), max(lefts)) == (8, 24)


def test_a_posture_moves_whole_rows_and_keeps_the_head_and_the_feet(stage):
    wear(stage, looks.Posture(lean=0.125, squash=0.125))
    frame = shot(stage)
    assert_same(frame[24:], pasted(blank(), PIXELS, 18, 14)[24:])
    assert_same(frame[:17], pasted(blank(), PIXELS, 16, 16)[:17])


def test_a_posture_has_room_on_a_large_figure_and_rests_under_reduced_motion(stage):
    stage.images.add("large", as_image(np.full((100, 100, 4), 255, np.uint8)))
    esper.create_entity(Position(5, 5), Sprite("large"), Wearing((looks.Posture(lean=0.2, rock=0.1),)))

    def widths():
        frames = [(stage.update(0.25), shot(stage, (192, 192)))[1] for _ in range(8)]
        return {differs(it, blank((192, 192))).any(axis=0).sum() for it in frames[2:]}

    assert max(widths()) > 124
    stage.comfort.reduced_motion = True
    assert widths() == {120}
    with pytest.raises(RampfireError, match=r"Posture\.lean"):
        looks.Posture(lean=7)


def test_decals_lie_under_every_body_and_afterimages_trail_the_way_it_faces(stage):
    wear(stage, at=(1, 2))
    entity = wear(stage, looks.Decal("solid", size=(1, 1), offset=(0, 1)))
    assert_same(shot(stage), pasted(pasted(blank(), PIXELS, 16, 32), PIXELS, 16, 16))
    esper.add_component(entity, Wearing((looks.Afterimage(),)))
    for is_flipped in (False, True):
        esper.component_for_entity(entity, Sprite).flip_x = is_flipped
        stage.update(0.1)
        touched = differs(shot(stage), blank())[16:32]
        assert (touched[:, :16].any(), touched[:, 32:].any()) == (not is_flipped, is_flipped)


def test_the_icon_row_seats_by_priority_merges_twins_and_marks_an_overflow(stage):
    def badge(name, color, priority=0):
        body = {"describe": lambda self: [looks.Icon("solid", color=color)], "priority": priority}
        return type(name, (Effect,), body)()

    entity = wear(stage)
    for effect in (badge("A", "red", 2), badge("B", "lime", 1), badge("Twin", "red")):
        esper.add_component(entity, effect)
    stage.update(1)
    assert shot(stage)[36, [20, 28], :3].tolist() == [[255, 0, 0], [0, 255, 0]]
    assert not differs(shot(stage), blank())[32].any()
    for effect in (badge("C", "blue"), badge("D", "yellow")):
        esper.add_component(entity, effect)
    stage.update(1)
    outcomes = {step.effect: step.outcome for step in stage.explain(entity)}
    assert outcomes == {"A": "drawn", "B": "drawn", "Twin": "merged", "C": "left_out", "D": "left_out"}
    first, second, mark = shot(stage)[36, [18, 26, 32], :3].tolist()
    assert [first, second] == [[255, 0, 0], [0, 255, 0]] and len(set(mark)) == 1
    assert "overflow mark" in stage.explain(entity)[0].reason


def test_a_mark_over_the_head_joins_the_icon_row_when_there_is_one(stage):
    mark = looks.Overlay("solid", color="red", size=(1.5, 0.25), offset=(0, 0.25), on_head=True, icon="solid")
    entity = wear(stage, mark)
    stage.update(1)
    assert shot(stage)[36, [13, 20, 28], :3].tolist() == [[255, 0, 0]] * 3
    esper.add_component(entity, Wearing((mark, looks.Icon("solid", color="lime"))))
    stage.update(1)
    assert shot(stage)[36, [13, 20, 28], :3].tolist() == [blank()[36, 13, :3].tolist(), [255, 0, 0], [0, 255, 0]]


def test_particles_that_live_once_do_not_come_back(stage):
    entity = wear(stage)
    plain = shot(stage)
    esper.remove_component(entity, Wearing)
    stage.update(1)
    esper.add_component(entity, Wearing((looks.Emitter(once=True, life_seconds=1, size_px=(3, 3)),)))
    stage.update(0.5)
    assert differs(shot(stage), plain).any()
    for seconds in (0.6, 1023.4):
        stage.update(seconds)
        assert_same(shot(stage), plain)


@pytest.mark.parametrize("style", ["burst", "blow", "crumble", "ash", "ice", "fade"])
def test_every_style_has_exact_ends_and_reverses(stage, style):
    entity = wear(stage, at=(1.5, 1.5))
    whole, frames = shot(stage), {}
    for play, moments in ((stage.shatter, (0, 0.001, 0.25, 0.999)), (stage.summon, (0.75,))):
        burst = play(entity, style=style, direction=(-1, 0))
        for moment in moments:
            burst.progress = moment
            frames[moment] = shot(stage)
        stage.settle()
    assert_same(frames[0], whole)
    assert np.abs(frames[0.001] - whole).mean() < 2.55 and np.abs(frames[0.999] - blank()).mean() < 2.55
    assert_same(frames[0.75], frames[0.25], within=1)
    assert style == "fade" or differs(frames[0.25], whole).sum() > 50


def test_styles_go_their_own_ways(stage):
    def drift(style, **options):
        stage.summon(entity, 0)
        stage.update(0)
        stage.shatter(entity, style=style, **options).progress = 0.7
        y, x = np.nonzero(differs(shot(stage, (96, 96)), blank((96, 96))))
        stage.settle()
        return x.mean() - 48, y.mean() - 48, y.min() - 48

    entity = wear(stage, at=(2.5, 2.5))
    assert drift("blow", direction=(-3, 0))[0] < -10 and drift("blow", direction=(0, 1))[1] > 8
    assert drift("crumble")[1] < -3 and drift("crumble")[2] >= -10 and drift("ash")[1] > 0
    with pytest.raises(RampfireError, match="did you mean 'crumble'"):
        stage.shatter(entity, style="crumbel")
