"""Statuses on art of 16 pixels and fewer, where every pixel counts."""

import esper
import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import Wearing, as_image, differs, luma, shot

from rampfire.components import Frozen, Ghostly, Petrified, Position, Sprite, looks
from rampfire.components.effect import looks_of


def film(stage, image, *worn):
    stage.settle()
    esper.clear_database()
    stage.clock.seek(0)
    stage.images.add("figure", image)
    esper.create_entity(Position(1, 1), Sprite("figure", seed=1), Wearing(worn))
    return [(stage.update(it - stage.clock.now), shot(stage, (48, 48)))[1] for it in 1 + np.arange(12) / 12]


@pytest.mark.parametrize("size", [(8, 8), (16, 10), (16, 16)])
def test_flames_are_one_mass_with_the_figure_and_leave_no_specks(stage, size):
    figure = as_image(np.full((*size[::-1], 3), (60, 140, 220)))
    for frame in film(stage, figure, looks.Flames()):
        is_drawn = differs(frame, frame[0, 0])
        assert is_drawn.sum() > 1.2 * size[0] * size[1]
        # Doubled and spread by a pixel, what meets at a corner is joined.
        doubled = is_drawn.repeat(2, axis=0).repeat(2, axis=1)
        mask = Image.fromarray((doubled | np.roll(doubled, 1, axis=0)).astype(np.uint8)).copy()
        ImageDraw.floodfill(mask, (48, 48), 0)
        assert not np.asarray(mask).any()


@pytest.mark.parametrize("effect", [Frozen, Petrified, Ghostly])
def test_a_red_eye_nearly_as_bright_as_its_face_still_shows(stage, effect):
    pixels = np.full((16, 16, 3), (150, 125, 105))
    pixels[4, 10] = 255, 50, 50
    in_place = [it for it in looks_of(effect()) if not isinstance(it, looks.Motion)]
    light = luma(film(stage, as_image(pixels), *in_place)[0])[16:32, 16:32]
    assert light[4, 10] < 0.7 * min(light[3, 10], light[5, 10], light[4, 9], light[4, 11])
