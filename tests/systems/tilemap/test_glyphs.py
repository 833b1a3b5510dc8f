"""Consoles as maps, held to tcod's own rendering of them; and glyphs as sprites."""

import esper
import numpy as np
import pytest
import tcod.console
import tcod.tileset
from glyph_files import KIT_FONTS, LAYOUTS, MONO, SHEET_KINDS, tileset_of, write_font
from support import BACKGROUND, KIT, differs, needs_kit, pasted

from rampfire.components import Burning, Font, Position, Sprite, TileMap
from rampfire.systems.assets import Images, cell_size
from rampfire.tools.testing import assert_same, frame

COLUMNS, ROWS = 80, 50
CHARACTERS = [*LAYOUTS["cp437"][2][1:], *LAYOUTS["tcod"][2][:89], 0x416, 0x1F525]
GRAPHIC_DT = np.dtype([("ch", np.int32), ("fg", "3B"), ("bg", "3B")])
TILE_DT = np.dtype([("walkable", bool), ("dark", GRAPHIC_DT), ("light", GRAPHIC_DT)])
# tcod blends in whole numbers and rounds down twice, where GL rounds once to the nearest.
ROUNDING = 2


def scribble(cells, seed=0):
    """Any character in any two colors, in every cell."""
    random = np.random.default_rng(seed)
    cells["ch"] = random.choice(CHARACTERS, cells.shape)
    cells["fg"], cells["bg"] = random.integers(0, 256, (2, *cells["fg"].shape))
    return cells


@pytest.fixture
def font(tmp_path):
    return write_font(tmp_path)


@pytest.fixture
def show(make_stage):
    """Puts cells on a stage. It returns a function that updates that, and gives its picture from the top down."""

    def show(cells, font, **options):
        width, height = cell_size(font)
        stage = make_stage((width, height))
        esper.create_entity(TileMap.from_console(cells, font, **options))

        def picture(seconds=0):
            stage.update(seconds)
            return frame(stage, (cells.shape[1] * width, len(cells) * height), background=BACKGROUND)

        picture.stage = stage
        return picture

    return show


def assert_draws_as_tcod(show, font):
    console = tcod.console.Console(COLUMNS, ROWS)
    assert_same(show(scribble(console.rgb), font)(), tileset_of(font).render(console), ROUNDING)


@pytest.mark.parametrize("kind", SHEET_KINDS)
def test_4000_pairs_of_colors_are_drawn_as_tcod_draws_them(show, tmp_path, kind):
    assert_draws_as_tcod(show, write_font(tmp_path, kind, "tcod" if kind == "keyed" else "cp437"))


@needs_kit
@pytest.mark.parametrize(("path", "layout"), KIT_FONTS)
def test_real_fonts_are_drawn_as_tcod_draws_them(show, path, layout):
    assert_draws_as_tcod(show, Font(KIT / path, layout=layout))


@pytest.mark.filterwarnings("ignore:Assign to a tile")  # in a way that tcod 19 lacks
def test_truetype_glyphs_are_drawn_as_tcod_would_draw_them(show):
    font, console = Font(MONO, size=11), tcod.console.Console(30, 20)
    tileset, glyphs = tcod.tileset.Tileset(*cell_size(font)), Images().frames(font).pixels
    for code in (0, *CHARACTERS):
        tileset.set_tile(code, glyphs[code])
    assert_same(show(scribble(console.rgb), font)(), tileset.render(console), ROUNDING)


def test_the_map_follows_every_write_to_its_console(show, font):
    console, tileset = tcod.console.Console(20, 12), tileset_of(font)
    picture = show(console.rgb, font)
    for write in (
        lambda: None,
        lambda: console.print(3, 2, "new glyphs ░▒▓", fg=(255, 200, 0)),
        lambda: console.rgb["fg"][2, 3].fill(90),
        lambda: console.rgb["bg"][11, 19].fill(90),
        lambda: scribble(console.rgb),
        console.clear,
    ):
        write()
        assert_same(picture(), tileset.render(console), ROUNDING)


