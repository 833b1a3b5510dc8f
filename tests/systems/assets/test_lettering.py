"""Lines of text, in the built-in font and in any other."""

import unicodedata
from collections import defaultdict

import numpy as np
import pytest
from glyph_files import MONO, SANS
from PIL import Image

from rampfire.components import Font, RampfireError
from rampfire.systems.assets import Images, ink_of
from rampfire.systems.assets.lettering import picture_of


def span(first, last):
    return "".join(map(chr, range(first, last + 1)))


LATIN = span(0x21, 0x7E) + span(0xA1, 0xAC) + span(0xAE, 0x17F) + span(0x218, 0x21B) + "€…—\u2212\u2013"
QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e"
CYRILLIC = span(0x400, 0x45F) + "Ґґ"


def drawn(text, font=None):
    pixels = picture_of(text, font and Images().frames(font)).frames[0]
    return pixels.shape, pixels.tobytes()


@pytest.mark.parametrize(("alphabet", "twins"), [(LATIN + QUOTES, ["ÐĐ"]), (CYRILLIC + span(0x30, 0x39), [])])
def test_every_letter_of_an_alphabet_has_a_look_of_its_own(alphabet, twins):
    letters = defaultdict(str)
    for letter in alphabet + "中":
        letters[drawn(letter)] += letter
    assert [it for it in letters.values() if len(it) > 1] == twins


def test_an_accent_stands_clear_above_a_whole_letter():
    plain, accented = (picture_of(it).frames[0, ..., 0] > 128 for it in "EÉ")
    assert len(plain) == 11 and np.array_equal(accented[-11:], plain) and accented[:-11].any()


def test_ink_is_one_line_high_whatever_its_accents():
    box = ink_of("中")
    for letter in [*LATIN, *CYRILLIC, "ế", "\u0430\u0301"]:
        assert len(ink := ink_of(letter)) == 9 and not np.array_equal(ink, box), letter
    assert len({ink_of(it).tobytes() for it in "aàáâãäåāăąAÀÁÂÃÄÅĀĂĄ"}) == 20


@pytest.mark.parametrize("font", [None, Font(SANS)], ids=["built-in", "truetype"])
def test_composed_and_decomposed_text_look_the_same(font):
    apart = unicodedata.normalize("NFD", text := LATIN[94:] + CYRILLIC)
    assert apart != text and drawn(apart, font) == drawn(text, font)
    assert np.array_equal(ink_of(apart), ink_of(text))


@pytest.fixture
def sheet(tmp_path):
    """Cells of 8 pixels, with bars of 1, 5 and 3 columns for "i", "m" and "e"."""
    pixels = np.zeros((128, 128), np.uint8)
    for character, width in (("i", 1), ("m", 5), ("e", 3)):
        row, column = divmod(ord(character), 16)
        pixels[row * 8 + 2 :, column * 8 + 2 :][:4, :width] = 255
    Image.fromarray(pixels).save(tmp_path / "bars.png")
    return Font(tmp_path / "bars.png")


def test_a_sheets_glyphs_are_trimmed_and_a_pixel_apart(sheet):
    row = picture_of("im i", Images().frames(sheet)).frames[0, 4]
    assert "".join("#" if red > 128 else "o" if alpha else " " for red, _, _, alpha in row) == "o#o#####o  o#o"
    assert drawn("ě", sheet) == drawn("e", sheet) != drawn("中", sheet) != drawn(" ", sheet)


def test_truetype_text_is_proportional_white_and_outlined():
    narrow, wide = (picture_of(it, Images().frames(Font(SANS, size=24))) for it in ("iiii", "ЖЖЖЖ"))
    assert wide.width > 2.5 * narrow.width and wide.height == narrow.height
    gray, alpha = np.pad(wide.frames[0, ..., 0], 1), np.pad(wide.frames[0, ..., 3], 1)
    assert gray.max() == 255 and ((gray < 32) & (alpha == 255)).sum() > 100
    for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        assert (np.roll(alpha, step, (0, 1))[(gray > 200) & (alpha == 255)] == 255).all()


@pytest.mark.parametrize("text", ["", " ", "\u0301", "a\nb\0", "\ud800", "e" + "\u0301" * 50])
def test_odd_text_is_one_line(sheet, text):
    assert len(ink_of(text)) == 9
    assert picture_of(text).height == 11 and picture_of(text, Images().frames(sheet)).height == 10
    assert picture_of(text[:4], Images().frames(Font(MONO))).height < 38


def test_only_a_font_can_letter():
    with pytest.raises(RampfireError, match="orc is not a Font"):
        picture_of("3", Images().frames("orc"))
