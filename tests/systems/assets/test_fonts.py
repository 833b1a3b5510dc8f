"""Fonts as images: sheets, held to tcod's own reading of them, and TrueType files."""

import numpy as np
import pytest
from glyph_files import KIT_FONTS, LAYOUTS, MONO, SANS, SHEET_KINDS, tileset_of, write_font
from PIL import Image, ImageDraw, ImageFont
from support import KIT, needs_kit

from rampfire.components import Clip, Clips, Font, RampfireError
from rampfire.systems.assets import Images, cell_size
from rampfire.systems.assets.picture import Box
from rampfire.systems.figures.measure import resting_poses


def assert_as_in_tcod(font):
    tileset, glyphs = tileset_of(font), Images().frames(font).pixels
    assert cell_size(font) == (tileset.tile_width, tileset.tile_height)
    # tcod keeps the first cell for what a font lacks, and gives no pixels for it.
    for code in {*LAYOUTS["cp437"][2], *LAYOUTS["tcod"][2], 0x416, 0x1F525} - {LAYOUTS[font.layout][2][0]}:
        ours, theirs = glyphs[code], tileset.get_tile(code)
        # What the sheet lacks is clear, which tcod 19 stores as white and later versions as black.
        assert np.array_equal(ours, theirs) or not (ours[..., 3].any() or theirs[..., 3].any()), code
    assert glyphs[ord("@")][..., 3].any() and not glyphs[LAYOUTS[font.layout][2][0]][..., 3].any()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", SHEET_KINDS)
def test_a_sheet_has_the_pixels_that_tcod_reads(tmp_path, kind, layout):
    assert_as_in_tcod(write_font(tmp_path, kind, layout))


@needs_kit
@pytest.mark.parametrize(("path", "layout"), KIT_FONTS)
def test_real_sheets_have_the_pixels_that_tcod_reads(path, layout):
    assert_as_in_tcod(Font(KIT / path, layout=layout))


@pytest.fixture(params=["sheet", "truetype"])
def font(request, tmp_path):
    return write_font(tmp_path, cell=(24, 32)) if request.param == "sheet" else Font(MONO, size=32)


def test_a_frame_is_a_character_or_its_code_point(font):
    images = Images()
    assert images.get(font, "@") is images.get(font, 64) is images.get(font) is not images.get(font, "A")
    assert images.get(font, "n\u0303") is images.get(font, "ñ")
    spinner = images.get(Clips(idle=Clip(font, ["|", "/", "-"])))
    assert np.array_equal(spinner.frames[1], images.get(font, "/").frames[0])
    with pytest.raises(RampfireError, match="one character or its code point, not 'orc'"):
        images.get(font, "orc")


@pytest.mark.parametrize("code", [0, 10, 0x4E2D, 0xD800, 0x10FFFF, 2**31 - 1, -1])
def test_what_a_font_lacks_is_clear(font, code):
    picture = Images().get(font, code)
    assert (picture.width, picture.height) == cell_size(font) and not picture.frames[..., 3].any()


def test_a_glyphs_neighbors_are_not_poses_of_it(font):
    assert len(resting_poses(Images().frames(font), ord("n"))) == 1


def test_truetype_draws_only_the_glyphs_that_are_asked_for(monkeypatch):
    frames, drawn, draw = Images().frames(Font(MONO)), [], ImageDraw.ImageDraw.text
    monkeypatch.setattr(
        ImageDraw.ImageDraw, "text", lambda *args, **named: drawn.append(args[2]) or draw(*args, **named)
    )
    assert frames.nbytes == MONO.stat().st_size and frames.picture(frames.resolve("Ж")).frames.any()
    assert drawn == ["Ж"]


def test_truetype_glyphs_are_white_and_stand_where_pillow_sets_them():
    face, font = ImageFont.truetype(MONO, 20, layout_engine=ImageFont.Layout.BASIC), Font(MONO, size=20)
    assert cell_size(font) == (face.getlength("M"), sum(face.getmetrics()))
    for character in "g.T'я":
        ImageDraw.Draw(expected := Image.new("L", cell_size(font))).text((0, 0), character, 255, face)
        glyph = Images().get(font, character).frames[0]
        assert np.array_equal(glyph[..., 3], expected) and (glyph[..., :3] == 255).all()


def test_a_proportional_font_is_centered_and_squeezed_into_its_cells():
    narrow, wide = (Images().get(Font(SANS, size=40), it).frames[0, ..., 3] for it in "lW")
    box = Box.around(narrow)
    assert abs(box.left + box.width / 2 - narrow.shape[1] / 2) <= 1
    assert wide.shape == narrow.shape and wide[:, :17].sum() / wide[:, -17:].sum() == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize("size", [9, 13, 16, 21, 50])
def test_lines_and_blocks_meet_their_neighbors(size):
    glyphs = Images().frames(Font(MONO, size=size)).pixels
    across, down, cross, block = (glyphs[ord(it)][..., 3].astype(int) for it in "─│┼█")
    assert (block == 255).all() and across[:, 0].sum() > 100 < down[0].sum()
    assert (across == cross[:, :1]).all() and (down == cross[:1]).all()


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("gone.ttf", None, "gone.ttf: cannot read it"),
        ("gone.png", None, "no such image file"),
        ("empty.otf", b"", "empty.otf: cannot read it as a TrueType or OpenType font"),
        ("cut.TTF", MONO.read_bytes()[:300], "cannot read it as a TrueType"),
        ("text.png", b"hello", "not an image"),
        ("tiny.png", (8, 8), "8x8, so it is no sheet of 16 by 16"),
        ("ruled.png", (145, 145), "with nothing between them"),
        ("other.png", (320, 80), "layout='tcod' takes 32 and 8"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_file_is_named(tmp_path, name, content, complaint):
    if isinstance(content, bytes):
        (tmp_path / name).write_bytes(content)
    elif content:
        Image.new("L", content).save(tmp_path / name)
    with pytest.raises(RampfireError, match=complaint):
        cell_size(Font(tmp_path / name))
