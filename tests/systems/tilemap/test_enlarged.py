"""A map whose pixels are blocks of the screen's is lit by its own pixels, and only where it is known."""

import esper
import numpy as np
import pytest
from support import as_image, differs, shot

from rampfire.components import FogStyle, Light, Position, Tile, TileLayer, TileMap
from rampfire.tools.testing import assert_same

SHAPE = (12, 16)


def half_known(stage, ambient, unseen="#00000000", side=16):
    """A room in one corner, whose tower reaches four tiles up into the unknown, and a roof that is partly in it."""
    stage.images.add("gray", as_image(np.full((side, side, 3), 150)))
    stage.images.add("tower", as_image(np.full((5 * side, side, 3), (200, 60, 60))))
    tiles, towers, roofs = np.zeros((3, *SHAPE), int)
    tiles[5, :3], towers[5, 5], roofs[1:3, 6:11] = 1, 1, 1
    explored, visible = np.zeros((2, *SHAPE), bool)
    explored[1:6, 1:9], visible[1:6, 3:7] = True, True
    layers = [TileLayer(towers, [None, Tile("tower", anchor="feet")]), TileLayer(roofs, [None, "gray"], above=True)]
    palette, fog = ["gray", Tile("gray", opaque=True, raised=True)], FogStyle(unseen=unseen)
    layers = layers if side == 16 else []
    esper.create_entity(
        TileMap(tiles, palette, layers=layers, visible=visible, explored=explored, ambient=ambient, fog=fog)
    )
    esper.create_entity(Position(4, 3), Light("orange", 5))
    stage.update(1)


def at_zoom(stage, zoom):
    return shot(stage, (16 * SHAPE[1] * zoom, 16 * SHAPE[0] * zoom), zoom)


@pytest.mark.parametrize("unseen", ["#00000000", "#402060c0"])
@pytest.mark.parametrize("ambient", [None, "#303050"])
@pytest.mark.parametrize("zoom", [2, 3])
def test_close_up_it_is_the_same_picture_enlarged(stage, zoom, ambient, unseen):
    half_known(stage, ambient, unseen)
    plain = at_zoom(stage, 1)
    assert differs(plain[9 * 16 + 8, 5 * 16 + 8], plain[-1, -1]), "the tower's top shows"
    close = at_zoom(stage, zoom)
    assert_same(close, close[::zoom, ::zoom].repeat(zoom, axis=0).repeat(zoom, axis=1))
    # At zoom 1 the fog is read a sliver of a pixel aside, which counts on its steepest edges.
    assert_same(close[::zoom, ::zoom], plain, within=3)


def test_tiles_of_a_few_pixels_are_still_lit_smoothly(stage):
    half_known(stage, "#303050", side=2)
    across_a_tile = at_zoom(stage, 2)[3 * 32 + 16, 5 * 32 : 6 * 32, 0]
    assert len(np.unique(across_a_tile)) > 8
