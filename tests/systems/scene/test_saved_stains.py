"""Stains that are saved with a game, and restored."""

import io

import esper
import numpy as np
import pytest
from support import ROOT, differs, shot

from rampfire.components import RampfireError, TileMap, cues
from rampfire.tools.testing import assert_same

SIZE = (160, 80)
SAMPLE = ROOT / "tests" / "formats" / "stains-1.npz"


def new_map(shape=(5, 10)):
    """Its three columns at the right are explored, and out of sight."""
    esper.clear_database()
    esper.create_entity(level := TileMap(np.zeros(shape, int), ["floor"]))
    level.explored[:], level.visible[:, 7:] = True, False
    return level


def stain(stage, *tiles):
    stage.timeline.play(*(cues.Stain(it) for it in tiles))
    stage.settle()


def settled(stage):
    stage.settle()
    return shot(stage, SIZE)


@pytest.mark.parametrize("tiles", [[], [(2, 2), (4, 3), (8, 1)]])
def test_they_come_back_in_place_of_later_ones_and_the_unseen_stay_unseen(stage, tiles):
    level = new_map()
    stain(stage, *tiles)
    saved, before = stage.stains.save(), settled(stage)
    level.visible[:] = True
    in_full = settled(stage)
    stain(stage, (1, 4))
    assert differs(settled(stage), in_full).any()
    stage.stains.restore(saved)
    assert_same(settled(stage), in_full)

    level = new_map()
    stage.stains.restore(saved)
    assert_same(settled(stage), before)
    level.visible[:] = True
    assert_same(settled(stage), in_full)


def test_the_sample_of_version_1_is_read(stage):
    """It has a stain in sight on (2, 2), and one out of sight on (8, 1)."""
    level = new_map()
    for is_seen in (False, True):
        level.visible[:, 7:] = is_seen
        stage.stains.clear()
        bare = settled(stage)
        stage.stains.restore(SAMPLE.read_bytes())
        changed = differs(settled(stage), bare)
        assert changed[:, 32:48].any() and changed[:, 128:144].any() == is_seen


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"map shape": [5]},
        {"pixels": np.zeros((2, 63, 64, 4), np.uint8)},
        {"chunks": np.full((2, 2), 99, np.int32)},
        {"unseen chunks": np.array([[1, 1]], np.int32)},
        {"unseen tiles": 0},
    ],
)
def test_damaged_bytes_are_refused(stage, damage):
    with np.load(SAMPLE) as arrays:
        np.savez(saved := io.BytesIO(), **{**arrays, **damage})
    for damaged in (saved.getvalue(), saved.getvalue()[:100]):
        with pytest.raises(RampfireError, match="not stains that"):
            stage.stains.restore(damaged)


def test_they_need_a_map_of_their_own_shape(stage):
    with pytest.raises(RampfireError, match="no stains to save"):
        stage.stains.save()
    stage.stains.restore(SAMPLE.read_bytes())
    with pytest.raises(RampfireError, match="needs a TileMap"):
        stage.update(0)
    new_map((6, 10))
    stage.stains.restore(SAMPLE.read_bytes())
    with pytest.raises(RampfireError, match=r"shape \(5, 10\)"):
        stage.update(0)
    stage.update(0)
