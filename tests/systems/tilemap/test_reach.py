"""What can be seen and walked to from a tile, held to tcod's own answers."""

import numpy as np
import pytest
import tcod

from rampfire.systems.tilemap.shadowcasting import seen_from
from rampfire.systems.tilemap.spreading import steps_from

any_share_of_walls = pytest.mark.parametrize("share", [0, 0.03, 0.12, 0.4, 1])


def random_rooms(share):
    """Walls, and a tile among them, which may be one."""
    random = np.random.default_rng(0)
    for shape in [(1, 1), (1, 9), *random.integers(1, 36, (200, 2))]:
        yield random.random(shape) < share, tuple(random.integers(shape).tolist())


@any_share_of_walls
def test_sight_is_symmetric_shadowcasting(share):
    for walls, eye in random_rooms(share):
        expected = tcod.map.compute_fov(~walls, eye, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        assert np.array_equal(seen_from(walls, *eye), expected)


@any_share_of_walls
@pytest.mark.parametrize("prices", [(70, 99), (1, 0)])
def test_steps_cost_what_the_cheapest_way_does(share, prices):
    for walls, first in random_rooms(share):
        expected = tcod.path.maxarray(walls.shape)
        expected[first] = 0
        tcod.path.dijkstra2d(expected, (~walls).astype(np.int8), *prices, out=expected)
        assert np.array_equal(steps_from(first, walls, *prices), expected)
