"""The map, its fog and reveals, with law 6: what is unseen stays unseen."""

import esper
import numpy as np
import pytest
from support import BACKGROUND, as_image, blank, differs, every_effect, luma, noise, shot

from rampfire.components import Burning, Frozen, Position, Ramp, RampfireError, Sprite, Tile, TileMap
from rampfire.tools.testing import assert_same

SIDE = 12
SIZE = (SIDE * 16, SIDE * 16)


@pytest.fixture
def level(stage):
    """White ground, all unseen."""
    stage.images.add("white", as_image(np.full((16, 16, 3), 255)))
    level = TileMap(np.zeros((SIDE, SIDE), int), ["white"], visible=np.zeros((SIDE, SIDE), bool))
    esper.create_entity(level)
    stage.update(0)
    return level


def brightness(stage):
    """At each tile's center."""
    return shot(stage, SIZE, background="black")[8::16, 8::16, :3].sum(axis=-1)


def test_tiles_are_their_own_pixels_through_their_ramps(stage):
    first, second, ramp = noise(seed=1), noise(8, 8, seed=2), Ramp.from_stops(["navy", "gold"])
    stage.images.add("first", as_image(first))
    stage.images.add("second", as_image(second))
    tiles = np.random.default_rng(0).integers(0, 4, (3, 4))
    esper.create_entity(TileMap(tiles, ["first", "second", Tile("first", ramp=ramp), None]))
    pictures = np.array([first, second.repeat(2, 0).repeat(2, 1), ramp.table[luma(first)], blank((16, 16))])
    for _ in range(2):
        stage.update(0)
        assert_same(shot(stage, (64, 48)), pictures[tiles].swapaxes(1, 2).reshape(48, 64, 4))
        tiles[:] = tiles[::-1, ::-1].copy()


@pytest.mark.parametrize("zoom", [0.37, 1.5, 2.31, 7])
def test_the_map_has_no_seams_or_bleed(stage, level, zoom):
    esper.create_entity(Position(-5, -5), Sprite("orc"))
    level.visible[:] = True
    stage.update(1)
    assert (shot(stage, zoom=zoom, shift=(0.3, 0.5)) == 255).all()


def test_the_far_corner_of_a_huge_map_is_exact(stage):
    stage.images.add("tile", as_image(pixels := noise()))
    esper.create_entity(TileMap(np.zeros((4096, 4096), np.uint8), ["tile"]))
    stage.update(0)
    assert_same(shot(stage, shift=(4092 * 16, 4092 * 16)), np.tile(pixels, (4, 4, 1)))


def test_ground_is_unseen_explored_or_visible_with_soft_edges(stage, level):
    level.explored[:, :8] = level.visible[:, :4] = True
    stage.update(1)
    row = shot(stage, SIZE)[100]
    assert (row[:56] == 255).all() and (row[128:] == BACKGROUND).all()
    assert_same(row[90:91, :3], [(107, 133, 219)], within=1)
    steps = np.diff(row[:, 1])
    assert steps.max() <= 0 and steps.min() > -40


def test_newly_seen_ground_eases_in(stage, level):
    level.visible[:] = True
    levels = [(stage.update(0.05), brightness(stage)[5, 5])[1] for _ in range(6)]
    assert levels == sorted(levels) and len(set(levels)) >= 4 and levels[-1] == 765


@pytest.mark.parametrize("origin", [(2, 9), (-5.5, 30)])
def test_a_reveal_sweeps_its_region_nearest_first(stage, level, origin):
    mask = np.zeros((SIDE, SIDE), bool)
    mask[2:, :10] = True
    stage.reveal(mask, origin, seconds=2)
    level.explored |= mask
    y, x = np.indices(mask.shape)
    inner = (y > 2) & (x < 9)
    nearest_first = np.hypot(x - origin[0], y - origin[1])[inner].argsort()

    stage.update(0)
    assert not brightness(stage).any()
    stage.update(1)
    halfway = brightness(stage)[inner][nearest_first]
    assert stage.busy and halfway[-1] < 0.1 * halfway[0]
    assert np.diff(halfway).max() <= 0.06 * halfway[0]
    stage.update(1)
    assert not stage.busy
    assert np.array_equal(brightness(stage) > 0, mask)


def test_a_reveal_has_exact_ends_and_spares_what_already_shows(stage, level):
    level.explored[:4] = True
    stage.update(1)
    old = shot(stage, SIZE)
    level.explored[:] = True
    stage.reveal(level.explored, (6, 6), seconds=1, glow="gold")
    frames = [(stage.update(step), shot(stage, SIZE))[1] for step in (0, 0.001, 0.499, 0.499, 0.001, 5)]
    assert_same(frames[0], old)
    assert_same(frames[2][:48], old[:48])
    assert_same(frames[4], frames[5])
    assert np.abs(frames[1] - old).mean() < 2.55 and np.abs(frames[3] - frames[5]).mean() < 2.55
    assert frames[2][..., 0].max() > frames[5][..., 0].max() + 50


def test_a_reveal_can_be_replayed_and_settled_and_shows_nothing_unexplored(stage, level):
    level.explored[:6] = True
    stage.update(1)
    known = shot(stage, SIZE)
    stage.reveal(np.ones((SIDE, SIDE), bool), (0, 0), replay=True)
    stage.update(0)
    assert not brightness(stage).any()
    stage.settle()
    assert not stage.busy
    assert_same(shot(stage, SIZE), known)
    assert not level.explored[6:].any()


