"""Ramps from stops, palette files and atlases, and those that move."""

import json

import esper
import numpy as np
import pytest
from PIL import Image
from samples import GRADIENT, PALETTES
from support import KIT, ROOT, Wearing, as_image, needs_kit, noise, random_ramp, read, shot

from rampfire.components import Position, Ramp, RampBlend, RampCycle, RampfireError, Sprite, Tile, TileMap, looks
from rampfire.systems.assets.image_files import encode_png
from rampfire.systems.ramps import Ramps, read_atlas, read_ramps, save_atlas
from rampfire.tools.testing import assert_same

COLORS = [[255, 0, 0, 255], [0, 128, 0, 255], [10, 20, 250, 255], [1, 2, 3, 255]]


def only(path, **options):
    (ramp,) = read_ramps(path, **options).values()
    return ramp.table.astype(int)


def written(path, text):
    path.write_bytes(text.encode())
    return path


def test_oklab_blends_by_lightness():
    # Halfway in Oklab lightness is 0.125 in linear light, which is 99 in sRGB.
    assert Ramp.from_stops({0: "black", 0.8: "white"}, space="oklab").table[102].tolist() == [99, 99, 99, 255]
    table = Ramp.from_stops(["red", "blue", (9, 200, 77, 0)], space="oklab").table
    assert table[[0, 128, 255]].tolist() == [[255, 0, 0, 255], [0, 0, 255, 255], [9, 200, 77, 0]]
    # As CSS's color-mix(in oklab, red, blue) gives.
    assert np.abs(table[64, :3] - np.array([140, 83, 162])).max() <= 1


def test_bands_are_equal_or_start_at_their_stops():
    assert np.array_equal(Ramp.from_stops(COLORS, banded=True).table, np.repeat(COLORS, 64, axis=0))
    assert Ramp.from_stops({0.2: "red", 1: "blue"}, banded=True).table[:, 0].tolist() == [255] * 255 + [0]


@pytest.mark.parametrize("count", [1, 3, 16, 129, 200, 255])
@pytest.mark.parametrize("banded", [False, True])
def test_no_stop_is_lost(count, banded):
    table = Ramp.from_stops([(number, 255 * (number % 2), 0) for number in range(count)], banded=banded).table
    assert {(number, 255 * (number % 2)) for number in range(count)} <= set(map(tuple, table[:, :2].tolist()))


@pytest.mark.parametrize("name", PALETTES)
@pytest.mark.parametrize(
    "as_saved",
    [
        lambda text: text.encode(),
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: ("\n" + text.replace("\n", "  \r\r")).upper().encode("latin-1"),
        lambda text: text.rstrip().lower().encode(),
    ],
)
def test_palettes_as_people_save_them(tmp_path, name, as_saved):
    (path := tmp_path / f"pâle {name.upper()}").write_bytes(as_saved(PALETTES[name]))
    assert np.array_equal(only(path), np.repeat(COLORS, 64, axis=0))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.gpl", "GIMP Palette\nChannels: RGBA\n#\n1 2 3 128 Half\n"),
        ("a.pal", "JASC-PAL\n0100\n1\n1 2 3 128\n"),
        ("a.txt", "80010203\n"),
        ("a.hex", "#01020380\n"),
    ],
)
def test_palettes_carry_alpha(tmp_path, name, text):
    assert (only(written(tmp_path / name, text)) == (1, 2, 3, 128)).all()


def test_a_palette_can_be_sorted_and_smoothed(tmp_path):
    table = only(written(tmp_path / "a.hex", "ffffff\n000000\n"), sort=True, smooth=True)
    assert table[:, 0].tolist() == list(range(256))


@pytest.mark.parametrize(
    ("curve", "middle", "at_a_fifth"),
    [
        (0, 0.5, 0.2),
        (0, 0.25, 0.4),
        (1, 0.25, 0.2**0.5),
        (2, 0.5, 0.0955),
        (3, 0.5, 0.6),
        (4, 0.5, 1 - 0.96**0.5),
        (5, 0.5, 0),
        (5, 0.1, 1),
    ],
)
def test_gradient_curves(tmp_path, curve, middle, at_a_fifth):
    text = GRADIENT.format(middle=middle, start="0 0 0 1", end="1 1 1 0", curve=curve, coloring=0)
    table = only(written(tmp_path / "a.ggr", text))
    assert table[[0, 255]].tolist() == [[0, 0, 0, 255], [255, 255, 255, 0]]
    assert np.abs(table[51] - np.array([at_a_fifth] * 3 + [1 - at_a_fifth]) * 255).max() <= 0.51


