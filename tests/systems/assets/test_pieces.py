"""Which piece of an autotile each mask of neighbors gets."""

import numpy as np
import pytest
from glyph_files import WANG_SETS, write_numbered, write_tileset
from support import KIT, needs_kit

from rampfire.components import Autotile, RampfireError, Sheet
from rampfire.systems.assets import Images
from rampfire.systems.assets.autotiles import pieces_of
from rampfire.systems.assets.wang import read_wang_masks

N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))


def pieces(image, *layout, **options):
    return pieces_of(Autotile(image, *layout, **options), Images())


def joined(mask):
    """A mask's bits, with a corner only between two sides."""
    bits = [bool(mask >> bit & 1) for bit in range(8)]
    return [it and (bit % 2 == 0 or (bits[bit - 1] and bits[(bit + 1) % 8])) for bit, it in enumerate(bits)]


@pytest.mark.parametrize(("columns", "rows", "whole"), [(7, 7, 32), (11, 5, 12), (16, 3, 46)])
def test_a_blob_sheet_is_known_by_its_shape_and_has_47_pieces(tmp_path, columns, rows, whole):
    (images := Images()).add("cliff", write_numbered(tmp_path, columns, rows, spacing=2))
    is_corner, frames = pieces_of(Autotile("cliff"), images)
    assert not is_corner and frames[255] == whole and len(frames) == 256
    assert len(set(frames)) == len({(frame, *joined(mask)) for mask, frame in enumerate(frames)}) == 47


@needs_kit
@pytest.mark.parametrize(
    ("path", "side", "is_inside"),
    [
        ("wangblob/wangblob.png", 32, lambda color: color[0] > color[2]),
        ("godot_blob/demo-output.png", 16, lambda color: color[1] > color[0]),
        ("flixel/full_tiles.png", 16, lambda color: 100 < color[0] < 150),
    ],
)
def test_real_blob_pieces_run_on_just_where_their_neighbors_are(path, side, is_inside):
    sheet, last, middle = Sheet(KIT / "autotiles" / path, side), side - 1, side // 2 - 1
    pixels = Images().frames(sheet).pixels
    # Flixel's bevels, light and dark, meet in a line of the inner color at two corners.
    aside = int("flixel" in path)
    spots = [(0, middle), (0, last - aside), (middle - 1, last), (last, last), (last, middle), (last - aside, 0)]
    for mask, frame in enumerate(pieces(sheet).frames):
        assert [is_inside(pixels[frame][it]) for it in [*spots, (middle - 1, 0), (0, 0)]] == joined(mask), mask


@needs_kit
def test_real_corner_pieces_cover_just_their_corners():
    sheet = Sheet(KIT / "autotiles/dual_grid/DemoGrassTiles.png", 16)
    pixels, (is_corner, frames) = Images().frames(sheet).pixels, pieces(sheet, "corner")
    assert is_corner and frames[0] is None
    assert [(pixels[it][::15, ::15, 3].ravel() > 0) @ (1, 2, 4, 8) for it in frames[1:]] == list(range(1, 16))


def test_an_edge_set_counts_its_four_sides(tmp_path):
    frames = pieces(write_numbered(tmp_path, 16, 1), "edge").frames
    assert [frames[it] for it in (0, N, E, S, W, N | NE | E, NE | SW, 255)] == [0, 1, 2, 4, 8, 3, 0, 15]


def test_an_order_is_in_its_layouts_masks_and_missing_ones_take_the_nearest(tmp_path):
    sheet = write_numbered(tmp_path, 5, 1)
    edges = pieces(sheet, "edge", order=[None, 5, 10, 15]).frames
    assert [edges[it] for it in (N | S, N, E | W, W | NW, 255)] == [1, 1, 2, 2, 3]
    blob = pieces(sheet, order=[255, 255 - NE, N | E | S]).frames
    assert [blob[it] for it in (255, N | E | S | W, 255 - W)] == [0, 1, 2]
    corners = pieces(sheet, "corner", order=[0, 3, 12, 15]).frames
    assert [corners[it] for it in (0, 1, 3, 8, 12, 15)] == [None, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("shape", "options", "complaint"),
    [
        ((12, 4), {}, "12x4 pieces.*'blob' takes 7x7 or 11x5 or 16x3.*pass order="),
        ((4, 4), {}, "'corner' takes 4x4"),
        ((1, 1), {}, r"one picture.*Sheet\(path, size\)"),
        ((2, 1), {"order": [0, 1, 4]}, "no frame 2"),
        ((2, 1), {"layout": "edge", "order": [16]}, "takes 0 to 15, not 16"),
        ((2, 1), {"order": [None]}, "names no piece"),
        ((7, 7), {"layout": "wang"}, "has no Wang set"),
        ((7, 7), {"layout": "wang", "order": [0]}, "give neither"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_what_to_pass(tmp_path, shape, options, complaint):
    with pytest.raises(RampfireError, match=complaint):
        pieces(write_numbered(tmp_path, *shape), **options)


def test_a_tileset_uses_its_wang_sets(tmp_path):
    path = write_tileset(tmp_path, ".tsx")
    is_corner, grass = pieces(path)
    assert is_corner and [grass[it] for it in (0, 15, 12, 2)] == [None, 1, 3, 4]
    assert pieces(path, "wang", wang_color="sand").frames[15] == 5
    is_corner, roads = pieces(path, wang_set="roads")
    assert not is_corner and [roads[it] for it in (N | S, N, E | W | NW)] == [6, 6, 7]
    assert [pieces(path, wang_set="pools").frames[it] for it in (255, N | NE | E, N | E, N)] == [8, 9, 10, 10]


@pytest.mark.parametrize("suffix", [".tsj", ".json"])
def test_json_has_the_same_wang_sets_as_xml(tmp_path, suffix):
    for name in WANG_SETS:
        ours, xml = (read_wang_masks(write_tileset(tmp_path, it), name, None) for it in (suffix, ".tsx"))
        assert list(ours.items()) == list(xml.items())


def test_a_wrong_wang_set_is_named(tmp_path):
    path = write_tileset(tmp_path, ".tsx")
    for options, complaint in [
        ({"wang_set": "road"}, "unknown Wang set 'road'; did you mean 'roads'"),
        ({"wang_color": "sandy"}, "did you mean 'sand'"),
        ({"wang_set": "roads", "wang_color": "snow"}, "none of its tiles"),
    ]:
        with pytest.raises(RampfireError, match=complaint):
            pieces(path, **options)
    path.write_text(path.read_text().replace("0,1,0,1,0,1,0,1", "0x10101010"))
    with pytest.raises(RampfireError, match=r"Tiled 1\.5 or later"):
        pieces(path)


def test_a_wang_set_with_xml_entities_is_refused(tmp_path):
    path = write_tileset(tmp_path, ".tsx")
    text = path.read_text()
    path.write_text('<!DOCTYPE tileset [<!ENTITY name "roads">]>' + text[text.index("<tileset") :])
    with pytest.raises(RampfireError, match="declares entities"):
        read_wang_masks(path, None, None)


@needs_kit
def test_a_real_wang_set_gives_shores_and_paths():
    path = KIT / "maps/world/world-tileset.tsx"
    water, road = pieces(path, wang_color="Water").frames, pieces(path).frames
    assert np.take(water, [255, E | SE | S, 255 - SE]).tolist() == [60, 2, 57]
    assert np.take(road, [N | S, N | NE | E, 255]).tolist() == [408, 463, 691]
