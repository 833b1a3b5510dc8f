"""Layers, tall tiles, roofs, oblong cells, rows that count downward, and the canvas that holds them."""

import pickle

import esper
import numpy as np
import pytest
from PIL import Image
from support import BACKGROUND, as_image, blank, differs, noise, orc, pasted, shot

from rampfire.components import (
    Burning,
    FogStyle,
    GroundFire,
    ImageLayer,
    Light,
    Position,
    RampCycle,
    RampfireError,
    Shadow,
    Sprite,
    Tile,
    TileLayer,
    TileMap,
    cues,
)
from rampfire.tools.testing import assert_same


@pytest.fixture
def art(stage):
    pictures = {
        "a": noise(),
        "b": noise(seed=1, alpha=None),
        "tree": noise(16, 40, seed=2),
        "wide": noise(24, 8, seed=3),
    }
    for name, pixels in pictures.items():
        stage.images.add(name, as_image(pixels))
    for name in ("white", "red", "lime"):
        stage.images.add(name, Image.new("RGB", (16, 16), name))
    return pictures


def one_at(x, y, shape=(4, 4)):
    tiles = np.zeros(shape, int)
    tiles[y, x] = 1
    return tiles


def show(stage, *layers, base="white", **options):
    esper.create_entity(level := TileMap(np.zeros((4, 4), int), [base], layers=layers, **options))
    stage.update(1)
    return level


def test_layers_blend_in_order_with_their_color_and_offset(stage, art):
    veil = TileLayer(one_at(1, 1), [None, "b"], color=(255, 128, 255, 128), offset=(5, -3))
    level = show(stage, TileLayer(one_at(1, 1), [None, "b"]), veil, base="a")
    under = pasted(pasted(blank(), np.tile(art["a"], (4, 4, 1)), 0, 0), art["b"], 16, 16)
    assert_same(shot(stage), pasted(under, art["b"] * (1, 128 / 255, 1, 128 / 255), 21, 13), within=2)
    veil.visible = False
    stage.update(0)
    assert_same(shot(stage), under, within=1)
    assert pickle.loads(pickle.dumps(level)).layers[1].offset == (5, -3)


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize(("flip_x", "flip_y"), [(False, False), (True, False), (False, True)])
@pytest.mark.parametrize("name", ["a", "wide"])
def test_tiles_turn_and_then_flip(stage, art, name, turn, flip_x, flip_y):
    tile = Tile(name, turn=turn, flip_x=flip_x, flip_y=flip_y, anchor="corner" if name == "wide" else None)
    show(stage, TileLayer(one_at(1, 1), [None, tile]), base=None)
    # These arrays count upward, so numpy's way round is clockwise on the screen.
    expected = np.rot90(art[name], turn)[:: -1 if flip_y else 1, :: -1 if flip_x else 1]
    assert_same(shot(stage), pasted(blank(), expected, 16, 16))


def test_a_picture_repeats_and_may_reach_past_the_map(stage, art):
    show(stage, ImageLayer("wide", offset=(-4, 6), repeat_x=True), base=None)
    row = np.tile(art["wide"], (1, 4, 1))[:, 4:68]
    assert_same(shot(stage, (64, 80)), pasted(blank((64, 80)), row, 0, 62))


def test_a_tall_tile_hides_who_is_behind_it_and_not_who_is_before(stage, art):
    show(stage, TileLayer(one_at(1, 1), [None, Tile("tree", anchor="feet")]))
    alone = shot(stage)
    assert_same(alone[16:56, 16:32], art["tree"])
    esper.create_entity(position := Position(1.5, 2), Sprite("red"))
    stage.update(0)
    assert np.argwhere(differs(shot(stage), alone)).min(axis=0).tolist() == [32, 32]
    position.y = 0.5
    stage.update(0)
    assert differs(shot(stage), alone).sum() == 256


