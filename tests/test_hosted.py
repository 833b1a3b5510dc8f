"""A host's own arcade sprites, with stock arcade as the independent answer."""

import gc
import math
import weakref
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from pyglet.math import Mat4
from support import ROOT, Wearing, as_image, blank, differs, every_effect, luma, noise, python, random_ramp, shot

from rampfire.components import Burning, Frozen, Position, RampfireError, Recolored, Sprite, TileMap, looks
from rampfire.tools.testing import assert_same, step


@dataclass
class Renderable:
    sprite: object


@pytest.fixture
def arcade(window):
    import arcade

    return arcade


@pytest.fixture
def monsters(stage, arcade):
    stage.adopt(Renderable, "sprite")
    return arcade.SpriteList()


@pytest.fixture
def monster(arcade, monsters):
    def add(*effects, seed=0, at=(24, 24), kind=arcade.Sprite):
        sprite = kind(arcade.Texture(as_image(noise(seed=seed))), center_x=at[0], center_y=at[1])
        monsters.append(sprite)
        return esper.create_entity(Renderable(sprite), *effects), sprite

    return add


def listed(stage, sprites, pixelated=True):
    return shot(stage, draw=lambda: stage.draw_list(sprites, pixelated=pixelated))


def stock(sprites, pixelated=True):
    return shot(None, draw=lambda: sprites.draw(pixelated=pixelated))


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


