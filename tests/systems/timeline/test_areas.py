"""Areas, which spread over tiles, and stains, which stay on them."""

import math

import esper
import numpy as np
import pytest
from support import as_image, differs, noise, orc, shot

from rampfire.components import RampfireError, Tile, TileMap, cues
from rampfire.tools.testing import assert_same

SIZE, STYLES = (192, 112), ("blaze", "wave", "cloud", "sigil", "rays", "warning")
EVERYWHERE = np.ones((7, 12), bool)


def room(*walls):
    tiles = np.zeros((7, 12), int)
    for x, y in walls:
        tiles[y, x] = 1
    esper.create_entity(level := TileMap(tiles, [Tile("floor"), Tile("wall", opaque=True)]))
    return level


def changed_tiles(stage, before):
    return differs(shot(stage, SIZE), before).reshape(7, 16, 12, 16).any(axis=(1, 3))


def ever_changed(stage, cue):
    stage.update(1)
    before = shot(stage, SIZE)
    stage.timeline.play(cue)
    return np.any([stage.update(0.1) or changed_tiles(stage, before) for _ in range(14)], axis=0)


def arrivals(stage, area, tiles):
    found, start = {}, stage.clock.now
    calls = [cues.Call(lambda it=it: found.update({it: stage.clock.now - start}), it) for it in tiles]
    stage.timeline.play(area, *calls)
    stage.update(9)
    return [found[it] for it in tiles]


def test_an_area_lands_on_each_tile_as_it_arrives(stage):
    room()
    tiles = [(2, 3), (4, 5), (5, 3), (11, 0)]
    times = arrivals(stage, cues.Area(EVERYWHERE, (1, 3), speed=4), tiles)
    assert times == pytest.approx([math.dist(it, (1, 3)) / 4 for it in tiles], abs=1e-4)


def test_it_goes_round_a_wall(stage):
    room(*((4, y) for y in range(6)))
    (time,) = arrivals(stage, cues.Area(EVERYWHERE, (3, 0), speed=4), [(5, 0)])
    assert time == pytest.approx((5 + 2 * math.sqrt(2) + 5) / 4, rel=0.1)


@pytest.mark.parametrize("style", STYLES)
def test_it_never_shows_on_walls_behind_them_or_out_of_sight(stage, style):
    # Two of the walls meet only at a corner.
    level = room(*((7, y) for y in range(4)), *((8, y) for y in range(4, 7)))
    level.visible[:2] = False
    allowed = level.visible.copy()
    allowed[:4, 7:] = allowed[4:, 8:] = False
    shown = ever_changed(stage, cues.Area(EVERYWHERE, (2, 3), style=style, strength=0))
    assert not (shown & ~allowed).any()
    assert shown[3, 4] if style in ("sigil", "rays") else (shown == allowed).all()


@pytest.mark.parametrize("style", ["blaze", "wave", "cloud", "warning"])
def test_it_shows_on_each_of_its_tiles_and_spills_less_than_a_tile(stage, style):
    room()
    mask = np.zeros((7, 12), bool)
    mask[3, 2:9] = mask[5, 10] = True
    shown = ever_changed(stage, cues.Area(mask, (1, 3), style=style, strength=0))
    near = np.any([np.roll(mask, (y, x), (0, 1)) for x in (-1, 0, 1) for y in (-1, 0, 1)], axis=0)
    assert shown[mask].all() and not shown[~near].any()


def test_how_far_it_goes_out_of_sight_takes_no_time(stage):
    level, done = room(), []
    level.visible[:, 4:] = False
    stage.timeline.play(
        cues.Area([(x, 3) for x in range(12)], (0, 3), speed=3), on_done=lambda: done.append(stage.clock.now)
    )
    stage.update(9)
    assert done == [1]


@pytest.mark.parametrize("tiles", [[1, 2], [(1, 2, 3)], "cone", [(0, math.nan)], [(0, 0), (5000, 0)], None])
def test_bad_tiles_are_refused(tiles):
    with pytest.raises(RampfireError, match="tiles"):
        cues.Area(tiles)


def test_an_area_of_no_tiles_shows_nothing(stage):
    room()
    assert not ever_changed(stage, cues.Area([], (2, 2))).any()