def test_a_tall_tile_has_the_fog_of_its_own_cell(stage, art):
    level = show(stage, TileLayer(one_at(1, 1), [None, Tile("tree", anchor="corner")]))
    level.visible[2:] = False
    stage.update(1)
    assert_same(shot(stage)[16:56, 16:32], art["tree"])
    level.visible[:] = True
    level.visible[:2] = False
    stage.update(1)
    assert (shot(stage)[40:, :, :3] == 255).all()


def test_a_roof_covers_scenery_and_thins_over_a_creature_in_sight(stage, art):
    roof = TileLayer(np.zeros((8, 8), int), ["lime"], above=True)
    esper.create_entity(level := TileMap(roof.tiles, ["white"], layers=[roof]))
    esper.create_entity(Position(6, 6), Sprite("red", remembered=True))
    esper.create_entity(Position(1, 1), Sprite("red"))
    stage.update(1)
    pixels = shot(stage, (128, 128))
    assert pixels[24, 24, 0] > 150 and (pixels[64:, :, :3] == (0, 255, 0)).all()
    level.explored[:], level.visible[:3] = True, False
    stage.update(1)
    assert not shot(stage, (128, 128))[..., 0].any()


def test_fire_and_decals_lie_on_the_top_ground_layer(stage, art):
    show(stage, TileLayer(np.zeros((4, 4), int), ["lime"]))
    plain = shot(stage)
    esper.create_entity(GroundFire(one_at(0, 0)))
    esper.create_entity(Position(2, 2), Sprite("red"), Shadow())
    stage.update(1)
    changed = differs(shot(stage), plain)
    assert changed[:16, :16].sum() > 30 and changed[30:32, 35:45].all()


def test_layers_share_one_light_and_one_fog_with_no_seam(stage, art):
    def picture(*layers):
        esper.clear_database()
        esper.create_entity(Position(1, 1), Light())
        level = show(stage, *layers, base="a", ambient="#404060", visible=one_at(slice(3), slice(3)) > 0)
        level.explored[:, :1] = True
        stage.update(1)
        return shot(stage)

    assert_same(picture(TileLayer(one_at(1, slice(4)), [None, "a"]), TileLayer(one_at(2, 2), [None, "a"])), picture())


def test_a_wall_or_a_glow_on_any_layer_counts_and_so_does_transparent(stage, art):
    def picture(*layers, **options):
        esper.clear_database()
        esper.create_entity(Position(0, 1), Light(tiles=8))
        show(stage, *layers, ambient="black", **options)
        return shot(stage)[..., 0]

    wall = one_at(2, slice(4))
    assert picture()[24, 56] > 20
    assert picture(TileLayer(wall, [None, Tile("white", opaque=True)]))[24, 56] == 0
    assert picture(transparent=wall == 0)[24, 56] == 0
    assert picture(TileLayer(one_at(3, 3), [None, Tile("white", light="red")]))[56, 56] > picture()[56, 56] + 50


@pytest.mark.parametrize("y_down", [False, True])
def test_cells_may_be_oblong_and_rows_may_count_downward(make_stage, y_down):
    stage = make_stage((8, 16), y_down=y_down)
    stage.images.add("dot", Image.new("RGB", (2, 2), "red"))
    esper.create_entity(TileMap(one_at(5, 1, (4, 8)), [None, "solid"]))
    esper.create_entity(position := Position(2, 0), Sprite("dot"))
    stage.update(0)
    for position.y in (0, 3):
        stage.update(0)
        pixels, row = shot(stage), 3 - position.y if y_down else position.y
        assert np.argwhere((pixels[..., :3] == (255, 0, 0)).all(axis=-1)).mean(axis=0).tolist() == [
            16 * row + 7.5,
            19.5,
        ]
        assert stage.center_of(2, position.y) == (20, 16 * row + 8) and stage.tile_at(20, 16 * row + 8) == (
            2,
            position.y,
        )
    white = np.argwhere((pixels[..., :3] == 255).all(axis=-1))
    assert white[[0, -1]].tolist() == [[16 + 16 * y_down, 40], [31 + 16 * y_down, 47]]


