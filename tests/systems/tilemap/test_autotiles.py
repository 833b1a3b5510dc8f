"""Autotiles on the stage: the pieces that a map's cells get, with law 6."""

import esper
import numpy as np
import pytest
from glyph_files import write_numbered, write_tileset
from PIL import Image
from support import KIT, differs, needs_kit

from rampfire.components import Autotile, RampfireError, Sheet, Tile, TileLayer, TileMap
from rampfire.systems.assets import Images
from rampfire.systems.assets.autotiles import pieces_of
from rampfire.tools.testing import assert_same, frame

ROWS, COLUMNS = 14, 18
AROUND = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
SHAPES = {"blob": (7, 7), "edge": (16, 1), "corner": (4, 4)}
every_layout = pytest.mark.parametrize("layout", SHAPES)


def cave(seed=0):
    """Rows from the top, as on the screen. The terrain is 1, and keeps off the border."""
    return np.pad(np.random.default_rng(seed).random((ROWS - 2, COLUMNS - 2)) < 0.65, 1).astype(int)


def picture(stage, side=16, seconds=0):
    stage.update(seconds)
    return frame(stage, (COLUMNS * side, ROWS * side))


def composed(autotile, own, joined=None, side=16):
    """The picture, put together a piece at a time. `own` is where the terrain is, and `joined` what it runs on into."""
    images, same = Images(), own if joined is None else own | joined
    pixels, (is_corner, frames) = images.frames(autotile.image).pixels, pieces_of(autotile, images)
    image = Image.new("RGBA", (COLUMNS * side, ROWS * side), "black")
    for y, x in np.ndindex(ROWS - 1, COLUMNS - 1):
        if is_corner and own[y : y + 2, x : x + 2].any():
            piece = frames[same[y : y + 2, x : x + 2].ravel() @ (1, 2, 4, 8)]
            image.alpha_composite(Image.fromarray(pixels[piece]), (x * side + side // 2, y * side + side // 2))
        elif own[y, x]:
            piece = frames[sum(int(same[y + down, x + right]) << bit for bit, (down, right) in enumerate(AROUND))]
            image.alpha_composite(Image.fromarray(pixels[piece]), (x * side, y * side))
    return np.array(image)


@pytest.fixture
def autotile(tmp_path, layout):
    return Autotile(write_numbered(tmp_path, *SHAPES[layout]), layout, joins=[2])


@every_layout
@pytest.mark.parametrize("y_down", [False, True])
def test_each_cell_gets_its_piece_and_follows_a_write(make_stage, autotile, y_down):
    stage, tiles = make_stage(y_down=y_down), cave()
    esper.create_entity(TileMap(tiles if y_down else tiles[::-1], [None, autotile, None]))
    for spot in ((5, 5), (1, 16), (9, 2)):
        assert_same(picture(stage), composed(autotile, tiles == 1))
        tiles[spot] ^= 1
    tiles[:] = cave(1)
    assert_same(picture(stage), composed(autotile, tiles == 1))


@pytest.mark.parametrize("y_down", [False, True])
def test_north_is_up_the_screen(make_stage, tmp_path, y_down):
    stage, tiles = make_stage(y_down=y_down), np.zeros((ROWS, COLUMNS), int)
    tiles[1:3, 1] = tiles[2, 2] = 1
    pipes = Autotile(write_numbered(tmp_path, 16, 1), "edge")
    esper.create_entity(TileMap(tiles if y_down else tiles[::-1], [None, pipes]))
    # An L: its top runs down, its bend up and right, and its foot left.
    assert picture(stage)[24:56:16, 24:56:16, 0].tolist() == [[4, 0], [1 + 2, 8]]


@every_layout
def test_a_terrain_runs_on_into_what_it_joins_and_nothing_else(make_stage, autotile):
    stage, tiles = make_stage(y_down=True), cave() * np.random.default_rng(1).choice([1, 1, 2, 3], (ROWS, COLUMNS))
    esper.create_entity(TileMap(tiles, [None, autotile, None, None]))
    assert_same(picture(stage), composed(autotile, tiles == 1, tiles == 2))


@every_layout
def test_pieces_lie_over_the_ground_of_a_lower_layer_and_take_a_ramp(make_stage, autotile):
    stage, tiles = make_stage(y_down=True), cave()
    stage.images.add("black", Image.new("RGB", (16, 16)))
    layer = TileLayer(tiles, [None, Tile(autotile, ramp="gray"), None])
    esper.create_entity(TileMap(np.zeros_like(tiles), ["black"], layers=[layer]))
    gray = np.array(Image.fromarray(composed(autotile, tiles == 1)).convert("L").convert("RGBA"))
    assert_same(picture(stage), gray, 1)


@every_layout
@pytest.mark.parametrize("is_explored", [False, True], ids=["never seen", "remembered"])
def test_no_piece_betrays_a_neighbor_that_is_out_of_sight(make_stage, autotile, is_explored):
    pictures = []
    visible = np.hypot(*(np.indices((ROWS, COLUMNS)) - 7)) < 4.5
    for seed in (1, 2):
        stage, tiles = make_stage(y_down=True), cave()
        level = TileMap(tiles, ["floor", autotile, None], visible.copy(), np.full(tiles.shape, is_explored))
        entity = esper.create_entity(level)
        if is_explored:
            picture(stage)
        tiles[~visible] = cave(seed)[~visible]
        pictures.append(picture(stage, seconds=1))
        level.visible[:] = True
        pictures.append(picture(stage, seconds=1))
        esper.delete_entity(entity, immediate=True)
    assert_same(pictures[0], pictures[2])
    assert differs(pictures[1], pictures[3])[visible.repeat(16, 0).repeat(16, 1)].any()


@pytest.mark.parametrize("wang_set", ["ground", "pools"])
def test_a_tiled_tileset_brings_its_wang_set(make_stage, tmp_path, wang_set):
    stage, tiles, autotile = (
        make_stage(y_down=True),
        cave(),
        Autotile(write_tileset(tmp_path, ".tsx"), wang_set=wang_set),
    )
    esper.create_entity(TileMap(tiles, [None, autotile]))
    assert_same(picture(stage), composed(autotile, tiles == 1))


def test_a_sheet_of_an_unknown_shape_fails_in_the_update(stage, tmp_path):
    esper.create_entity(TileMap(cave(), [None, Autotile(write_numbered(tmp_path, 12, 4))]))
    with pytest.raises(RampfireError, match="pass order="):
        stage.update(0)


@needs_kit
@pytest.mark.parametrize(
    ("path", "side", "layout"),
    [
        ("autotiles/wangblob/wangblob.png", 32, "blob"),
        ("autotiles/godot_blob/demo-output.png", 16, "blob"),
        ("autotiles/flixel/full_tiles.png", 16, "blob"),
        ("autotiles/flixel/auto_tiles.png", 16, "edge"),
        ("autotiles/dual_grid/DemoGrassTiles.png", 16, "corner"),
        ("maps/world/world-tileset.tsx", 16, "wang"),
    ],
)
def test_real_sets_are_drawn_pixel_for_pixel(make_stage, path, side, layout):
    stage, tiles = make_stage(side, y_down=True), cave()
    autotile = Autotile(KIT / path if layout == "wang" else Sheet(KIT / path, side), layout)
    esper.create_entity(TileMap(tiles, [None, autotile]))
    assert_same(picture(stage, side), composed(autotile, tiles == 1, side=side), 1)
