"""Law 6 at walls: neither light nor a blast shows on the side that it cannot reach."""

import esper
import numpy as np
import pytest
from support import as_image, differs, shot

from rampfire.components import GroundFire, Light, Position, Sprite, Tile, TileMap, cues
from rampfire.tools.testing import assert_same

SIZE = (160, 160)


@pytest.fixture
def level(stage):
    """Gray ground, with a wall down column 4. The player sees the wall, and what is to its left."""
    stage.images.add("gray", as_image(np.full((16, 16, 3), 100)))
    tiles = np.zeros((10, 10), int)
    tiles[:, 4] = 1
    palette = ["gray", Tile("gray", opaque=True), Tile("gray", light="red")]
    esper.create_entity(level := TileMap(tiles, palette, ambient="#404040"))
    level.visible[:, 5:] = False
    return level


def picture(stage, seconds=1):
    stage.update(seconds)
    return shot(stage, SIZE)


@pytest.mark.parametrize(
    "light_up",
    [
        lambda level: esper.create_entity(Position(6, 3), Light("white", intensity=3)),
        lambda level: esper.create_entity(Position(5.4, 3.3), Sprite("sconce", remembered=True), Light()),
        lambda level: level.tiles[:, 5].fill(2),
        lambda level: esper.create_entity(GroundFire(np.indices((10, 10))[1] == 5)),
    ],
    ids=["a lamp", "scenery", "lava", "fire"],
)
def test_light_behind_a_wall_does_not_show_on_it(stage, level, light_up):
    dark = picture(stage)
    light_up(level)
    assert_same(picture(stage), dark)
    level.visible[:] = True
    assert (picture(stage) - dark)[:, 64:80].max() > 15
    level.visible[:, 5:] = False
    assert_same(picture(stage), dark)


def test_a_wall_still_takes_the_light_of_the_side_that_is_seen(stage, level):
    dark = picture(stage)
    esper.create_entity(Position(2, 3), Light("white"))
    assert (picture(stage) - dark)[56, 72, :3].min() > 30


def test_lava_in_sight_lights_no_pixel_beyond_the_wall(stage, level):
    level.visible[:] = True
    dark = picture(stage)
    level.tiles[:, 5] = 2
    assert_same(picture(stage)[:, :64], dark[:, :64])


@pytest.mark.parametrize("at", [(5, 3), (6, 3), (5.4, 2.6)])
def test_a_blast_behind_a_wall_shows_nothing_on_this_side(stage, level, at):
    before = picture(stage)
    stage.timeline.play(cues.Blast(at, 3))
    assert_same(picture(stage, 0.2), before)
    assert not stage.busy

    level.visible[:] = True
    before = picture(stage)
    stage.timeline.play(cues.Blast(at, 3))
    touched = differs(picture(stage, 0.2), before)
    assert touched[:, 80:].sum() > 2000 and not touched[:, :64].any()


@pytest.mark.parametrize("flip", [1, -1])
@pytest.mark.parametrize("lamp", [(3, 3), (4, 4), (2, 5), (0, 8), (3.4, 4.4), (6, 1)])
def test_nothing_slips_through_a_diagonal_wall(stage, level, lamp, flip):
    y, x = np.indices((10, 10))
    level.tiles[:], level.visible[:] = (x + y == 9)[:, ::flip], True
    is_beyond = (x + y > 9)[:, ::flip].repeat(16, 0).repeat(16, 1)
    at = (lamp[0] if flip == 1 else 9 - lamp[0], lamp[1])
    dark = picture(stage)
    esper.create_entity(Position(*at), Light("white", tiles=12, intensity=3))
    lit = differs(picture(stage), dark)
    stage.timeline.play(cues.Blast(at, 6))
    blasted = differs(picture(stage, 0.2), dark)
    assert lit.sum() > 5000 and not (lit | blasted)[is_beyond].any()
