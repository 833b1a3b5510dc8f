"""Shores, walls, scatter and tall grass, made from plain tiles; and art that is very dark or very pale."""

import esper
import numpy as np
import pytest
from PIL import Image
from support import KIT, as_image, differs, luma, needs_kit, noise, shot

from rampfire.components import Light, Position, Scatter, Sprite, Tile, TileMap
from rampfire.tools.testing import assert_same

COLORS = {"gray": (110, 110, 110), "blue": (20, 60, 200), "red": (180, 40, 20), "green": (40, 130, 40)}
WATER, WALL, GRASS = Tile("blue", edges="organic"), Tile("red", raised=True), Tile("green", tall_grass=True)
ROCK = Tile("red", raised=True, edges="organic")
SIZE = (128, 128)


@pytest.fixture(autouse=True)
def _flat_tiles(stage):
    for name, color in COLORS.items():
        stage.images.add(name, Image.new("RGB", (16, 16), color))


def show(stage, tiles, *palette, **options):
    esper.clear_database()
    esper.create_entity(level := TileMap(tiles, ["gray", *palette], **options))
    stage.update(1)
    return level


def block():
    tiles = np.zeros((8, 8), int)
    tiles[2:6, 2:6] = 1
    return tiles


def test_a_shore_is_ragged_on_the_arts_pixels_and_lined_with_foam(stage):
    show(stage, block(), WATER)
    pixels = shot(stage, (384, 384), zoom=3)
    assert_same(pixels, pixels[::3, ::3].repeat(3, axis=0).repeat(3, axis=1))
    pixels = pixels[::3, ::3]
    is_water = pixels[..., 2] > pixels[..., 0] + 30
    assert len(set(is_water[:, 44:84].argmax(axis=0).tolist())) >= 3 and is_water[32:96:63, 32:96:63].sum() <= 1
    assert (is_water & (pixels[..., 0] > 80)).sum() > 60


def test_lava_has_a_crust(stage):
    show(stage, block(), Tile("red", edges="organic", light="orange"))
    pixels = shot(stage, SIZE)
    assert (luma(pixels) < 35).sum() > 100 and ((pixels[..., 0] > 220) & (pixels[..., 1] > 120)).sum() > 100


@pytest.mark.parametrize("seed", range(3))
def test_a_tiles_center_always_shows_its_own_terrain(stage, seed):
    tiles = np.random.default_rng(seed).integers(0, 4, (30, 30))
    show(stage, tiles, *(Tile(it, edges="organic") for it in ("blue", "red", "green")))
    pixels = shot(stage, (480, 480))[..., :3]
    for centers in (pixels[7::16, 7::16], pixels[8::16, 8::16]):
        # By hue, since the shade of a bank may reach a lone tile's middle.
        kinds = np.select(
            [np.ptp(centers, axis=-1) < 30, *(centers.argmax(axis=-1) == it for it in (2, 0))], [0, 1, 2], 3
        )
        assert (kinds == tiles).all()


@pytest.mark.parametrize("tile", [WATER, WALL, GRASS, ROCK, Tile("blue", scatter=Scatter("pebbles", 1))])
def test_it_follows_a_write_and_betrays_no_unseen_neighbor(stage, tile):
    random = np.random.default_rng(0)
    tiles, visible = random.integers(0, 2, (8, 8)), block() > 0
    level = show(stage, tiles.copy(), tile, visible=visible)
    before = shot(stage, SIZE)
    show(stage, np.where(visible, tiles, 1 - tiles), tile, visible=visible)
    assert_same(shot(stage, SIZE), before)

    level = show(stage, 1 - tiles, tile, visible=visible)
    assert differs(shot(stage, SIZE), before).any()
    level.tiles[:] = tiles
    stage.update(0)
    assert_same(shot(stage, SIZE), before)


