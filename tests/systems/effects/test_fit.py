"""Laws 9 and 10, on every status: effects fit the figure, and the figure stays readable."""

import itertools

import esper
import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import EFFECTS, Wearing, differs, every_effect, luma, shot

from rampfire.components import Ghostly, Invisible, Position, Shadow, Sprite, Submerged, Withering, looks
from rampfire.components.effect import looks_of
from rampfire.tools.testing import assert_same

STATUSES = [it for it in EFFECTS if it.clutter]
BUILT_IN = pytest.mark.parametrize("effect", [*STATUSES, Shadow], ids=lambda kind: kind.__name__)
MOMENTS = (1.0, 1.31, 1.62, 1.93, 2.24, 2.55)


def doll(side, is_smooth=False):
    """The same figure at any size: a head, a body, arms and legs."""
    fine = side * (4 if is_smooth else 1)
    pen = ImageDraw.Draw(image := Image.new("RGBA", (fine, fine)))
    for left, top, right, bottom in ((2, 0, 6, 3), (0, 3, 8, 5), (2, 5, 6, 6), (1, 6, 3, 8), (5, 6, 7, 8)):
        box = np.multiply((left, top, right, bottom), fine // 8) - (0, 0, 1, 1)
        pen.rounded_rectangle(box.tolist(), fine // 10 * is_smooth, (150, 110, 90))
    return image.resize((side, side), Image.Resampling.BOX)


def unmoved(effect):
    """Its looks but for its motion, which glides by screen pixels and not by the figure's."""
    return Wearing(tuple(it for it in looks_of(effect()) if not isinstance(it, looks.Motion)))


def film(stage, image, effects, side, zoom=1, neighbors=(), **fields):
    """A figure of `side` pixels in the middle of three times that."""
    stage.settle()
    esper.clear_database()
    stage.clock.seek(0)
    stage.images.add("figure", image)
    for x, y in [(0, 0), *neighbors]:
        place = Position((1.5 + x) * side / 16 - 0.5, (1.5 + y) * side / 16 - 0.5)
        esper.create_entity(place, Sprite("figure", seed=1, **fields), *effects * (x == y == 0))
    size = (round(3 * side * zoom),) * 2
    return np.array([(stage.update(it - stage.clock.now), shot(stage, size, zoom))[1] for it in MOMENTS])


@every_effect
def test_padding_changes_nothing(stage, effect):
    figure = doll(24)
    padded = Image.fromarray(np.pad(figure, ((50, 7), (3, 61), (0, 0))))
    assert_same(film(stage, padded, [effect()], 24, anchor=(15, 62)), film(stage, figure, [effect()], 24))


@BUILT_IN
@pytest.mark.parametrize("side", [8, 24, 64])
@pytest.mark.slow
def test_on_pixel_art_it_keeps_to_the_figures_own_pixels(stage, effect, side):
    frames = film(stage, doll(side), [unmoved(effect)], side, zoom=3)
    assert_same(frames, frames[:, ::3, ::3].repeat(3, axis=1).repeat(3, axis=2))


@BUILT_IN
@pytest.mark.slow
def test_it_keeps_its_proportions_and_is_not_made_of_blocks(stage, effect):
    def reach(side):
        image = doll(side, is_smooth=side > 64)
        frames, plain = (film(stage, image, worn, side) for worn in ([unmoved(effect)], []))
        is_drawn = np.abs(frames - plain).max(axis=-1) > 24
        y, x = np.nonzero(is_drawn.any(axis=0) | differs(plain[0], plain[0, 0, 0]))
        # Stretched art changes only in a few of its rows and columns.
        changes = np.abs(np.diff(frames - plain, axis=2)).max(axis=(0, 1, 3)) > 0
        return np.array([x.min(), y.min(), x.max() + 1, y.max() + 1]) / side, changes.sum() / side

    (usual, _), (large, fineness) = reach(32), reach(256)
    assert np.abs(large - usual).max() < 0.2
    assert np.abs(reach(8)[0] - usual).max() < 0.5
    assert fineness > 0.15


def square(gray):
    return Image.new("RGB", (16, 16), (gray,) * 3)


FACE = slice(9, 14), slice(4, 12)
# Each of these is there to take some of the figure away.
SOLID = [it for it in STATUSES if it not in (Invisible, Ghostly, Submerged, Withering)]
_random = np.random.default_rng(15)
STACKS = [[it] for it in SOLID] + [[*_random.choice(SOLID, count, replace=False)] for count in (3, 5, 8) * 8] + [SOLID]


@pytest.fixture
def motionless(monkeypatch):
    monkeypatch.setattr(looks.Motion, "build", lambda self, out: None)


@pytest.mark.parametrize("stack", STACKS, ids=lambda stack: "+".join(it.__name__ for it in stack[:5]))
def test_its_face_and_most_of_its_shading_show(stage, motionless, stack):
    # A pixel's own shading shows if a lighter one in its place would look lighter.
    dark, light = (film(stage, square(gray), [it() for it in stack], 16)[:, 16:32, 16:32] for gray in (60, 190))
    shows = (luma(light) - luma(dark) > 25).mean(axis=0)
    assert shows[FACE].mean() > 0.85 and shows.mean() > 0.6


@pytest.mark.parametrize(
    "stack", [*([it] for it in STATUSES), STATUSES], ids=lambda stack: stack[0].__name__ * (len(stack) == 1) or "all"
)
def test_nothing_lands_on_a_neighbors_face(stage, stack):
    around = [it for it in itertools.product((-1, 0, 1), repeat=2) if any(it)]
    frames, plain = (film(stage, square(110), worn, 16, neighbors=around) for worn in ([it() for it in stack], []))
    covered = (np.abs(frames - plain).max(axis=-1) > 40).reshape(-1, 3, 16, 3, 16).mean(axis=0)
    for x, y in around:
        neighbor = covered[y + 1, :, x + 1]
        assert neighbor[FACE].mean() < 0.06 and neighbor.mean() < 0.4, (x, y)
