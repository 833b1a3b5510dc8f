"""A look is one class, its route is what is drawn, and a write costs what it changes."""

import gc
import sys
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from support import Wearing, as_image, blank, differs, lit_map, noise, orc, shot

from rampfire.components import Aura, Burning, Position, RampfireError, Sprite, cues, looks
from rampfire.components.looks.builder import Kind
from rampfire.tools.canvas import Canvas
from rampfire.tools.testing import assert_same


def test_a_new_look_is_one_class(stage):
    @dataclass(frozen=True)
    class Underline(looks.Look):
        uses_sprite, needs_pass = False, True

        def build(self, out):
            out.add_item(Kind.OVERLAY, out.image("solid", None, None), (0, 1, 0, 1), 1, offset=(0, -1), area=(1, 0.25))

    entity = esper.create_entity(Position(1, 1), Sprite("clear"), Wearing((Underline(),)))
    stage.update(1)
    expected = blank()
    expected[6:10, 16:32] = (0, 255, 0, 255)
    assert_same(shot(stage), expected)
    assert [(step.route, step.outcome) for step in stage.explain(entity)] == [("over", "drawn")]


BUILT_IN = [
    *(kind("flame") for kind in (looks.Overlay, looks.Decal)),
    *(kind("red") for kind in (looks.Outline, looks.Glow, looks.Afterimage, looks.Silhouette, looks.Tint, looks.Flash)),
    *(kind() for kind in (looks.Emitter, looks.Fade, looks.Hold, looks.Motion)),
    looks.Recolor("ice"),
    looks.Shader("cracks"),
]


@pytest.mark.parametrize("look", BUILT_IN, ids=lambda it: type(it).__name__)
def test_a_look_that_gives_the_wrong_answer_is_refused_and_never_explained_as_drawn(stage, look):
    liar = object.__new__(type("Liar", (type(look),), {"needs_pass": not look.needs_pass}))
    vars(liar).update(vars(look))
    entity = orc(1, 1, Wearing((liar,)))
    with pytest.raises(RampfireError, match=f"Liar .* needs_pass must be {look.needs_pass}"):
        stage.update(1)
    assert [step.outcome for step in stage.explain(entity)] == ["left_out"]


def test_a_cue_may_describe_itself_as_others(stage):
    @dataclass(frozen=True)
    class Smite(cues.Cue):
        victim: int

        def describe(self):
            return [cues.Hit(self.victim, 3), cues.Shatter(self.victim)]

    stage.timeline.play(Smite(orc(1)))
    stage.update(0.1)
    assert differs(shot(stage), blank())[48:].any()
    stage.update(2)
    assert_same(shot(stage), blank())


def test_esper_process_runs_the_same_frame_as_the_stage(stage):
    esper.add_processor(stage.effects)
    stage.timeline.play(cues.Shatter(orc(1)))
    esper.process(0.1)
    assert stage.busy
    esper.process(1)
    assert not stage.busy
    assert_same(shot(stage), blank())


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        *((Position, "x", 1.25), (Position, "y", np.int64(2)), (Sprite, "color", (9, 200, 30, 128))),
        *((Sprite, "color", "red"), (Sprite, "scale", 2), (Sprite, "angle", 33.0), (Sprite, "layer", -1)),
        *((Sprite, "flip_x", 1), (Sprite, "flip_y", True), (Sprite, "visible", 0), (Burning, "strength", 0.4)),
    ],
)
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_written_field_shows_as_it_would_on_a_new_stage(stage, make_stage, kind, name, value, is_shared):
    stage.images.add("noise", as_image(noise()))
    components = {Position: Position(1, 1), Sprite: Sprite("noise"), Burning: Burning()}
    esper.create_entity(*components.values())
    esper.create_entity(
        *{
            Position: Position(1.5, 1.5),
            Sprite: Sprite("orc"),
            **({kind: components[kind]} if is_shared else {}),
        }.values()
    )
    stage.update(1)
    before = shot(stage)
    setattr(components[kind], name, value)
    stage.update(0)
    (fresh := make_stage()).images.add("noise", as_image(noise()))
    fresh.update(1)
    assert_same(shot(stage), shot(fresh))
    assert differs(shot(stage), before).any() or name == "layer"


def test_writing_the_value_that_a_field_has_changes_nothing(stage):
    entity = orc(1, 1, fire := Burning(strength=0.5))
    position, sprite = (esper.component_for_entity(entity, kind) for kind in (Position, Sprite))
    stage.update(1)
    plan = stage.effects.plan
    versions = plan.bodies.version, plan.items.version
    position.x, sprite.scale, sprite.color, sprite.image, fire.strength = 1.0, 1, "white", "orc", 0.5
    stage.update(1)
    assert (plan.bodies.version, plan.items.version) == versions


def test_an_update_calls_no_function_for_each_body_that_moved_or_changed_color(stage):
    def calls_for(count):
        esper.clear_database()
        bodies, calls = [(Position(0, 0), Sprite("orc")) for _ in range(count)], []
        for components in bodies:
            esper.create_entity(*components)
        stage.update(0)
        for position, sprite in bodies:
            position.x, sprite.color, sprite.scale, sprite.angle = 1.5, (1, 2, 3), 2, 10
        before = sys.getprofile()
        sys.setprofile(lambda _, event, __: calls.append(event == "call"))
        try:
            stage.update(0)
        finally:
            sys.setprofile(before)
        return sum(calls)

    assert calls_for(200) == calls_for(20)


