"""Where a figure's head and feet are found."""

import numpy as np
import pytest

from rampfire.systems.assets.distance import distance_field
from rampfire.systems.assets.images import Images
from rampfire.systems.assets.picture import Box, Picture
from rampfire.systems.figures.measure import measure


def test_a_long_figure_has_its_head_at_the_end_with_the_face():
    rat = Images().get("rat", None).frames[0]
    assert measure([rat]).head > 11 and measure([rat[:, ::-1]]).head < 5


def test_a_wide_figure_that_faces_us_has_its_head_in_the_middle():
    assert measure([Images().get("bat", None).frames[0]]).head == pytest.approx(8, abs=1)


def standing_on(shadow):
    pixels = np.zeros((16, 16, 4), np.uint8)
    pixels[13:, 1:15], pixels[:14, 5:11] = shadow, (200, 80, 60, 255)
    return pixels


def test_a_half_clear_shadow_is_no_part_of_the_box_and_an_opaque_one_is():
    assert measure([standing_on((0, 0, 0, 128))]).box == Box(5, 0, 6, 14)
    assert measure([standing_on((0, 0, 0, 255))]).box == Box(1, 0, 14, 16)


def test_only_a_look_that_moves_leaves_out_an_opaque_shadow():
    picture = Picture(standing_on((0, 0, 0, 255))[np.newaxis])
    for is_lively in (False, True):
        field = distance_field(picture, 0, 8, is_soft=True, is_boxed=False, is_lively=is_lively).picture.frames[0]
        assert (field[8 + 15, 8 + 1, 0] > 0) == is_lively