@pytest.mark.parametrize(("coloring", "at_a_third"), [(1, [0, 255, 0, 255]), (2, [0, 0, 255, 255])])
def test_gradients_go_round_the_hues(tmp_path, coloring, at_a_third):
    text = GRADIENT.format(middle=0.5, start="1 0 0 1", end="1 0 0 1", curve=0, coloring=coloring)
    assert only(written(tmp_path / "a.ggr", text))[85].tolist() == at_a_third


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.gpl", "GIMP Palette\n#\n1 2 3\n\n1 2 300\n", "line 5: expected 3 numbers from 0 to 255, not '1 2 300'"),
        ("a.gpl", "GIMP Palette\n1 2\n", "line 2"),
        ("a.gpl", "1 2 3\n", "line 1: expected 'GIMP Palette'"),
        ("a.gpl", "GIMP Palette\nName: none\n", "holds no colors"),
        ("a.pal", "JASC-PAL\n0100\n3\n1 2 3\n", "line 3: expected 1, the count"),
        ("a.pal", "JASC-PAL\n0100\n1\n1 -2 3\n", "line 4"),
        ("a.txt", "FF000000\nFF00GG00\n", "line 2: expected a color as AARRGGBB"),
        ("a.hex", "", "holds no colors"),
        ("a.ggr", "GIMP Gradient\n2\n0 .5 1 0 0 0 1 1 1 1 1 0 0\n", "line 2: expected 1, the count"),
        ("a.ggr", "GIMP Gradient\n1\n0 0,5 1 0 0 0 1 1 1 1 1 0 0\n", "line 3: expected numbers, with a point"),
        ("a.ggr", "GIMP Gradient\n1\n0 .5 1 0 0 0 1 1 1 1 1 9 0\n", "line 3: expected a blend"),
        ("a.ggr", "GIMP Gradient\n1\n0 .2 .5 0 0 0 1 1 1 1 1 0 0\n", "line 3: expected the last segment to end at 1"),
        ("a.act", "", "ends in .ggr"),
    ],
)
def test_a_malformed_palette_names_its_line(tmp_path, name, text, message):
    with pytest.raises(RampfireError, match=f"{name}.*{message}"):
        read_ramps(written(tmp_path / name, text))


@pytest.mark.parametrize("enlarged", [1, 8, 64, 100])
@pytest.mark.parametrize("upright", [False, True])
def test_a_strip_is_one_ramp_however_it_is_drawn(tmp_path, enlarged, upright):
    strip = np.array([COLORS], np.uint8).repeat(enlarged, 0).repeat(enlarged, 1)
    Image.fromarray(strip.swapaxes(0, 1) if upright else strip).save(tmp_path / "a.png")
    assert np.array_equal(only(tmp_path / "a.png"), np.repeat(COLORS, 64, axis=0))


def test_an_atlas_is_a_plain_png_that_keeps_its_names(tmp_path):
    ramps = {"火 fire": Ramp.from_stops([(9, 8, 7, 0), "red"]), "a#b": random_ramp(1), "7": random_ramp(1)}
    save_atlas(path := tmp_path / "ramps.png", ramps)
    assert list(read_atlas(path).items()) == list(ramps.items())
    assert np.array_equal(Image.open(path), [ramp.table for ramp in ramps.values()])

    library = Ramps()
    assert library.get(f"{path}#a#b") == library.get(f"{path}#1") == random_ramp(1)
    assert library.load(path) == list(ramps) and library.get("火 fire") == ramps["火 fire"]
    with pytest.raises(RampfireError, match="holds 3 ramps; choose one"):
        library.get(path)

    Image.fromarray(np.array(Image.open(path))).save(stripped := tmp_path / "edited.png")
    assert read_ramps(stripped) == dict(zip(["edited-0", "edited-1", "edited-2"], ramps.values(), strict=True))


def test_version_1_of_the_atlas_opens():
    assert read_atlas(ROOT / "tests" / "formats" / "atlas-1.png") == {
        "grays": Ramp.from_table(np.arange(256).repeat(3).reshape(256, 3)),
        "héat": Ramp.from_table([(level, 255 - level, 7, level) for level in range(256)]),
    }


@pytest.mark.parametrize(
    ("note", "width", "message"),
    [
        ({"version": 2}, 256, "version 2, but this rampfire reads up to 1"),
        ({"version": 1, "names": ["a", "b"]}, 256, "names 2 ramps but has 1 rows"),
        ({"version": 1, "names": ["a"]}, 128, "256 pixels wide"),
        ({"version": 1, "names": 3}, 256, "not a ramp atlas: .*names"),
    ],
)
def test_a_bad_atlas_is_named(tmp_path, note, width, message):
    (tmp_path / "a.png").write_bytes(
        encode_png(np.zeros((1, width, 4), np.uint8), {"rampfire.ramps": json.dumps(note)})
    )
    with pytest.raises(RampfireError, match=message):
        read_ramps(tmp_path / "a.png")


