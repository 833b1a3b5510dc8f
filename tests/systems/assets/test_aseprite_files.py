"""Aseprite's own files: color modes, layers, cels, tags, and what is refused."""

import struct
import time
import tracemalloc
import zlib

import numpy as np
import pytest
from ase_writer import (
    BLUE,
    CLEAR,
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    GREEN,
    RED,
    any_cel,
    ase,
    cel,
    chunk,
    layer,
    link,
    old_palette,
    palette,
    tags,
    tilemap,
    tileset,
)
from PIL import Image
from samples import MILLISECONDS, aseprite
from support import KIT, needs_kit

from rampfire.components import RampfireError, Sheet
from rampfire.systems.assets import Images
from rampfire.systems.assets.sheets import read_frames


@pytest.fixture
def load(tmp_path):
    def load(data):
        (path := tmp_path / "héros.ASEPRITE").write_bytes(data)
        return read_frames(path)

    return load


@pytest.fixture
def drawn(load):
    """The top row of each frame of a file, as colors."""
    return lambda *frames, **header: [
        [*map(tuple, it[0].tolist())] for it in load(ase(*frames, **header)).pixels.values()
    ]


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize(
    ("bits", "row", "expected"),
    [
        (32, [(1, 2, 3, 4), RED], [(1, 2, 3, 4), RED]),
        (16, [(7, 9), (200, 255)], [(7, 7, 7, 9), (200, 200, 200, 255)]),
        (8, [1, 2], [GREEN, (5, 6, 7, 8)]),
    ],
)
def test_the_three_color_modes(drawn, raw, bits, row, expected):
    colors = palette([RED, GREEN, (5, 6, 7, 8)], name="a color")
    assert drawn([colors, layer(), cel(0, [row], raw)], size=(2, 1), bits=bits) == [expected]


@pytest.mark.parametrize(("flags", "expected"), [(1, [RED, CLEAR, CLEAR]), (9, [RED, GREEN, CLEAR])])
def test_the_transparent_index_is_a_color_on_the_background_alone(drawn, flags, expected):
    chunks = [palette([RED, GREEN]), layer(flags=flags), cel(0, [[0, 1, 200]])]
    assert drawn(chunks, size=(3, 1), bits=8, clear_index=1) == [expected]


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([old_palette((1, [RED]), (1, [BLUE]))], [RED, BLUE]),
        ([old_palette((0, [GREEN] * 256))], [GREEN, GREEN]),
        ([old_palette((1, [(63, 0, 32)] * 3), kind=0x11)], [(255, 0, 130, 255)] * 2),
        ([palette([(9, 9, 9, 9)] * 4), old_palette((0, [RED] * 4))], [(9, 9, 9, 9)] * 2),
        ([palette([BLUE] * 300)], [BLUE, BLUE]),
    ],
)
def test_old_and_new_palettes(drawn, chunks, expected):
    assert drawn([*chunks, layer(), cel(0, [[1, 3]])], size=(2, 1), bits=8) == [expected]


def test_a_palette_changes_from_its_frame_on_even_for_linked_cels(drawn):
    first = [palette([CLEAR, RED, GREEN]), layer(), cel(0, [[1, 2]])]
    frames = drawn(first, [link(0, 0), palette([BLUE], first=2)], [link(0, 1)], size=(2, 1), bits=8)
    assert frames == [[RED, GREEN], [RED, BLUE], [RED, BLUE]]


def test_a_linked_cel_has_its_own_place_and_a_frame_may_be_empty(drawn):
    frames = drawn([layer(), cel(0, [[RED]])], [], [link(0, 0, x=1, opacity=9)], [link(0, 1)], size=(2, 1))
    assert frames == [[RED, CLEAR], [CLEAR, CLEAR], [CLEAR, (255, 0, 0, 9)], [CLEAR, CLEAR]]


@pytest.mark.parametrize(("x", "y"), [(-2, -1), (3, 2), (-1, 1), (-4, 0), (0, 3), (-30000, 30000)])
def test_a_cel_is_cropped_to_the_canvas(load, x, y):
    pixels = np.random.default_rng(0).integers(1, 256, (3, 4, 4), np.uint8)
    (expected := Image.new("RGBA", (5, 3))).paste(Image.fromarray(pixels), (x, y))
    assert np.array_equal(load(ase([layer(), cel(0, pixels, x=x, y=y)], size=(5, 3))).pixels[0], expected)


@pytest.mark.parametrize(
    ("z_indexes", "top"),
    [((0, 0, 0), BLUE), ((1, 0, 0), BLUE), ((2, 0, 0), RED), ((0, 0, -1), GREEN), ((5, 4, 0), RED), ((0, 1, 0), GREEN)],
)
def test_a_z_index_moves_a_cel_past_that_many_layers(drawn, z_indexes, top):
    cels = [cel(it, [[color]], z=z_indexes[it]) for it, color in enumerate((RED, GREEN, BLUE))]
    assert drawn([layer(), layer(), layer(), *cels[::-1]]) == [[top]]


