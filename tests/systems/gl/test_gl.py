"""Law 8, and that the renderer leaves its host's GL context as it was."""

import itertools
import re
import sys

import esper
import numpy as np
import pytest
from support import EFFECTS, ROOT, as_image, blank, differs, image_widget, noise, pasted, shot

from rampfire.components import Position, RampCycle, RampfireError, Sprite, TileMap
from rampfire.systems.effects import EntityEffectSystem
from rampfire.systems.shaders.library import built_in_shaders
from rampfire.systems.transitions import Transition
from rampfire.tools.testing import assert_same


def populate(stage, count, side=4):
    esper.clear_database()
    esper.create_entity(TileMap(np.zeros((side, side), int), ["floor"]))
    for number, effect in zip(range(count), itertools.cycle(EFFECTS)):
        entity = esper.create_entity(Position(number % 4, number % 3), Sprite("orc"), effect())
        if number % 5 == 0:
            stage.shatter(entity, seconds=5)
    stage.update(1)


def test_draw_calls_do_not_grow_and_no_shader_compiles_in_play(stage, count_calls):
    draws = count_calls("glDrawArraysInstanced", "glDrawElementsInstanced", "glDrawArrays", "glDrawElements")
    compiles = count_calls("glCompileShader", "glLinkProgram")
    counts = []
    for entities in (len(EFFECTS) * 2, 200, 600):
        populate(stage, entities)
        shot(stage)
        draws.clear()
        shot(stage)
        counts.append(len(draws))
    assert 0 < counts[0] == counts[1] == counts[2] <= 5 + 2 * len(built_in_shaders())
    assert not compiles


def test_python_does_no_work_for_each_tile_shard_or_resting_entity(stage):
    def lines_run(entities, side, shard_px):
        populate(stage, 0, side)
        for number in range(entities):
            esper.create_entity(Position(1, 1), Sprite("orc"), EFFECTS[number % 3]())
        stage.shatter(esper.create_entity(Position(1, 1), Sprite("rat")), seconds=5, shard_px=shard_px)
        stage.update(1)
        shot(stage)
        lines = []

        def trace(frame, *_):
            if "rampfire" in frame.f_code.co_filename:
                lines.append(1)
            return trace

        outer = sys.gettrace()
        sys.settrace(trace)
        try:
            stage.update(0.01)
            shot(stage, zoom=4 / side)
        finally:
            sys.settrace(outer)
        stage.settle()
        return len(lines)

    few = lines_run(3, 8, 8)
    assert 100 < lines_run(900, 256, 1) <= 1.2 * few


def test_gl_state_is_left_as_it_was_found(stage, make_stage, window, gl):
    names = [
        *("SAMPLER_BINDING", "UNPACK_ALIGNMENT", "PACK_ALIGNMENT", "COLOR_WRITEMASK"),
        *("BLEND", "DEPTH_TEST", "CULL_FACE", "SCISSOR_TEST", "SCISSOR_BOX", "VIEWPORT", "BLEND_EQUATION_RGB"),
        *("BLEND_SRC_RGB", "BLEND_DST_RGB", "BLEND_SRC_ALPHA", "BLEND_DST_ALPHA", "CURRENT_PROGRAM", "ACTIVE_TEXTURE"),
        *("TEXTURE_BINDING_2D", "DRAW_FRAMEBUFFER_BINDING", "READ_FRAMEBUFFER_BINDING", "VERTEX_ARRAY_BINDING"),
    ]

    def state():
        values = {name: (gl.GLint * 4)() for name in names}
        for name, value in values.items():
            gl.glGetIntegerv(getattr(gl, f"GL_{name}"), value)
        return {name: list(value) for name, value in values.items()}

    ctx = window.ctx
    texture = ctx.texture((2, 2))
    sampler = ctx.sampler(texture)

    def draw_in_a_hostile_state():
        with ctx.enabled_only(ctx.DEPTH_TEST, ctx.CULL_FACE):
            ctx.blend_func = ctx.ZERO, ctx.DST_COLOR, ctx.ONE, ctx.ZERO
            texture.use(5)
            sampler.use(5)
            gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 4)
            before = state()
            stage.draw()
            assert state() == before
            ctx.blend_func = ctx.BLEND_DEFAULT
            sampler.clear(5)

    populate(stage, 9)
    hostile = shot(stage, draw=draw_in_a_hostile_state)
    populate(fresh := make_stage(), 9)
    assert_same(hostile, shot(fresh))


def test_a_color_mask_spoils_no_later_frame(stage, gl):
    stage.images.add("noise", as_image(noise()))
    esper.create_entity(Position(0, 0), Sprite("noise"))
    stage.update(0)
    shot(stage, draw=lambda: (gl.glColorMask(1, 0, 0, 0), stage.draw(), gl.glColorMask(1, 1, 1, 1)))
    assert_same(shot(stage), pasted(blank(), noise(), 0, 0))