def test_reveals_that_overlap_each_glow_in_their_own_color(stage, level):
    level.explored[:] = True
    is_left = np.indices((SIDE, SIDE))[1] < SIDE // 2
    stage.reveal(is_left, (0, 0), seconds=1, glow="red")
    stage.reveal(~is_left, (SIDE, 0), seconds=1, glow="lime")
    stage.update(0.5)
    (left_red, right_red), (left_green, right_green) = (
        [half.max() for half in np.hsplit(shot(stage, SIZE, background="black")[..., channel], 2)] for channel in (0, 1)
    )
    assert left_red > right_red + 50 and right_green > left_green + 50


def test_a_reveal_that_has_not_begun_ends_with_its_world(stage, level):
    stage.reveal(level.explored, (0, 0))
    esper.clear_database()
    esper.create_entity(smaller := TileMap(np.zeros((4, 4), int), ["white"]))
    stage.update(0)
    assert not stage.busy and brightness(stage).any()

    esper.clear_database()
    stage.reveal(smaller.visible, (0, 0))
    esper.create_entity(TileMap(smaller.tiles, ["white"]))
    stage.update(0)
    assert stage.busy and not brightness(stage).any()


def test_bad_maps_are_named(stage, level):
    with pytest.raises(RampfireError, match=r"shape \(2, 2\), but the map's is \(12, 12\)"):
        stage.reveal(np.ones((2, 2), bool), (0, 0))
        stage.update(0)
    level.tiles[0, 0] = 3
    level.visible[0, 0] = True
    stage.update(0)
    with pytest.raises(RampfireError, match="tile 3, but its palette has only 0 to 0"):
        shot(stage)
    esper.create_entity(TileMap([[0]], ["floor"]))
    with pytest.raises(RampfireError, match="2 TileMaps"):
        stage.update(0)


def test_a_screen_point_maps_back_to_its_tile(stage, level):
    shot(stage, (200, 100), zoom=2, shift=(40, -16))
    points = [(0, 0), (15, 31), (16, 32), (199, 99)]
    assert [stage.tile_at(*point) for point in points] == [(2, -1), (2, -1), (3, 0), (8, 2)]


@every_effect
@pytest.mark.parametrize("burst", [None, "shatter", "summon"])
def test_nothing_betrays_a_creature_out_of_sight(stage, level, effect, burst):
    level.explored[:] = level.visible[:, :2] = True
    stage.update(1)
    empty, calls = shot(stage), []
    entity = esper.create_entity(Position(2, 1), Sprite("orc"), effect())
    if burst:
        getattr(stage, burst)(entity, on_done=lambda: calls.append(1))
    assert not stage.busy
    for _ in range(3):
        assert_same(shot(stage), empty)
        stage.update(0.1)
        assert len(calls) == bool(burst)


def test_a_creature_is_gone_the_moment_sight_of_it_is_lost(stage, level):
    level.visible[:] = level.explored[:] = True
    stage.update(1)
    empty = shot(stage)
    esper.create_entity(Position(1, 1), Sprite("orc"), Burning())
    stage.update(1)
    assert differs(shot(stage), empty).any()
    level.visible[1, 1] = False
    stage.update(0)
    assert_same(shot(stage), empty)


def test_remembered_scenery_is_dim_and_shows_no_effect(stage, level):
    level.explored[:] = True
    stage.update(1)
    empty = shot(stage)
    entity = esper.create_entity(Position(1, 1), Sprite("white", remembered=True, color=(128, 255, 128)))
    stage.update(1)
    remembered = shot(stage)
    assert_same(remembered[16:32, 16:32], empty[16:32, 16:32] * (0.5, 1, 0.5, 1), within=1)
    esper.add_component(entity, Burning())
    esper.add_component(entity, Frozen())
    stage.update(0.5)
    assert_same(shot(stage), remembered)
    stage.shatter(entity)
    stage.update(0.1)
    assert_same(shot(stage), empty)


def test_a_body_that_spans_tiles_is_seen_by_any_of_them(stage, level):
    level.visible[2, 2] = True
    stage.update(1)
    empty = shot(stage)
    esper.create_entity(Position(1.5, 1.5), sprite := Sprite("orc", scale=2, span=(2, 2)))
    esper.create_entity(Position(0.5, 0.5), Sprite("rat", scale=2, span=(2, 2)))
    stage.update(0)
    assert differs(shot(stage), empty)[16:32, 16:32].any()
    sprite.visible = False
    stage.update(0)
    assert_same(shot(stage), empty)


def test_the_middle_of_a_lone_visible_tile_is_exact(stage, level):
    level.visible[1, 1] = True
    stage.update(1)
    assert (shot(stage)[22:26, 22:26] == 255).all()


def test_a_summon_into_new_sight_plays_even_if_a_draw_comes_first(stage, level):
    level.visible[:] = True
    stage.summon(esper.create_entity(Position(1, 1), Sprite("orc")))
    shot(stage)
    assert stage.busy
    stage.update(0.5)
    assert stage.busy


def test_seeking_back_keeps_a_map_that_was_there_from_its_start(stage):
    stage.update(5)
    esper.create_entity(TileMap(np.zeros((4, 4), int), ["floor"]))
    stage.update(1)
    shown = shot(stage)
    stage.clock.seek(0)
    assert_same(shot(stage), shown)


def test_a_new_map_can_open_with_a_reveal(stage):
    esper.create_entity(level := TileMap(np.zeros((4, 4), int), ["floor"]))
    stage.reveal(level.visible, (0, 0))
    stage.update(0)
    assert_same(shot(stage), blank())


def test_a_map_seen_from_afar_shows_each_tiles_own_light(stage, level):
    random = np.random.default_rng(0)
    level.visible[:], level.explored[:] = random.random((2, SIDE, SIDE)) < 0.4
    stage.update(1)
    near = brightness(stage)
    far = shot(stage, (SIDE * 2,) * 2, zoom=1 / 8, background="black")[..., :3].sum(axis=-1)
    assert np.array_equal(far, near.repeat(2, 0).repeat(2, 1))
