"""Tile wipes: their order, on screen and as the pattern of a map reveal."""

import esper
import numpy as np
import pytest
from PIL import Image
from support import BACKGROUND, differs, mixed, noise, shot

from rampfire.components import RampfireError, TileMap
from rampfire.systems.transitions import Transition
from rampfire.tools.testing import assert_same

DISTANCES = {
    "tiles_circle": lambda x, y: np.hypot(x - 720, y - 450),
    "tiles_corners": lambda x, y: np.min([np.hypot(x - a, y - b) for a in (0, 1440) for b in (0, 900)], axis=0),
    "tiles_columns": lambda x, y: np.minimum(abs(x - 360), abs(x - 1080)),
    "tiles_row": lambda x, y: abs(y - 450),
    "tiles_curtain": lambda x, y: y,
}


def grid(kind, width=1440, height=900, **options):
    wipe = Transition(kind, **options)
    return wipe.kind.grid(width, height, wipe.seed, wipe.options)


@pytest.mark.parametrize("kind", DISTANCES)
@pytest.mark.parametrize(("at_once", "among"), [(1, 20), (7, 20), (1, 1), (20, 20)])
def test_each_step_flips_k_of_the_m_farthest_tiles_left(kind, at_once, among):
    thresholds = grid(kind, at_once=at_once, among=among)
    assert thresholds.shape == (15, 24)
    y, x = np.indices((15, 24)) * 60 + 30
    distance, passed_over = DISTANCES[kind](x, 900 - y), 0
    for threshold in np.unique(thresholds):
        left, flipped = np.sort(distance[thresholds >= threshold])[::-1], distance[thresholds == threshold]
        assert len(flipped) == min(at_once, len(left))
        assert flipped.min() >= left[:among][-1] - 1e-9
        passed_over += flipped.min() < left[:at_once][-1] - 1e-9
    assert (passed_over > 5) == (among > at_once)


def test_each_of_the_first_m_is_as_likely_to_be_picked():
    order = np.argsort(grid(lambda x, y, width, height: -x, 60 * 4000, 60, among=5)[0]).tolist()
    left, places = list(range(4000)), []
    for tile in order[:-5]:
        places.append(left.index(tile))
        left.remove(tile)
    assert np.bincount(places).tolist() == pytest.approx([799] * 5, abs=90)


def test_the_seed_alone_sets_the_order():
    assert (grid("tiles_random", seed=1) == grid("tiles_random", seed=1)).all()
    assert abs(np.corrcoef(grid("tiles_random", seed=1).flat, grid("tiles_random", seed=-2).flat)[0, 1]) < 0.2


def test_a_gray_image_is_a_shape_whose_white_goes_first():
    thresholds = grid(Image.linear_gradient("L"), among=1)
    assert (thresholds[1:].max(axis=1) < thresholds[:-1].min(axis=1)).all()


@pytest.mark.parametrize("shape", [lambda x, y, w, h: 1, lambda x, y, w, h: x * np.nan])
def test_a_bad_shape_is_named(shape):
    with pytest.raises(RampfireError, match="a finite number for each tile"):
        grid(shape)


@pytest.mark.parametrize("size", [(203, 131), (7, 5)])
def test_whole_tiles_switch_straight_from_old_to_new_at_any_size(window, size):
    old, new = noise(*size, seed=1), noise(*size, seed=2)
    moments = (0.2, 0.6, 0.9)
    for moment, frame in zip(moments, mixed(old, new, Transition("tiles_circle", tile_px=20), *moments), strict=True):
        flipped = np.kron(grid("tiles_circle", *size, tile_px=20) < moment, np.ones((20, 20)))
        assert_same(frame, np.where(flipped[: size[1], : size[0]][::-1, :, None], new, old))


@pytest.mark.parametrize("backward", [False, True])
def test_a_wipe_is_a_pattern_for_a_map_reveal(make_stage, backward):
    stage = make_stage(tile_size=2)
    level = TileMap(np.zeros((20, 30), int), ["solid"], visible=np.zeros((20, 30), bool))
    esper.create_entity(level)
    stage.update(0.1)
    level.visible[:] = True
    stage.reveal(level.visible, pattern=Transition("tiles_curtain", 2, among=1, backward=backward))
    stage.update(1)
    shown = differs(shot(stage, (60, 40)), np.array(BACKGROUND))[:: -1 if backward else 1]
    assert shown[24:].all() and not shown[:16].any() and stage.busy
    stage.update(1)
    assert shot(stage, (60, 40)).min() == 255 and not stage.busy
    with pytest.raises(RampfireError, match="must be a tile wipe"):
        stage.reveal(level.visible, pattern="burn")