def test_a_console_indexed_x_y_is_passed_transposed(show, font):
    console = tcod.console.Console(20, 12, order="F")
    picture = show(scribble(console.rgb).T, font)
    for x in (0, 17):
        console.rgb[x, 3] = ord("@"), (255, 255, 0), (0, 0, 90)
        assert_same(picture(), tileset_of(font).render(console), ROUNDING)


def test_a_console_with_alpha_lets_through_what_is_under_it(show, font):
    console = tcod.console.Console(20, 12)
    picture, tileset = show(scribble(console.rgba), font)(), tileset_of(font)
    # Worked out here, as tcod's `render` divides by zero or overflows on cells that are partly clear.
    glyphs = (
        np.array([[tileset.get_tile(it) for it in row] for row in console.ch]).swapaxes(1, 2).reshape(picture.shape)
    )
    fg, bg = (console.rgba[name].repeat(8, 0).repeat(6, 1).astype(int) for name in ("fg", "bg"))
    under = pasted(np.full_like(picture, BACKGROUND), bg, 0, 0)
    assert_same(picture, pasted(under, glyphs * fg / 255, 0, 0), ROUNDING)


def test_the_tutorials_own_arrays_need_no_console(show, font):
    tiles, console = np.zeros((20, 12), TILE_DT, order="F"), tcod.console.Console(20, 12, order="F")
    picture = show(tiles["light"].T, font)
    for seed in range(2):
        console.rgb[:] = scribble(tiles["light"], seed)
        assert_same(picture(), tileset_of(font).render(console), ROUNDING)


def test_out_of_sight_a_console_shows_what_was_last_seen(show, font):
    console, visible, explored = tcod.console.Console(20, 12), np.ones((12, 20), bool), np.ones((12, 20), bool)
    visible[:, 14:] = explored[:, 14:] = False
    picture = show(scribble(console.rgb), font, visible=visible, explored=explored)
    lit = picture()
    visible[:6] = False
    remembered = picture(1)
    assert remembered[:40, :78, :3].sum() < 0.7 * lit[:40, :78, :3].sum() and (lit[:, 84:] == BACKGROUND).all()
    scribble(console.rgb[:6], 1), scribble(console.rgb[:, 14:], 2)
    assert_same(picture(1), remembered)
    visible[:6, :14] = True
    assert_same(picture(1)[:, :78], tileset_of(font).render(console)[:, :78], ROUNDING)


def test_a_glyph_as_a_sprite_is_just_as_it_is_in_a_cell(show, font):
    console = tcod.console.Console(8, 6)
    console.clear(ch=0)
    picture = show(console.rgb, font)
    esper.create_entity(Position(5, 1), Sprite(font, frame="@", color="yellow"))
    drawn = picture()
    console.print(5, 1, "@", fg=(255, 255, 0))
    assert_same(drawn, tileset_of(font).render(console), ROUNDING)


def test_a_glyph_burns_lights_the_console_and_shatters(show):
    console, font = tcod.console.Console(12, 8), Font(MONO, size=32)
    console.rgb["bg"] = 120
    picture = show(console.rgb, font, ambient="#404060")
    dark = picture()
    orc = esper.create_entity(Position(5, 4), Sprite(font, frame="o", color="green"))
    plain = picture()
    esper.add_component(orc, Burning())
    red, green, blue, _ = (burning := picture(1)).T
    assert ((red > 240) & (green > 100) & (blue < 80)).sum() > 20
    assert (burning - dark)[4 * 37 + 18, 3 * 19 + 9, 0] > 20
    esper.remove_component(orc, Burning)
    picture(1)
    picture.stage.shatter(orc)
    assert_same(picture(), plain, ROUNDING)
    assert (differs(picture(0.3), dark) & ~differs(plain, dark)).sum() > 20
    assert_same(picture(1), dark)
