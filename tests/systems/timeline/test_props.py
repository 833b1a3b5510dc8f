"""What cues draw for themselves is as fine as the map's art."""

import esper
import numpy as np
import pytest
from PIL import Image
from support import differs, shot

from rampfire.components import Tile, TileMap, cues
from rampfire.systems.assets.scaling import scale2x

PROPS = [
    cues.Blast((3, 2), 1.5),
    cues.Beam((1, 2), (6, 2)),
    cues.Beam((1, 2), (6, 2), jagged=False),
    cues.Show("boulder", (3, 2)),
    cues.Number((3, 2), 38),
]


def drawn(make_stage, cue, art_px):
    """Which pixels a cue changes, on tiles of 64 screen pixels whose art has `art_px`."""
    esper.clear_database()
    stage = make_stage(64)
    stage.images.add("ground", Image.new("RGB", (art_px, art_px), "navy"))
    esper.create_entity(TileMap(np.zeros((5, 8), int), [Tile("ground")]))
    stage.update(1)
    before = shot(stage, (512, 320))
    stage.timeline.play(cue)
    stage.update(0.12)
    return differs(shot(stage, (512, 320)), before)


def pixel_size(mask):
    """The largest number of pixels that divides every run of a mask's rows."""
    edges = np.flatnonzero(np.diff(mask, axis=1).any(axis=0))
    return np.gcd.reduce(np.diff(edges))


@pytest.mark.parametrize("cue", PROPS, ids=lambda it: type(it).__name__)
def test_it_has_the_pixel_size_of_the_maps_art_and_keeps_its_extent(make_stage, cue):
    coarse, fine = (drawn(make_stage, cue, it) for it in (16, 32))
    assert (pixel_size(coarse), pixel_size(fine)) == (4, 2)
    assert fine.sum() == pytest.approx(coarse.sum(), rel=0.15)


def test_scale2x_rounds_a_slant_and_leaves_a_straight_edge():
    def doubled(*rows):
        frames = np.array([[[it == "#"] * 4 for it in row] for row in rows], np.uint8)[np.newaxis] * np.uint8(255)
        return ["".join(".#"[it > 0] for it in row) for row in scale2x(frames)[0, ..., 3].tolist()]

    assert doubled("#.", ".#") == ["##..", "###.", ".###", "..##"]
    assert doubled("###", "###", "###")[2:4] == ["######"] * 2