@pytest.mark.parametrize("shape", ["splat", "scorch", "frost", "orc"])
def test_a_stain_keeps_off_walls_and_stays_until_it_is_cleared(stage, shape):
    room((6, 3), (5, 4))
    stage.update(1)
    before = shot(stage, SIZE)
    stage.timeline.play(cues.Stain((5, 3), shape, radius=2))
    stage.update(1000)
    shown = changed_tiles(stage, before)
    assert shown[3, 4:6].all() and not shown[3, 6] and not shown[4, 5] and not shown[:, 9:].any()
    stage.stains.clear([(5, 3)])
    stage.update(0)
    shown[3, 5] = False
    assert (changed_tiles(stage, before) == shown).all()
    stage.stains.clear()
    stage.update(0)
    assert_same(shot(stage, SIZE), before)


def test_a_stain_of_a_users_image_is_its_own_pixels(stage):
    room()
    stage.images.add("noise", as_image(noise()))
    stage.timeline.play(cues.Stain((3, 4), "noise"))
    stage.update(0)
    assert_same(shot(stage, SIZE)[64:80, 48:64], noise())


def test_stains_go_with_their_map(stage):
    room()
    stage.update(1)
    before = shot(stage, SIZE)
    stage.timeline.play(cues.Stain((5, 3)))
    stage.update(0)
    assert changed_tiles(stage, before).any()
    esper.delete_entity(esper.get_component(TileMap)[0][0], immediate=True)
    room()
    stage.update(1)
    assert_same(shot(stage, SIZE), before)


def test_a_stain_that_is_made_out_of_sight_is_found_later(stage):
    level = room()
    stage.update(1)
    clean = shot(stage, SIZE)
    level.visible[:, 6:] = False
    stage.update(1)
    before = shot(stage, SIZE)
    stage.timeline.play(cues.Stain((9, 3), "scorch"))
    stage.update(1)
    assert_same(shot(stage, SIZE), before)
    level.visible[:] = True
    stage.update(1)
    assert changed_tiles(stage, clean)[3, 9]


def test_remains_have_the_colors_of_whoever_left_them(stage):
    room()
    stage.update(1)
    before, victim = shot(stage, SIZE), orc(5, 3)
    stage.update(0)
    esper.delete_entity(victim)
    stage.timeline.play(cues.Stain(victim, "remains"), cues.Shatter(victim))
    stage.update(5)
    red, green, blue = (now := shot(stage, SIZE))[differs(now, before)][:, :3].T
    assert ((green > red + 20) & (green > blue + 20)).sum() > 5
    with pytest.raises(RampfireError, match="only an entity"):
        stage.timeline.play(cues.Stain((1, 1), "remains"))


def test_many_stains_cost_no_more_draws_or_rows_than_few(stage, count_calls):
    room()

    def cost(count):
        spots = np.random.default_rng(0).uniform(0, (11, 6), (count, 2)).tolist()
        stage.timeline.play(*map(cues.Stain, spots))
        stage.update(1)
        shot(stage, SIZE)
        calls = count_calls("glDrawArraysInstanced", "glDrawElementsInstanced")
        stage.update(1)
        shot(stage, SIZE)
        return len(calls), stage.scene.plan.tiles.live.sum(), len(stage.scene.plan.bodies)

    assert cost(60) == cost(600) > (0,)


def test_a_stain_neither_passes_a_wall_nor_runs_into_view(stage):
    level = room(*((6, y) for y in range(7)))
    level.explored[:], level.visible[:2] = True, False
    stage.update(1)
    before = shot(stage, SIZE)
    stage.timeline.play(cues.Stain((7, 4), "scorch", radius=4), cues.Stain((2, 1), "scorch", radius=3))
    stage.update(1)
    assert changed_tiles(stage, before)[4, 7] and not changed_tiles(stage, before)[:, :7].any()


def test_a_stain_that_is_cleared_out_of_sight_is_remembered(stage):
    level = room()
    level.explored[:] = True
    stage.update(1)
    clean = shot(stage, SIZE)
    stage.timeline.play(cues.Stain((9, 3), "scorch"))
    stage.update(1)
    level.visible[:, 6:] = False
    stage.update(1)
    before = shot(stage, SIZE)
    stage.stains.clear(EVERYWHERE)
    stage.update(1)
    assert_same(shot(stage, SIZE), before)
    level.visible[:] = True
    stage.update(1)
    assert_same(shot(stage, SIZE), clean)


def test_areas_and_stains_that_are_to_come_end_with_their_map(stage):
    room()
    stage.update(1)
    before = shot(stage, SIZE)
    stage.timeline.play(cues.Area(EVERYWHERE, (0, 0), speed=4, strength=0), cues.Stain((5, 3)))
    stage.update(0.5)
    esper.delete_entity(esper.get_component(TileMap)[0][0], immediate=True)
    room()
    stage.update(1.2)
    assert_same(shot(stage, SIZE), before)