def test_drawing_keeps_to_the_hosts_viewport_and_scissor(stage, window):
    def draw():
        window.ctx.active_framebuffer.viewport = (8, 8, 32, 32)
        window.ctx.active_framebuffer.scissor = (0, 16, 64, 64)
        stage.draw()

    esper.create_entity(Position(1.5, 1.5), Sprite("solid", scale=300))
    stage.update(0)
    expected = blank()
    expected[16:40, 8:40] = 255
    assert_same(shot(stage, draw=draw), expected)


def test_antialiasing_brings_no_bleed(stage, window):
    ctx = window.ctx
    stage.images.add("red", as_image(np.full((16, 16, 3), (255, 0, 0))))
    stage.images.add("green", as_image(np.full((16, 16, 3), (0, 255, 0))))
    esper.create_entity(Position(-9, -9), Sprite("green", remembered=True))
    esper.create_entity(TileMap(np.zeros((1, 1), int), ["red", "green"]))
    esper.create_entity(Position(0.37, 0.41), Sprite("red", angle=31))
    stage.update(0)
    samples = ctx.framebuffer(color_attachments=[ctx.texture((64, 64), samples=4)])

    def draw():
        target = ctx.active_framebuffer
        with samples.activate():
            samples.clear(color=(0, 0, 0, 255))
            stage.draw()
        ctx.copy_framebuffer(samples, target, depth=False)
        target.use(force=True)

    frame = shot(stage, zoom=2.3, draw=draw, shift=(-0.3, -0.3))
    assert len(np.unique(frame[..., 0])) > 2 and not frame[..., 1].any()


def test_the_two_processors_need_no_stage(window):
    from rampfire.systems.render import RenderSystem

    effects = EntityEffectSystem(tile_size=16)
    renderer = RenderSystem(effects.plan)
    esper.add_processor(effects, priority=1)
    esper.add_processor(renderer)
    effects.scene.images.add("noise", as_image(noise()))
    esper.create_entity(Position(1, 2), Sprite("noise"))
    assert_same(shot(None, draw=lambda: esper.process(0.1)), pasted(blank(), noise(), 16, 32))
    renderer.close()


def test_closing_frees_every_gl_object(make_stage, window):
    def alive():
        window.ctx.gc()
        kinds = ("texture", "program", "vertex_array", "buffer", "framebuffer")
        return [np.subtract(*getattr(window.ctx.stats, kind)) for kind in kinds]

    def use_a_stage():
        stage = make_stage()
        populate(stage, 9)
        assert differs(shot(stage), blank()).any()
        stage.close()
        return stage

    use_a_stage()
    before = alive()
    stage = use_a_stage()
    assert all(np.less_equal(alive(), before))
    with pytest.raises(RampfireError, match="closed"):
        stage.draw()


def test_a_steady_frame_makes_and_deletes_no_gl_object(stage, monsters, monster, window, count_calls):
    def draw():
        stage.update(1 / 60)
        widget.update(1 / 60)
        stage.draw()
        stage.draw_list(monsters)
        widget.draw()
        window.ctx.gc()

    populate(stage, len(EFFECTS))
    esper.create_entity(Position(1, 1), Sprite("orc", ramp=RampCycle("lava", hz=9)))
    monster(EFFECTS[0]())
    (widget := image_widget(noise())).show("red", Transition("hex_flip", 9))
    kinds = ("Framebuffers", "Samplers", "Textures", "Buffers", "VertexArrays")

    def draw_steadily():
        stage.update(1)
        draw(), draw()
        calls = count_calls(*(f"gl{verb}{kind}" for verb in ("Gen", "Delete") for kind in kinds), "glCreateProgram")
        draw(), draw()
        assert not calls

    shot(stage, draw=draw_steadily)


def test_no_shader_needs_a_second_source_or_asks_which_driver_it_is_on():
    sources = [it.read_text("utf-8") for suffix in ("py", "glsl") for it in (ROOT / "systems").rglob(f"*.{suffix}")]
    assert len(sources) > 100 and not any(re.search(r"index\s*=\s*1|SRC1|\.RENDERER|\.VENDOR", it) for it in sources)


def test_an_error_in_an_unchecked_call_is_raised_by_the_end_of_the_draw(window):
    from pyglet.gl import GLException

    from rampfire.systems.gl import borrowed_state, unchecked

    with pytest.raises(GLException, match="Invalid value"), borrowed_state(window.ctx):
        unchecked.scissor(0, 0, -1, -1)