@pytest.mark.parametrize(("flags", "z", "top"), [(1, 2, BLUE), (1, 3, RED), (3, 1, RED)])
def test_a_z_index_counts_hidden_layers_and_a_composed_group_as_one(drawn, flags, z, top):
    layers = [layer(), layer(kind=1), layer(flags=0, level=1), layer(level=1)]
    assert drawn([*layers, cel(0, [[RED]], z=z), cel(3, [[BLUE]])], flags=flags) == [[top]]


@pytest.mark.parametrize(("flags", "alpha"), [(0, 200), (1, 100), (3, 25)])
def test_the_header_says_which_opacities_count(drawn, flags, alpha):
    chunks = [layer(kind=1, opacity=64), layer(level=1, opacity=128), cel(1, [[RED]], opacity=200)]
    assert drawn(chunks, flags=flags) == [[(255, 0, 0, alpha)]]


def test_a_composed_group_fades_as_one_image(drawn):
    layers = [layer(kind=1, opacity=51), layer(level=1), layer(kind=1, level=1), layer(level=2)]
    cels = [cel(1, [[RED, RED]], x=1), cel(3, [[BLUE]], x=2)]
    assert drawn([*layers, *cels], size=(3, 1), flags=3) == [[CLEAR, (255, 0, 0, 51), (0, 0, 255, 51)]]


def test_the_background_has_no_opacity_or_blend_mode(drawn):
    assert drawn([layer(flags=9, opacity=0, mode=1), cel(0, [[RED]])]) == [[RED]]


def test_blending_is_aseprites_to_the_last_bit(load):
    def scaled(a, b):
        return ((a * b + 128 >> 8) + a * b + 128) >> 8

    def normal(under, over):
        alpha = scaled(over[3], scaled(187, 124))
        total = alpha + under[3] - scaled(under[3], alpha)
        return [*(a + int((b - a) * alpha / total) for a, b in zip(under[:3], over[:3], strict=True)), total]

    # Taller than one band of the blender.
    under, over = np.random.default_rng(0).integers(1, 256, (2, 260, 256, 4))
    data = ase([layer(), layer(opacity=124), cel(0, under), cel(1, over, opacity=187)], size=(256, 260))
    expected = [*map(normal, under.reshape(-1, 4).tolist(), over.reshape(-1, 4).tolist())]
    assert load(data).pixels[0].reshape(-1, 4).tolist() == expected


@pytest.mark.parametrize("flags", [1, 3])
@pytest.mark.parametrize(
    "left_out",
    [
        [layer(flags=0, mode=1), cel(1, [[BLUE]])],
        [layer(flags=65, mode=1), cel(1, [[BLUE]])],
        [layer(kind=1, flags=0), layer(kind=1, level=1), layer(level=2, mode=1), cel(3, [[BLUE]])],
        [layer(mode=1)],
        [layer(mode=1), cel(1, [[CLEAR]])],
        [layer(mode=1, opacity=0), cel(1, [[BLUE]])],
        [layer(kind=2, flags=0), tilemap(1, [[1]])],
    ],
)
def test_hidden_reference_and_empty_layers_are_neither_drawn_nor_refused(drawn, flags, left_out):
    assert drawn([layer(), cel(0, [[RED]]), *left_out], flags=flags) == [[RED]]


def test_a_layer_after_a_hidden_group_shows(drawn):
    assert drawn([layer(kind=1, flags=0), layer(level=1), layer(), cel(2, [[RED]])]) == [[RED]]


@pytest.mark.parametrize("flags", [6, 7])
def test_a_tilemap_with_flipped_tiles(load, flags):
    tiles = tileset([[[9, 9], [9, 9]], [[1, 2], [3, 4]]], flags)
    grid = tilemap(0, [[1, 1 | FLIP_X, 0], [1 | FLIP_Y, 1 | FLIP_DIAGONAL | FLIP_X, 77]], x=-1)
    colors = palette([(it, 0, 0, 255) for it in range(10, 20)])
    pixels = load(ase([colors, tiles, layer(kind=2), grid], size=(4, 4), bits=8, clear_index=9)).pixels[0]
    assert pixels[..., 0].tolist() == [[12, 12, 11, 0], [14, 14, 13, 0], [14, 13, 11, 0], [12, 14, 12, 0]]


@pytest.mark.parametrize("repeat", [0, 1, 3])
@pytest.mark.parametrize(("number", "direction"), [*enumerate(["forward", "reverse", "pingpong", "pingpong_reverse"])])
def test_tags_play_as_in_the_json_export(load, folder, number, direction, repeat):
    (folder / "a.json").write_text(
        aseprite([{"name": "gó", "from": 1, "to": 3, "direction": direction, "repeat": repeat}])
    )
    own = load(ase([tags(("gó", 1, 3, number, repeat), ("gó", 0, 0, 0, 0))], [], [], [], milliseconds=MILLISECONDS))
    for choice in ("gó", "all", None):
        assert own.resolve(choice) == read_frames(folder / "a.json").resolve(choice)