def test_a_y_down_game_is_the_same_game_upside_down(make_stage):
    def film(y_down):
        def y(up):
            return 5 - up if y_down else up

        esper.clear_database()
        stage, rows = make_stage(y_down=y_down), slice(None, None, -1 if y_down else 1)
        visible = np.arange(6)[:, None] + np.zeros(10) < 4
        palette = ["floor", Tile("wall", opaque=True, raised=True)]
        level = TileMap(one_at(4, 1, (6, 10))[rows], palette, visible[rows], ambient="#606080")
        one, other, _unseen = orc(1, y(1), Burning()), orc(6, y(3)), orc(3, y(5))
        esper.create_entity(level, GroundFire(one_at(8, 0, (6, 10))[rows]))
        stage.reveal(level.visible, (0, y(0)), seconds=0.3)
        stage.timeline.play(
            cues.Step(one, (1, y(1)), start=(1, y(0))), cues.Missile(one, (7, y(2))), cues.Blast((2, y(3)), 1),
            cues.Number((5, y(0)), 4), cues.Splash(other, (6, y(1))),
        )  # fmt: skip
        stage.shatter(other, style="blow", direction=(0, -1 if y_down else 1))
        return np.array([(stage.update(0.09), shot(stage, (160, 96)))[1] for _ in range(6)])

    assert_same(film(True), film(False))