@pytest.mark.parametrize("pixelated", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_plain_sprites_beside_an_effect_are_still_as_stock_draws_them(
    stage, arcade, monsters, monster, pixelated, seed
):
    luck = np.random.default_rng(seed)
    for number in range(30):
        _, sprite = monster(at=luck.uniform(0, 64, 2).tolist())
        sprite.texture = arcade.Texture(as_image(noise(11, 16, number, alpha=None))).flip_left_right()
        sprite.angle, sprite.scale = luck.uniform(0, 360), luck.uniform(-2, 2, 2).tolist()
        sprite.color = luck.integers(100, 256, 4).tolist()
        if number == 12:
            monster(Burning(), at=(200, 200))
    monsters.color = (200, 255, 255, 240)
    stage.update(1)
    assert_same(listed(stage, monsters, pixelated), stock(monsters, pixelated))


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


@every_effect
def test_an_adopted_sprite_looks_like_one_of_ours_and_is_not_written_to(stage, monsters, monster, effect):
    entity, sprite = monster(effect(), at=(0, 0))
    stage.images.add("same", as_image(noise()))
    stage.update(1)
    assert_same(shot(stage), blank())
    sprite.position = (24, 24)
    state = (sprite.position, sprite.color, sprite.texture, sprite.visible, list(monsters))
    adopted = listed(stage, monsters)
    assert differs(adopted, stock(monsters)).any()
    assert (sprite.position, sprite.color, sprite.texture, sprite.visible, list(monsters)) == state

    esper.remove_component(entity, Renderable)
    esper.add_component(entity, Position(1, 1))
    esper.add_component(entity, Sprite("same"))
    stage.update(0)
    # Ours are nudged by a sliver of a pixel, which may move an edge that does not lie on the pixel grid.
    assert (abs(shot(stage) - adopted).max(axis=-1) > 1).sum() <= 20


def test_effects_follow_the_lists_order_and_the_sprites_visibility(stage, monsters, monster):
    _, burning = monster(Burning(), Frozen())
    monster(seed=1)
    stage.update(1)
    assert_same(listed(stage, monsters)[16:32, 16:32], noise(seed=1))
    monsters.reverse()
    assert differs(listed(stage, monsters)[16:32, 16:32], noise(seed=1)).all()
    burning.visible = False
    assert_same(listed(stage, monsters), stock(monsters))


def test_a_swapped_sprite_takes_the_effect(stage, monsters, monster):
    entity, _ = monster(Frozen(), at=(8, 8))
    spare, other = monster(at=(40, 8))
    esper.delete_entity(spare)
    stage.update(1)
    before = listed(stage, monsters)
    esper.component_for_entity(entity, Renderable).sprite = other
    stage.update(0)
    after = listed(stage, monsters)
    assert differs(before[:, :32], before[:, 32:]).any()
    assert_same(after[:, 32:], before[:, :32])
    assert_same(after[:, :32], before[:, 32:])


def test_shards_outlive_the_sprite_in_its_place_in_the_list(stage, monsters, monster):
    entity, sprite = monster(Frozen())
    monster(seed=1, at=(32, 24))
    stage.update(1)
    whole = listed(stage, monsters)
    stage.shatter(entity)
    sprite.remove_from_sprite_lists()
    esper.delete_entity(entity)
    stage.update(0)
    assert_same(listed(stage, monsters), whole)
    stage.update(0.8)
    assert_same(listed(stage, monsters), stock(monsters))


def test_other_members_of_a_list_are_forgotten_with_their_sprites(stage, arcade, monsters):
    for _ in range(5):
        monsters.append(arcade.SpriteSolidColor(4, 4))
        listed(stage, monsters)
        monsters.clear()
        gc.collect()
    listed(stage, monsters)
    assert not stage.effects.plan.bodies.live.any()


def test_a_wrong_attribute_is_named(stage):
    stage.adopt(Renderable, "spirte")
    esper.create_entity(Renderable(None))
    with pytest.raises(RampfireError, match="attribute of Renderable 'spirte'; did you mean 'sprite'"):
        stage.update(0)


def test_a_smoothly_filtered_burst_starts_as_its_sprite(stage, monsters, monster):
    entity, sprite = monster()
    sprite.scale = 3
    stage.update(0)
    whole = listed(stage, monsters, pixelated=False)
    stage.shatter(entity).progress = 0.0001
    assert np.abs(listed(stage, monsters, pixelated=False) - whole).mean() < 0.5


def test_a_monster_spawned_in_the_dark_never_flashes(stage, monsters, monster):
    esper.create_entity(TileMap(np.zeros((4, 4), int), ["floor"], visible=np.zeros((4, 4), bool)))
    stage.update(0)
    monster()
    assert_same(listed(stage, monsters), blank())


def test_a_text_sprite_is_drawn(stage, arcade, monsters):
    arcade.load_font(":system:fonts/ttf/Liberation/Liberation_Mono_Bold.ttf")
    monsters.append(sprite := arcade.create_text_sprite("@g", font_size=20, font_name="Liberation Mono"))
    sprite.position = (sprite.width / 2, sprite.height / 2)
    assert differs(stock(monsters), blank()).sum() > 100
    assert_same(listed(stage, monsters), stock(monsters), within=2)


def test_a_sprite_held_by_two_entities_keeps_the_survivors_effects(stage, monsters, monster):
    _, sprite = monster(Frozen())
    stage.update(1)
    frozen = listed(stage, monsters)
    other = esper.create_entity(Renderable(sprite))
    stage.update(0)
    esper.delete_entity(other)
    stage.update(0)
    assert_same(listed(stage, monsters), frozen)


def test_a_sprite_at_nan_is_named(stage, monsters, monster):
    monster()[1].center_x = math.nan
    with pytest.raises(RampfireError, match="position must be a finite number"):
        stage.update(0)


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


def test_a_second_window_has_a_stage_of_its_own(window, display):
    done = python(ROOT / "tests" / "scripts" / "windows.py", DISPLAY=display)
    assert done.stdout.strip() == "ok", done.stderr


def test_two_stages_draw_one_list_and_the_atlas_may_grow_in_mid_burst(stage, make_stage, arcade, window):
    atlas = arcade.DefaultTextureAtlas((32, 32), ctx=window.ctx)
    sprites, other = arcade.SpriteList(atlas=atlas), make_stage()
    sprites.extend(arcade.Sprite(arcade.Texture(as_image(noise())), 1, x, 24) for x in (16, 48))
    victim = esper.create_entity(Renderable(sprites[0]))
    for each in (stage, other):
        each.adopt(Renderable, "sprite")
        each.update(0)
    stage.shatter(victim)
    stage.update(0.2)
    before = listed(stage, sprites)
    sprites.extend(arcade.Sprite(arcade.Texture(as_image(noise(40, 40, seed))), 1, 999, 999) for seed in range(9))
    assert atlas.size > (32, 32) and differs(before, stock(sprites)).any()
    assert_same(listed(stage, sprites), before)
    assert_same(listed(other, sprites), stock(sprites))


def test_an_animated_sprite_takes_a_ramp_and_a_hold_keeps_its_texture(stage, arcade, monsters, monster):
    ramp = random_ramp(1)
    entity, sprite = monster(Recolored(ramp))
    for seed in (1, 2):
        sprite.texture = arcade.Texture(as_image(noise(seed=seed)))
        stage.update(1)
        assert_same(listed(stage, monsters)[16:32, 16:32], ramp.table[luma(noise(seed=seed))])
    esper.remove_component(entity, Recolored)
    esper.add_component(entity, Frozen(0))
    stage.update(1)
    sprite.texture = arcade.Texture(as_image(noise(seed=3)))
    assert_same(listed(stage, monsters)[16:32, 16:32], noise(seed=2))
    esper.remove_component(entity, Frozen)
    stage.update(1)
    assert_same(listed(stage, monsters), stock(monsters))


def test_a_list_that_is_no_longer_drawn_is_let_go(stage, arcade):
    (sprites := arcade.SpriteList()).append(arcade.Sprite(arcade.Texture(as_image(noise()))))
    listed(stage, sprites)
    reference, sprites = weakref.ref(sprites), None
    step(stage, 6)
    gc.collect()
    assert reference() is None


def test_a_sprite_that_comes_and_goes_between_draws_stays_unseen(stage, monsters, monster):
    esper.create_entity(level := TileMap(np.zeros((4, 4), int), [None]))
    level.visible[:, 1:] = False
    entity, sprite = monster(at=(56, 24))
    stage.update(1)
    listed(stage, monsters)
    sprite.center_x = 8
    esper.add_component(entity, Renderable(sprite))
    stage.update(0)
    sprite.center_x = 56
    assert_same(listed(stage, monsters), blank())


def test_shards_keep_out_of_a_list_that_once_had_their_row(stage, monsters, monster, arcade):
    entity, sprite = monster()
    listed(stage, monsters)
    esper.delete_entity(entity, immediate=True)
    stage.update(1)
    sprite.visible = False
    arcade.SpriteList().append(other := arcade.Sprite(sprite.texture, 1, 30, 30))
    stage.shatter(esper.create_entity(Renderable(other)))
    stage.update(0)
    assert_same(listed(stage, monsters), blank())


def test_it_draws_into_a_framebuffer_with_two_attachments(stage, monsters, monster, window, gl):
    monster(Frozen())
    stage.update(1)
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture((64, 64)) for _ in range(2)])
    with target.activate():
        stage.draw_list(monsters)
        gl.glGetIntegerv(gl.GL_DRAW_BUFFER1, second := gl.GLint())
    assert any(target.read()) and second.value == gl.GL_COLOR_ATTACHMENT1


def test_a_frozen_sprite_keeps_its_texture_but_is_still_scaled_and_flipped(stage, arcade, monsters, monster):
    _, sprite = monster(Wearing((looks.Hold(),)))
    stage.update(1)
    listed(stage, monsters)
    kept, sprite.scale = sprite.texture, (-2, 1)
    expected = stock(monsters)
    sprite.texture = arcade.Texture(as_image(noise(8, 24, seed=5)))
    assert sprite.texture is not kept
    assert_same(listed(stage, monsters), expected)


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
