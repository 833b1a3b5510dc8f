"""Several cameras on one stage, and windows with no area."""

import esper
import pytest
from support import blank, image_widget, lit_map, noise, orc, shot

from rampfire.components import Burning, Light, Position
from rampfire.tools.testing import assert_same


def camera(arcade, target, box, zoom):
    """The world's origin is at the lower left of its box."""
    middle = (box[2] / 2 / zoom, box[3] / 2 / zoom)
    return arcade.Camera2D(arcade.LBWH(*box), middle, zoom=zoom, render_target=target)


def framebuffer(window, *size):
    return window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)])


def draw(stage, *cameras):
    stage.update(0.01)
    for it in cameras:
        with it.activate():
            stage.draw()


@pytest.mark.parametrize("offscreen", [False, True])
def test_tile_at_goes_through_the_view_under_the_pointer(stage, window, arcade, offscreen):
    target = framebuffer(window, 64, 64) if offscreen else window.ctx.screen
    main, minimap = camera(arcade, target, (0, 0, 64, 64), 1), camera(arcade, target, (48, 48, 16, 16), 1 / 16)
    for _ in range(2):
        draw(stage, main, minimap)
        assert (stage.tile_at(20, 40), stage.tile_at(57, 50), stage.tile_at(-20, 70)) == ((1, 2), (9, 2), (-2, 4))
    draw(stage, main)
    assert stage.tile_at(57, 50) == (3, 3)


@pytest.mark.parametrize("offscreen", [False, True])
def test_a_minimap_in_a_texture_is_not_under_the_pointer(stage, window, arcade, offscreen):
    main = camera(arcade, framebuffer(window, 64, 64) if offscreen else window.ctx.screen, (0, 0, 64, 64), 1)
    draw(stage, main, camera(arcade, framebuffer(window, 32, 32), (0, 0, 32, 32), 1 / 16))
    assert stage.tile_at(20, 5) == (1, 0)


@pytest.mark.parametrize("size", [(64, 0), (0, 64), (0, 0)])
def test_a_window_with_no_area_draws_nothing_and_keeps_its_pointer(stage, window, monsters, monster, size):
    def draw_into_nothing():
        window.ctx.active_framebuffer.viewport = (0, 0, *size)
        stage.draw()
        stage.draw_list(monsters)
        widget.draw()
        tiles.append(stage.tile_at(20, 40))

    lit_map(), monster(Burning())
    widget, tiles = image_widget(noise()), []
    stage.update(1)
    assert_same(shot(stage, draw=draw_into_nothing), blank())
    shot(stage, zoom=0.5)
    shot(stage, draw=draw_into_nothing)
    assert tiles == [(1, 2), (2, 5)]


def test_drawing_changes_nothing_that_an_update_or_another_camera_can_see(stage):
    lit_map()
    orc(1), orc(8, 2, Burning()), esper.create_entity(Position(2, 2), Light("red"))
    stage.update(1)
    plan = stage.effects.plan
    before = [table.rows.tobytes() for table in (plan.bodies, plan.items, plan.lights, plan.tiles)]
    first = shot(stage)
    shot(stage, shift=(100, 0))
    assert_same(shot(stage), first)
    assert [table.rows.tobytes() for table in (plan.bodies, plan.items, plan.lights, plan.tiles)] == before