def test_import_gathers_files_top_first_and_render_takes_them(window, rampfire, tmp_path):
    written(tmp_path / "a.hex", PALETTES["lospec.hex"])
    written(tmp_path / "a.txt", "FF00FFFF\n")
    written(tmp_path / "big.hex", "123456\n" * 300)
    assert "300 colors" in rampfire("ramp import a.hex a.txt big.hex -o ramps.png")
    assert list(read_atlas("ramps.png")) == ["a", "a-2", "big"]
    as_image(np.full((1, 1, 3), 70)).save("gray.png")
    for ramp, color in (("a.hex", COLORS[1]), ("ramps.png#a-2", [0, 255, 255, 255])):
        rampfire(f"render gray.png --ramp {ramp} --pad 0 -o out.png")
        assert read("out.png").ravel().tolist() == color


@needs_kit
def test_artists_palettes():
    folder = KIT / "palettes"
    tables = {path.name: only(path) for path in folder.glob("*/*.*") if path.suffix != ".md"}
    assert np.array_equal(tables["pico-8.hex"], tables["pico-8.txt"])
    assert np.array_equal(tables["pico-8.hex"], tables["pico-8-1x.png"])
    assert np.array_equal(tables["zxnext-palette-256.pal"], tables["zxnext-palette-256.gpl"])
    assert np.array_equal(tables["zxnext-palette-256.pal"], tables["zxnext-palette-256.txt"])
    assert tables["Greys16.gpl"][:, 0].tolist() == [level // 16 * 17 for level in range(256)]


@needs_kit
def test_artists_gradients_agree_with_pillows_reader():
    from PIL.GimpGradientFile import GimpGradientFile

    paths = [path for path in (KIT / "palettes").glob("*/*.ggr") if "spectrum" not in path.name]  # it has no HSV
    assert paths
    for path in paths:
        with path.open("rb") as file:
            expected = np.frombuffer(GimpGradientFile(file).getpalette()[0], np.uint8).reshape(256, 4)
        assert_same(only(path), expected, within=1)


@pytest.fixture
def grays(make_stage):
    stage = make_stage(tile_size=256)
    stage.images.add("grays", as_image(np.arange(256).repeat(3).reshape(1, 256, 3)))
    return stage


@pytest.mark.parametrize("wearer", ["sprite", "tile", "overlay", "recolor"])
def test_a_palette_cycles_on_whatever_wears_it(grays, wearer):
    ramp = random_ramp(0)
    cycle, place = RampCycle(ramp, hz=-0.5, first=16, last=115), Position(0, 0.5 / 256 - 0.5)
    esper.create_entity(
        *{
            "sprite": (place, Sprite("grays", ramp=cycle)),
            "tile": (TileMap([[0]], [Tile("grays", ramp=cycle)]),),
            "overlay": (place, Sprite("grays"), Wearing((looks.Overlay("grays", ramp=cycle),))),
            "recolor": (place, Sprite("grays"), Wearing((looks.Recolor(cycle),))),
        }[wearer]
    )
    for steps in (15, 30, 45):
        grays.update(0.3)
        expected = ramp.table.copy()
        expected[16:116] = np.roll(expected[16:116], -steps, axis=0)
        assert_same(shot(grays, (256, 1))[0], expected)


def test_two_ramps_blend_and_swing(grays):
    one, other = random_ramp(1), random_ramp(2)
    sprite = Sprite("grays", ramp=RampBlend(one, RampCycle(other, hz=0.25), amount=0.25))
    esper.create_entity(Position(0, 0.5 / 256 - 0.5), sprite)
    grays.update(1)
    assert_same(shot(grays, (256, 1))[0], 0.75 * one.table + 0.25 * np.roll(other.table, 64, axis=0), within=0.51)
    sprite.ramp = RampBlend(one, other, amount=1, hz=1)
    for expected in (other, one):
        grays.update(0.5)
        assert_same(shot(grays, (256, 1))[0], expected.table)


def test_a_ramps_alpha_fades_the_sprite(grays):
    esper.create_entity(Position(0, 0.5 / 256 - 0.5), Sprite("grays", ramp=Ramp.from_stops([(0, 0, 0, 0), "black"])))
    grays.update(0)
    assert shot(grays, (256, 1), background="white")[0, :, 0].tolist() == list(range(255, -1, -1))


def test_a_sprite_is_not_taken_for_a_palette(tmp_path):
    as_image(noise()).save(tmp_path / "orc.png")
    with pytest.raises(RampfireError, match="neither a strip"):
        read_ramps(tmp_path / "orc.png")


def test_naming_a_file_again_reads_it_again(tmp_path):
    library = Ramps()
    for color in ("ff0000", "0000ff"):
        library.add("mine", written(tmp_path / "a.hex", color))
        assert library.get("mine") == Ramp.from_stops([f"#{color}"])
