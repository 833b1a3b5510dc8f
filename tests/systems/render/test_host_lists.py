"""Drawing a host's lists, with stock arcade as the independent answer."""

import gc
import weakref

import esper
import numpy as np
import pytest
from hosting import listed, stock
from pyglet.math import Mat4
from support import Wearing, as_image, blank, differs, noise, shot

from rampfire.components import Burning, Frozen, Position, Sprite, looks
from rampfire.tools.testing import assert_same, step


@pytest.mark.parametrize("pixelated", [True, False])
def test_a_list_without_effects_is_as_stock_draws_it(stage, arcade, monsters, monster, pixelated):
    monster(kind=arcade.BasicSprite)
    monster(seed=1, at=(30, 34))[1].color = (255, 128, 64, 200)
    monster(seed=2, at=(48, 16))[1].angle = 90
    monster(seed=3, at=(16, 48))[1].scale = (-2, 1)
    monster(seed=4)[1].visible = False
    monsters.append(arcade.Sprite(arcade.Texture(as_image(noise(seed=5, alpha=None))), center_x=40, center_y=40))
    monsters.color = (200, 255, 255, 240)
    stage.update(0)
    assert_same(listed(stage, monsters, pixelated), stock(monsters, pixelated))


@pytest.fixture
def crowd(stage, arcade, monsters, monster):
    """Scatters plain sprites that reach at most 20 px from their centers, with a burning one among them in the list."""

    def scatter(seed, least, most, *, is_opaque):
        rng = np.random.default_rng(seed)
        for number in range(30):
            _, sprite = monster(at=rng.uniform(least, most, 2).tolist())
            pixels = noise(11, 16, number, 255 if is_opaque else None)
            sprite.texture = arcade.Texture(as_image(pixels)).flip_left_right()
            sprite.angle, sprite.scale = rng.uniform(0, 360), rng.uniform(-2, 2, 2).tolist()
            sprite.color = [255] * 4 if is_opaque else rng.integers(100, 256, 4).tolist()
            if number == 12:
                monster(Burning(), at=(200, 200))
        monsters.color = [255] * 4 if is_opaque else (200, 255, 255, 240)
        stage.update(1)

    return scatter


@pytest.mark.parametrize("pixelated", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_plain_sprites_beside_an_effect_are_still_as_stock_draws_them(stage, monsters, crowd, pixelated, seed):
    crowd(seed, 20, 44, is_opaque=True)
    assert_same(listed(stage, monsters, pixelated), stock(monsters, pixelated))


@pytest.mark.parametrize("pixelated", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_so_are_tinted_ones_that_the_views_edge_cuts_but_for_rounding(stage, monsters, crowd, pixelated, seed):
    """GL leaves the precision of a clipped triangle's new corners open, and promises no two programs the same."""
    crowd(seed, 0, 64, is_opaque=False)
    ours, theirs = listed(stage, monsters, pixelated), stock(monsters, pixelated)
    assert_same(ours, theirs, within=0 if pixelated else 1)
    assert differs(ours, theirs).sum() <= 3


def test_draw_calls_do_not_grow_with_the_sprites_that_have_effects(stage, monsters, monster, count_calls):
    draws, counts = count_calls("glDrawArraysInstanced", "glDrawElementsInstanced", "glDrawArrays"), []
    for _ in range(2):
        for number in range(40):
            monster(*[Burning()] * (number % 2))
        stage.update(1)
        listed(stage, monsters)
        draws.clear()
        listed(stage, monsters)
        counts.append(len(draws))
    assert counts[0] == counts[1] > 0


@pytest.mark.parametrize(
    "turn", ["flip_left_right", "flip_top_bottom", "rotate_90", "rotate_180", "rotate_270", "transpose", "transverse"]
)
def test_a_turned_texture_is_as_stock_draws_it(stage, arcade, monsters, monster, turn):
    _, sprite = monster()
    stage.update(0)
    listed(stage, monsters)
    sprite.texture = getattr(arcade.Texture(as_image(noise(16, 8))), turn)()
    assert_same(listed(stage, monsters), stock(monsters))


def test_other_members_of_a_list_are_forgotten_with_their_sprites(stage, arcade, monsters):
    for _ in range(5):
        monsters.append(arcade.SpriteSolidColor(4, 4))
        listed(stage, monsters)
        monsters.clear()
        gc.collect()
    listed(stage, monsters)
    assert not stage.effects.plan.bodies.live.any()


def test_a_text_sprite_is_drawn(stage, arcade, monsters):
    arcade.load_font(":system:fonts/ttf/Liberation/Liberation_Mono_Bold.ttf")
    monsters.append(sprite := arcade.create_text_sprite("@g", font_size=20, font_name="Liberation Mono"))
    sprite.position = (sprite.width / 2, sprite.height / 2)
    assert differs(stock(monsters), blank()).sum() > 100
    assert_same(listed(stage, monsters), stock(monsters), within=2)


def test_lists_do_not_evict_each_others_paints(stage, arcade, monkeypatch):
    lists = [arcade.SpriteList() for _ in range(3)]
    for seed, sprites in enumerate(lists):
        sprites.append(arcade.Sprite(arcade.Texture(as_image(noise(300, 300, seed)))))

    def frame():
        stage.update(0.01)
        return [listed(stage, sprites) for sprites in lists]

    for _ in range(3):
        frame()
    monkeypatch.setattr("rampfire.systems.render.painter.painting_into", lambda _: pytest.fail("painted again"))
    assert_same(np.array(frame()), np.array([stock(sprites) for sprites in lists]))


def test_a_list_that_is_no_longer_drawn_is_let_go(stage, arcade):
    (sprites := arcade.SpriteList()).append(arcade.Sprite(arcade.Texture(as_image(noise()))))
    listed(stage, sprites)
    reference, sprites = weakref.ref(sprites), None
    step(stage, 6)
    gc.collect()
    assert reference() is None


def test_it_draws_into_a_framebuffer_with_two_attachments(stage, monsters, monster, window, gl):
    monster(Frozen())
    stage.update(1)
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture((64, 64)) for _ in range(2)])
    with target.activate():
        stage.draw_list(monsters)
        gl.glGetIntegerv(gl.GL_DRAW_BUFFER1, second := gl.GLint())
    assert any(target.read()) and second.value == gl.GL_COLOR_ATTACHMENT1


def test_in_perspective_sprites_are_as_stock_draws_them(stage, arcade, monsters, monster):
    def tilted(draw):
        def draw_tilted():
            ctx = arcade.get_window().ctx
            # The top of the picture is twice as far away as its bottom.
            ctx.projection_matrix = Mat4(1 / 32, 0, 0, 0, 0, 3 / 64, 0, 1 / 64, 0, 0, 1, 0, -1, -1, 0, 1)
            ctx.view_matrix = Mat4()
            draw()

        return shot(None, draw=draw_tilted)

    entity, sprite = monster(at=(32, 32))
    sprite.scale = 3
    expected = tilted(lambda: monsters.draw(pixelated=True))
    esper.add_component(entity, Wearing((looks.Tint("red", 0),)))
    stage.images.add("same", as_image(noise()))
    esper.create_entity(Position(1.5, 1.5), Sprite("same", scale=3))
    stage.update(1)
    assert differs(expected, stock(monsters)).mean() > 0.4
    assert differs(tilted(lambda: stage.draw_list(monsters, pixelated=True)), expected).mean() < 0.02
    assert differs(tilted(stage.draw), expected).mean() < 0.02