def test_a_wall_has_a_face_a_cap_an_overhang_and_a_shadow(stage):
    show(stage, block(), WALL)
    column = shot(stage, SIZE)[:, 64]
    floor, shadow, face, cap, top = luma(column[[20, 31, 38, 45, 64]])
    assert shadow < 0.6 * floor and top < 0.5 * face < face < 0.8 * cap
    assert column[98, 0] > column[98, 2] + 30 and (column[101, :3] == 110).all()


@pytest.mark.parametrize("ambient", [None, "white"])
def test_fog_ends_at_a_walls_far_side(stage, ambient):
    tiles = np.zeros((8, 8), int)
    tiles[4] = 1
    show(stage, tiles, WALL, ambient=ambient)
    whole = shot(stage, SIZE)
    show(stage, tiles, WALL, ambient=ambient, visible=np.indices((8, 8))[0] <= 4)
    pixels = shot(stage, SIZE)
    assert_same(pixels[:77], whole[:77])
    assert (luma(pixels[79]) > 0.7 * luma(whole[79])).all() and not differs(pixels[80:], pixels[-1, -1]).any()


@pytest.mark.parametrize(("tile", "at", "hidden_rows"), [(WALL, (3, 6), range(4, 5)), (GRASS, (3, 3), range(3, 10))])
def test_an_overhang_and_tall_grass_cover_feet_and_not_heads(stage, tile, at, hidden_rows):
    show(stage, block(), tile)
    esper.create_entity(Position(*at), Sprite("blue"))
    stage.update(0)
    shows = (shot(stage, SIZE)[16 * at[1] :, 16 * at[0] :][:16, :16, :3] == COLORS["blue"]).all(axis=-1)
    assert (shows.mean(axis=1) < 0.6).sum() in hidden_rows and shows[12:].all()