def test_scrolling_writing_and_animating_show_what_a_fresh_stage_does(make_stage):
    random = np.random.default_rng(4)
    palette = [
        Tile("floor", variants=(2, 1, 1), scatter="pebbles"), Tile("wall", raised=True, edges="organic"),
        Tile("water", edges="organic"), Tile("meadow", RampCycle("moss", 2), tall_grass=True),
    ]  # fmt: skip
    things = TileLayer(
        random.choice(3, (30, 40), p=(0.9, 0.05, 0.05)),
        [None, Tile("tower", anchor="feet", offset=(3, 9)), "lava"],
        offset=(-5, 7),
    )
    level = TileMap(random.integers(0, 4, (30, 40)), palette, layers=[things])
    esper.create_entity(level)
    stage, corner = make_stage(), np.zeros(2)
    for turn in range(30):
        corner = (corner + random.integers(-40, 90, 2)) % (560, 400)
        x, y = (corner // 16 + random.integers(0, 4, 2)).astype(int)
        (level if turn % 2 else things).tiles[y, x] = random.integers(0, 3)
        stage.update(0.13)
        pixels = shot(stage, (96, 80), shift=corner)
        if turn % 3 == 2:
            fresh = make_stage()
            fresh.update(stage.clock.now)
            assert_same(pixels, shot(fresh, (96, 80), shift=corner))
            fresh.close()


@pytest.mark.parametrize("options", [{}, {"edges": "organic"}, {"raised": True}], ids=str)
def test_changes_that_lie_far_apart_are_baked_cell_by_cell(make_stage, monkeypatch, options):
    from rampfire.systems.render.ground.baker import Baker

    counts, list_cells = [], Baker._list
    monkeypatch.setattr(Baker, "_list", lambda *args: counts.append(list_cells(*args)) or counts[-1])
    random, palette = np.random.default_rng(1), [None, "floor", Tile("water", **options), Tile("wall", **options)]
    things = TileLayer(np.zeros((80, 120), int), [None, "lava"], offset=(-5, 7), color="#ffffff80")
    esper.create_entity(level := TileMap(np.ones((80, 120), int), palette, layers=[things]))
    stage = make_stage()
    # Far enough for the canvas to wrap round.
    for turn in range(12):
        corner = np.array([90, 55]) * turn
        x, y = (corner // 16 + random.integers(0, 30, (4, 2))).T
        level.tiles[y, x], things.tiles[y[:2] + 1, x[2:]] = (0, 2, 3, 2), 1
        for _ in range(2):
            stage.update(0.3)
            pixels = shot(stage, (480, 480), shift=corner)
        (fresh := make_stage()).update(stage.clock.now)
        assert_same(pixels, shot(fresh, (480, 480), shift=corner))
        fresh.close()
    assert np.count_nonzero(counts) >= 8 and max(counts) < 600


def test_an_animated_tile_has_only_its_own_paint_looked_up_again(stage, monkeypatch):
    from rampfire.systems.render.ground.tile_paints import TilePaints

    counts, reserve = [], TilePaints._reserve
    monkeypatch.setattr(TilePaints, "_reserve", lambda self, looks: counts.append(len(looks)) or reserve(self, looks))
    esper.create_entity(TileMap([[0, 1, 2, 3]], ["floor", "wall", "carpet", "water"]))
    for _ in range(2):
        stage.update(0.3)
        shot(stage, (64, 16))
    assert counts == [4, 1]


def test_a_still_map_takes_one_draw_however_many_layers_it_has(stage, art, count_calls):
    show(stage, *(TileLayer(one_at(1, 1), [None, Tile("a", edges="organic")]) for _ in range(6)))
    shot(stage)
    draws = count_calls("glDrawArrays", "glDrawArraysInstanced", "glTexSubImage2D")
    stage.update(0.1)
    shot(stage, shift=(2, 0))
    assert len(draws) == 1


@pytest.mark.parametrize("zoom", [0.5, 0.25, 0.21, 0.04])
def test_from_far_away_a_pan_does_not_flicker(stage, zoom):
    stripes = np.full((16, 16, 4), 255)
    stripes[:, ::4, :3] = 0
    stage.images.add("stripes", as_image(stripes))
    esper.create_entity(TileMap(np.zeros((90, 90), int), ["stripes"]))
    stage.update(0)
    means = [shot(stage, (32, 32), zoom, shift=(100 + it, 100))[..., 0].mean() for it in np.arange(0, 8, 0.7)]
    assert np.abs(np.subtract(means, 191)).max() < 4


def test_the_fogs_colors_and_softness_can_be_set(stage, art):
    level = show(stage, visible=one_at(0, slice(4)) > 0, explored=one_at(1, slice(4)) > 0)
    soft = shot(stage)[8]
    assert (soft[56] == BACKGROUND).all() and soft[15, 0] < 160
    level.fog = FogStyle(remembered=(200, 100, 0), unseen="navy", softness=0)
    stage.update(0)
    assert shot(stage)[8, [15, 16, 31, 32], :3].tolist() == [[255, 255, 255], [200, 100, 0], [200, 100, 0], [0, 0, 128]]


def test_bad_layers_are_named(stage):
    with pytest.raises(RampfireError, match=r"layer 0 has shape \(2, 2\)"):
        TileMap([[0]], ["floor"], layers=[TileLayer(np.zeros((2, 2), int), ["floor"])])
    layer = TileLayer([[0]], ["flor"])
    esper.create_entity(TileMap([[0]], ["floor"], layers=[layer]))
    for _ in range(2):
        with pytest.raises(RampfireError, match="floor"):
            stage.update(0)
    layer.palette = ["wall"]
    stage.update(0)
    assert len(stage.effects.plan.tiles) == 2 and differs(shot(stage), blank()).sum() == 256


def test_a_layer_that_is_listed_twice_leaves_nothing_behind(stage):
    esper.create_entity(level := TileMap([[0]], ["floor"], layers=[ImageLayer("orc")] * 2))
    stage.update(0)
    level.layers = ()
    stage.update(0)
    assert stage.scene.plan.tiles.live.sum() == 1


def test_the_limits_of_layers_and_tiles(make_stage):
    make_stage(tile_size=(1, 4096))
    layer = ImageLayer("orc", offset=(65536, -65536))
    TileMap([[0]], [Tile("floor", variants=(1,) * 64, offset=(65536, -65536))], layers=[layer] * 256)
    for complaint, make in {
        "up to 256": lambda: TileMap([[0]], ["floor"], layers=[layer] * 257),
        "tile_size": lambda: make_stage(tile_size=(1, 4097)),
        "up to 64": lambda: Tile("floor", variants=(1,) * 65),
        "Tile.offset": lambda: Tile("floor", offset=(65537, 0)),
        "offset": lambda: ImageLayer("orc", offset=(0, -65537)),
    }.items():
        with pytest.raises(RampfireError, match=complaint):
            make()
