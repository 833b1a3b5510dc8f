"""Effects and bursts on a host's own arcade sprites."""

import math

import esper
import numpy as np
import pytest
from hosting import Renderable, listed, stock
from support import ROOT, Wearing, as_image, blank, differs, every_effect, luma, noise, python, random_ramp, shot

from rampfire.components import Burning, Frozen, Position, RampfireError, Recolored, Sprite, TileMap, looks
from rampfire.tools.testing import assert_same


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


def test_a_frozen_sprite_keeps_its_texture_but_is_still_scaled_and_flipped(stage, arcade, monsters, monster):
    _, sprite = monster(Wearing((looks.Hold(),)))
    stage.update(1)
    listed(stage, monsters)
    kept, sprite.scale = sprite.texture, (-2, 1)
    expected = stock(monsters)
    sprite.texture = arcade.Texture(as_image(noise(8, 24, seed=5)))
    assert sprite.texture is not kept
    assert_same(listed(stage, monsters), expected)