def test_an_old_file_has_one_speed_and_a_tag_may_outlast_the_frames(load):
    frames = load(ase([tags(("long", 1, 5, 0, 0), ("gone", 2, 3, 0, 0))], [], milliseconds=[0, 70], speed=40))
    assert frames.resolve("all").seconds == (0.04, 0.07) and frames.resolve("long").frames == (1,)
    with pytest.raises(RampfireError, match="the tag 'gone' spans frames 2 to 3, but the last frame is 1"):
        frames.resolve("gone")


def test_a_grid_may_be_drawn_in_aseprite(tmp_path):
    (path := tmp_path / "tiles.Ase").write_bytes(ase([layer(), cel(0, [[RED, BLUE]])], size=(2, 1)))
    assert Images().get(Sheet(path, 1), 1).frames.tolist() == [[[list(BLUE)]]]


def stated(width, height, data=b""):
    """A compressed cel of any size, whatever it holds."""
    return any_cel(0, 2, struct.pack("<HH", width, height) + data)


def bomb():
    packer = zlib.compressobj()
    start = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    return start + (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)) * 2000


DOT = [[RED]]
REFUSED = {
    "'Shade' has the blend mode Multiply": lambda: ase([layer("Shade", mode=1), cel(0, DOT)]),
    "'Glow' has the blend mode Addition": lambda: ase(
        [layer("Glow", kind=1, mode=16), layer(level=1), cel(1, DOT)], flags=3
    ),
    "blend mode number 99": lambda: ase([layer(mode=99), cel(0, DOT)]),
    "'Map' has no tileset in this file": lambda: ase(
        [tileset([DOT], flags=5), layer("Map", kind=2), tilemap(0, [[1]])]
    ),
    "tile that is not square": lambda: ase([tileset([DOT * 2] * 2), layer(kind=2), tilemap(0, [[1 | FLIP_DIAGONAL]])]),
    "'Text' is of a kind": lambda: ase([layer("Text", kind=3), cel(0, DOT)]),
    "not an Aseprite file": lambda: b"",
    "Adobe swatch": lambda: b"ASEF\0\1\0\0",
    "cut short": lambda: ase([layer(), cel(0, DOT)])[:-1],
    "no frames": ase,
    "24 bits": lambda: ase([], bits=24),
    "no palette": lambda: ase([layer(), cel(0, [[1]])], bits=8),
    "cel on no layer": lambda: ase([cel(0, DOT)]),
    "group that is not there": lambda: ase([layer(), layer(level=1)]),
    "linked to frame 0": lambda: ase([layer(), link(0, 0)]),
    "cannot be decompressed": lambda: ase([layer(), stated(1, 1, b"junk")]),
    "size that it states": lambda: ase([layer(), stated(1, 1, bomb())]),
    "4096 pixels a side": lambda: ase([], size=(4097, 1)),
    "its frames may hold 67,108,864": lambda: ase(*[[]] * 5, size=(4096, 4096)),
    "one cel may hold": lambda: ase([layer(), stated(8193, 8192, bomb())]),
    "layers may hold 268,435,456": lambda: ase([layer(), stated(4096, 4096, bomb())], *[[link(0, 0)]] * 16),
    "layers may hold": lambda: ase([layer(), stated(1, 1, bytes(1 << 20))], *[[link(0, 0)]] * 1024),
    "262,144 cels": lambda: ase([chunk(0x2020, b"")] * 262_145),
    "nested 32 deep": lambda: ase([layer(kind=1, level=it) for it in range(34)]),
    "1,000,000 frames": lambda: ase([tags(("go", 0, 99, 0, 65535))]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_drawn_is_refused_by_name_with_little_time_and_memory(load, cause):
    data = REFUSED[cause]()
    tracemalloc.start()
    try:
        start = time.process_time()
        with pytest.raises(RampfireError, match=f"héros.ASEPRITE: .*{cause}"):
            load(data)
        assert time.process_time() - start < 2 and tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()


def test_a_file_that_is_missing_or_too_large_is_named(tmp_path):
    with pytest.raises(RampfireError, match=r"big\.ase: cannot read it"):
        read_frames(path := tmp_path / "big.ase")
    with path.open("wb") as file:
        file.truncate((128 << 20) + 1)
    with pytest.raises(RampfireError, match=r"big\.ase: .* at most 128 MB"):
        read_frames(path)


@needs_kit
def test_real_files_equal_aseprites_own_exports():
    references = sorted((KIT / "figures" / "aseprite" / "asefile").glob("*.png"))
    assert len(references) == 11
    for path in references:
        name, number = (path.stem[:-3], int(path.stem[-2:]) - 1) if path.stem[-1].isdigit() else (path.stem, 0)
        expected = np.array(Image.open(path).convert("RGBA"))
        expected[expected[..., 3] == 0] = 0
        assert np.array_equal(read_frames(path.with_name(f"{name}.aseprite")).pixels[number], expected), path.name


@needs_kit
def test_a_real_files_tags():
    clips = read_frames(KIT / "figures" / "aseprite" / "upstream" / "tags3.aseprite").clips
    assert {name: clip.frames for name, clip in clips.items()} == {
        "forward": (0, 1, 2, 3),
        "reverse": (7, 6, 5, 4),
        "pingpong": (8, 9, 10, 11, 10, 9),
    }