def test_a_radius_is_a_number_and_makes_no_new_image(stage):
    orc(1, 1, aura := Aura())
    stage.update(1)
    images, areas = list(stage.effects.plan.images.entries.values()), []
    for aura.radius in np.linspace(1, 8, 9).tolist():
        stage.update(0)
        areas.append(differs(shot(stage), blank()).sum())
    assert list(stage.effects.plan.images.entries.values()) == images and (np.diff(areas) > 0).all()


@pytest.mark.parametrize("width", [0.5, 1, 2.5, 8, 9, 20, 64])
def test_an_outline_holds_the_pixels_within_its_width(stage, width):
    stage.images.add("dot", as_image(np.full((1, 1, 3), 255)))
    esper.create_entity(
        Position(70.5 / 16 - 0.5, 70.5 / 16 - 0.5), Sprite("dot"), Wearing((looks.Outline("red", width),))
    )
    stage.update(1)
    width = max(width, 1)  # a screen pixel
    beyond = np.hypot(*np.indices((141, 141)) - 70) - width - 0.3
    is_red = shot(stage, (141, 141))[..., :3].tolist() == np.array([255, 0, 0])
    is_wrong = is_red.all(axis=-1) != ((beyond <= 0) & (beyond > -width - 0.3))
    # Past 16 pixels the field is in steps of up to a tenth of one.
    assert not is_wrong[np.abs(beyond) > 0.1 * (width > 15)].any()


def test_a_change_is_not_passed_on_to_the_rows_that_changed_before(stage):
    lit_map()
    positions = [esper.component_for_entity(orc(x % 10), Position) for x in range(50)]
    bodies = stage.scene.plan.bodies
    stage.update(1)
    for position in positions:
        version, position.y = bodies.version, 3
        stage.update(0.1)
    assert np.count_nonzero(bodies.written_at > version) == 1


def test_each_of_a_crowd_has_its_own_radius_as_they_change(stage, make_stage):
    radii, size = np.random.default_rng(0).uniform(1, 7.5, (4, 5)).round(1).tolist(), (160, 48)
    auras = [Aura(radius=radius) for radius in radii[0]]
    crowd = [orc(0.5 + 2 * place, 1, aura) for place, aura in enumerate(auras)]
    for row in radii:
        for aura, radius in zip(auras, row, strict=True):
            aura.radius = radius
        stage.update(0.5)
        together = shot(stage, size)
    for place, entity in enumerate(crowd):
        for other in crowd:
            esper.component_for_entity(other, Sprite).visible = other == entity
        alone, columns = make_stage(), slice(32 * place, 32 * place + 32)
        alone.update(stage.clock.now)
        assert_same(shot(alone, size)[:, columns], together[:, columns])


@pytest.mark.slow
def test_a_radius_that_keeps_changing_takes_no_more_of_a_texture(stage, window):
    stage.images.add("giant", as_image(noise(200, 200)))
    esper.create_entity(Position(2, 2), Sprite("giant"), aura := Aura(radius=5))
    canvas = Canvas(64, 64)
    stage.update(1)
    canvas.capture(stage.draw)
    made = window.ctx.stats.texture[0]
    for step in range(40):
        aura.radius = 5 + step / 16
        stage.update(0.1)
        canvas.capture(stage.draw)
    assert window.ctx.stats.texture[0] == made


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([looks.Emitter(count=9, size_px=(3, 3))], [looks.Emitter(count=2, size_px=(3, 3))]),
        ([looks.Emitter(count=2, size_px=(3, 3))], [looks.Emitter(count=9, size_px=(3, 3))]),
        ([looks.Emitter(count=4)], [looks.Emitter(count=0)]),
        ([looks.Glow("red")], [looks.Glow("blue", fps=0)]),
        ([looks.Afterimage("red")], [looks.Afterimage("blue")]),
        ([looks.Overlay("flame"), looks.Overlay("heart")], [looks.Overlay("heart"), looks.Overlay("flame")]),
        ([looks.Overlay("flame", ramp="ice")], [looks.Overlay("flame", ramp="gold", color="red", opacity=0.5)]),
    ],
)
def test_looks_built_into_the_rows_of_others_show_as_new_ones_would(stage, make_stage, before, after):
    orc(1, 1, wearing := Wearing(tuple(before)))
    stage.update(1.1)
    old, wearing.worn = shot(stage), tuple(after)
    stage.update(0)
    (fresh := make_stage()).update(1.1)
    assert differs(old, shot(stage)).any()
    assert_same(shot(stage), shot(fresh))


@pytest.mark.parametrize("was_on", [True, False])
def test_a_frame_leaves_the_collector_as_it_was_even_if_it_raises(stage, was_on):
    esper.create_entity(Position(0, 0), Sprite("no such image"))
    (gc.enable if was_on else gc.disable)()
    try:
        with pytest.raises(RampfireError):
            stage.update(0)
        assert gc.isenabled() == was_on
    finally:
        gc.enable()
