"""Art that is probably cut wrongly gives a warning, and art that is cut rightly gives none."""

import numpy as np
import pytest
from PIL import Image
from support import KIT, needs_kit

from rampfire.components import Clips, RampfireError, Sheet
from rampfire.systems.assets import Images
from rampfire.systems.tilemap import load_map

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def strip(path, count, width=38, spare=0, background=0):
    pixels = np.full((48, count * width + spare, 4), background, np.uint8)
    for number in range(count):
        pixels[8:, number * width + 5 : number * width + 33] = (200, 40, 40, 255)
    Image.fromarray(pixels).save(path)
    return path


@pytest.mark.parametrize(("size", "side"), [(48, "right"), ((38, 32), "bottom")])
def test_a_grid_that_leaves_drawn_pixels_over_warns_and_is_still_cut(tmp_path, size, side):
    path = strip(tmp_path / "idle.png", 4)
    with pytest.warns(UserWarning, match=f"idle.png is 152x48.*drawn pixels at its {side}"):
        assert len(Images().get(Sheet(path, size), "all").frames) > 2
    Images().get(Sheet(path, size, ignore_leftovers=True))


@pytest.mark.parametrize("background", [0, 255])
def test_blank_leftovers_are_no_slip(tmp_path, background):
    Images().get(Sheet(strip(tmp_path / "idle.png", 4, spare=9, background=background), (38, 48)))


def test_a_tiled_tileset_may_have_leftovers(tmp_path):
    strip(tmp_path / "tiles.png", 4)
    (path := tmp_path / "map.tmx").write_text(
        """<map orientation="orthogonal" width="1" height="1" tilewidth="48" tileheight="48">
        <tileset firstgid="1" name="t" tilewidth="48" tileheight="48"><image source="tiles.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"""
    )
    Images().get(load_map(path).palette[1].image)


def test_a_folder_of_strips_warns_but_one_of_wide_frames_does_not(tmp_path):
    for name in ("Idle", "Run"):
        strip(tmp_path / f"{name}.png", 1, width=150)
    Images().get(Clips(tmp_path))
    for name in ("Idle", "Run"):
        strip(tmp_path / f"{name}.png", 4)
    with pytest.warns(UserWarning, match="look like strips.*Sheet"):
        Images().get(Clips(tmp_path))


def test_clips_from_an_empty_search_say_so():
    with pytest.raises(RampfireError, match="was given no clips"):
        Clips()


@needs_kit
def test_only_the_real_folders_of_strips_warn():
    for folder in sorted({it.parent for it in (KIT / "figures").rglob("*.png")}):
        if folder.name in ("martial_hero", "strips"):
            with pytest.warns(UserWarning, match="look like strips"):
                Images().get(Clips(folder))
        else:
            Images().get(Clips(folder))