def test_a_pool_does_not_repeat_and_is_deepest_in_the_middle(stage):
    stage.images.add("waves", as_image(waves := noise() // (8, 4, 4, 1) + (0, 40, 150, 0)))
    show(stage, np.pad(np.ones((6, 6), int), 1), Tile("waves", edges="organic"))
    pixels = luma(shot(stage, SIZE))
    assert np.corrcoef(pixels[32:96, 32:80].ravel(), pixels[32:96, 48:96].ravel())[0, 1] < 0.6
    assert pixels[40:88, 40:88].mean() < 0.8 * luma(waves).mean()


def test_lava_warms_its_banks_and_is_remembered_red(stage):
    stage.images.add("orange", Image.new("RGB", (16, 16), (240, 130, 30)))
    lava = Tile("orange", edges="organic", light="#e85018")
    show(stage, block(), lava)
    red, _, blue, _ = shot(stage, SIZE)[48:80, 24:27].mean(axis=(0, 1))
    assert red > blue + 20
    show(stage, block(), lava, visible=np.zeros((8, 8), bool), explored=np.ones((8, 8), bool), ambient="#56609c")
    red, green, *_ = shot(stage, SIZE)[48:80, 48:80].mean(axis=(0, 1))
    assert red > 90 and red > 4 * green


def test_remembered_ground_is_not_warmed_by_lava_that_was_never_seen(stage):
    options = {"visible": np.zeros((8, 8), bool), "explored": block() == 0, "ambient": "#56609c"}
    show(stage, block(), Tile("red", edges="organic", light="orange"), **options)
    with_lava = shot(stage, SIZE)
    show(stage, 0 * block(), Tile("red", edges="organic", light="orange"), **options)
    assert_same(shot(stage, SIZE), with_lava)


def test_two_dark_floors_have_a_border(stage):
    stage.images.add("soot", Image.new("RGB", (16, 16), (14, 14, 14)))
    esper.create_entity(TileMap(block(), ["soot", Tile("soot", edges="organic")]))
    stage.update(0)
    assert (luma(shot(stage, SIZE))[44:84, 24:42].max(axis=1) > 40).mean() > 0.8


def test_rock_has_cut_corners_an_unbroken_cap_and_a_black_heart(stage):
    show(stage, block(), ROCK)
    pixels = shot(stage, SIZE)
    assert (np.ptp(pixels[32, [32, 95], :3], axis=-1) == 0).all() and pixels[60:72, 56:72, :3].max() == 0
    assert ((pixels[52:88, 28:44, 0] > 130).sum(axis=1) >= 3).all()


@pytest.mark.parametrize("tile", [ROCK, GRASS])
def test_rock_and_tall_grass_leave_every_center_to_its_own_terrain(stage, tile):
    tiles = (np.random.default_rng(0).random((30, 30)) < 0.6).astype(int)
    show(stage, tiles, tile)
    pixels = shot(stage, (480, 480))[..., :3]
    for centers in (pixels[7::16, 7::16], pixels[8::16, 8::16]):
        assert (((np.ptp(centers, axis=-1) == 0) & centers.any(axis=-1)) == (tiles == 0)).all()


def test_a_wall_fades_into_an_unseen_stretch_of_itself(stage):
    tiles, visible = np.zeros((8, 8), int), np.ones((8, 8), bool)
    tiles[4], visible[4, 4] = 1, False
    show(stage, tiles, WALL, visible=visible)
    face = shot(stage, SIZE)[70, 48:80, 0].astype(int)
    assert np.ptp(face[16:]) == 0 and np.abs(np.diff(face)).max() < 0.4 * np.ptp(face)


def test_a_lone_tile_in_sight_is_no_spot_of_light(stage):
    visible = np.indices((8, 8))[1] < 3
    visible[4, 5] = True
    show(stage, 0 * block(), visible=visible, explored=np.ones((8, 8), bool), ambient="#8080a0")
    seen, lone, remembered = luma(shot(stage, SIZE))[72, [24, 88, 120]]
    assert remembered < lone < (seen + remembered) / 2


def test_scatter_breaks_the_grid_by_seed(make_stage):
    def strewn(seed):
        esper.clear_database()
        stage = make_stage(seed=seed)
        stage.images.add("gray", Image.new("RGB", (16, 16), COLORS["gray"]))
        esper.create_entity(TileMap(np.zeros((8, 8), int), [Tile("gray", scatter=Scatter("solid", 0.5))]))
        stage.update(0)
        return np.argwhere(shot(stage, SIZE)[..., 0] != 110)

    places = strewn(1)
    assert np.array_equal(places, strewn(1)) and not np.array_equal(places, strewn(2))
    assert 20 < len({*map(tuple, places // 16)}) < 44 and len({*map(tuple, places % 16)}) > 15


def remembered_and_seen(stage, image):
    level = TileMap(np.zeros((8, 8), int), [image], np.indices((8, 8))[0] < 4, ambient="#404868")
    level.explored[:] = True
    esper.create_entity(level)
    stage.update(1)
    pixels = luma(shot(stage, SIZE))
    return pixels[80:], pixels[:48]


def test_dark_art_stays_legible_when_it_is_remembered(stage):
    stage.images.add("dirt", as_image(noise() // (12, 12, 12, 1)))
    remembered, seen = remembered_and_seen(stage, "dirt")
    assert seen.mean() > remembered.mean() > 11 and remembered.std() > 3


@needs_kit
def test_and_so_does_a_real_games(stage):
    remembered, _ = remembered_and_seen(stage, KIT / "tiles" / "dcss" / "terrain" / "grey_dirt0.png")
    assert remembered.mean() > 11


def test_pale_ground_keeps_its_texture_under_a_torch(stage):
    stage.images.add("sand", as_image(sand := noise() // (6, 6, 6, 1) + (205, 185, 120, 0)))
    esper.create_entity(TileMap(np.zeros((8, 8), int), ["sand"], ambient="#808090"))
    esper.create_entity(Position(3, 3), Light("#ffd0a0", 8, 3))
    stage.update(1)
    lit = shot(stage)[48:64, 48:64]
    assert (lit[..., 0] == 255).mean() < 0.05 and lit.mean() > sand.mean()
    assert (
        np.corrcoef(lit[..., 0].ravel(), sand[..., 0].ravel())[0, 1] > 0.9 and luma(lit).std() > 0.5 * luma(sand).std()
    )
