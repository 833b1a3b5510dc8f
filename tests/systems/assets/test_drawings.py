"""The drawings of the built-in statuses, at every size."""

import numpy as np
import pytest

from rampfire.systems.assets.drawings import DRAWINGS, draw
from rampfire.systems.assets.drawings.emblems import emblems
from rampfire.systems.assets.images import Images

SIZES = [(1, 1), (3, 3), (5, 4), (7, 7), (14, 8), (11, 11), (12, 30), (37, 52), (150, 60)]
PROPS = sorted(set(DRAWINGS) - set(emblems()))


@pytest.mark.parametrize("name", DRAWINGS)
@pytest.mark.parametrize("is_smooth", [False, True])
def test_a_drawing_is_gray_and_shows_in_each_of_the_same_frames_at_every_size(name, is_smooth):
    count = len(Images().get(name, "all").frames)
    for size in SIZES:
        with np.errstate(all="raise", under="ignore"):
            frames = draw(name, *size, is_smooth).frames
        assert len(frames) == count
        assert frames[..., 3].any(axis=(1, 2)).all(), size
        assert (frames[..., :3] == frames[..., :1]).all()
        assert min(frames.shape[1:3]) >= 3


@pytest.mark.parametrize("name", DRAWINGS)
def test_pixel_art_is_opaque_in_a_few_grays_and_smooth_art_is_antialiased(name):
    for size in SIZES:
        frames = draw(name, *size, is_smooth=False).frames
        assert set(np.unique(frames[..., 3])) <= {0, 255}
        assert len(np.unique(frames[..., 0][frames[..., 3] > 0])) <= 10
    assert len(np.unique(draw(name, 90, 70, is_smooth=True).frames[..., 3])) > 2


@pytest.mark.parametrize("name", PROPS)
def test_a_prop_has_the_size_asked_for_and_spans_most_of_it(name):
    for width, height in ((14, 8), (37, 52), (150, 60)):
        picture = draw(name, width, height, is_smooth=False)
        assert (picture.width, picture.height) == (width, height)
        rows, columns = np.nonzero(picture.frames[..., 3].any(axis=0))
        assert np.ptp(columns) + 1 >= 0.75 * width
        assert np.ptp(rows) + 1 >= 0.7 * height


@pytest.mark.parametrize("name", [name for name, emblem in emblems().items() if emblem.outlined])
def test_an_emblem_has_a_dark_outline_all_round(name):
    for size in range(7, 30):
        pixels = np.pad(draw(name, size, size, is_smooth=False).frames[0], ((1, 1), (1, 1), (0, 0)))
        is_clear = pixels[..., 3] == 0
        is_by_clear = np.any([np.roll(is_clear, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
        assert pixels[is_by_clear & ~is_clear, 0].max() <= 34, size


@pytest.mark.parametrize("name", ["heart", "cross", "drop", "star", "icon_skull", "icon_shield", "disc", "brackets"])
def test_a_symmetric_shape_stays_symmetric(name):
    for size in range(3, 40):
        alpha = draw(name, size, size, is_smooth=False).frames[..., 3]
        assert (alpha == alpha[..., ::-1]).all(), size


def test_a_smooth_ripple_has_no_hole_where_its_rings_cross_the_pool():
    assert draw("ripple", 200, 80, is_smooth=True).frames[:, 40, 5:-5, 3].min() > 150


def test_an_emblem_keeps_its_proportions():
    assert draw("heart", 60, 21, is_smooth=False).frames.shape == (1, 21, 21, 4)


@pytest.mark.parametrize("name", [name for name in DRAWINGS if name.startswith("icon_")])
def test_an_icon_fits_its_place_in_a_row(name):
    for size in (3, 5, 7, 9, 11, 21):
        picture = draw(name, size, size, is_smooth=False)
        assert picture.width <= size + 1 and picture.height <= size + 2 * (name == "icon_question"), size


@pytest.mark.parametrize("name", ["bubble", "drip", "flake", "snow"])
def test_the_smallest_particle_is_one_pixel(name):
    assert np.count_nonzero(draw(name, 1, 1, is_smooth=False).frames[..., 3]) == 1


def test_smooth_art_has_no_black_line():
    pixels = draw("icon_heart", 60, 60, is_smooth=True).frames[0]
    assert pixels[pixels[..., 3] > 128, 0].min() > 100


def test_an_emblem_is_lit_from_the_top_left():
    gray = draw("icon_cross", 41, 41, is_smooth=False).frames[0, ..., 0]
    assert gray[20, 1] > gray[20, 20] > gray[20, -2]
    assert gray[1, 20] > gray[20, 20] > gray[-2, 20]


@pytest.mark.parametrize("name", [name for name in DRAWINGS if len(Images().frames(name).pixels) > 1])
def test_an_animated_drawing_moves(name):
    for scale in (1, 4):
        frames = draw(name, *(side * scale for side in DRAWINGS[name]), is_smooth=False).frames
        assert (frames != frames[0]).any()


@pytest.mark.parametrize(
    ("name", "shape"),
    [("heart", (1, 7, 7)), ("sparkle", (1, 5, 5)), ("vein", (2, 7, 7)), ("shell", (8, 22, 22)), ("vines", (2, 12, 18))],
)
def test_a_drawing_is_also_an_image_for_figures_of_16_pixels(name, shape):
    assert Images().get(name, "all").frames.shape[:3] == shape
