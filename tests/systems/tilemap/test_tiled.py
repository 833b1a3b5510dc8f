"""Tiled's maps: what they are read into, how they are drawn, and what is refused."""

import csv
import json
import os
import pickle
import random
import re
import time
import tracemalloc
from pathlib import Path

import esper
import numpy as np
import pytest
from PIL import Image
from support import BACKGROUND, KIT, differs, needs_kit, noise, python, read
from tiled_writer import (
    DIAGONAL,
    JSON_TILESET,
    PACKERS,
    SHEET,
    TILESET,
    X,
    Y,
    chunks,
    layer,
    packed,
    properties,
    save,
    tile,
    tmj,
    tmx,
)

from rampfire.components import ImageLayer, Position, RampfireError
from rampfire.systems.assets import Images
from rampfire.systems.tilemap import load_map
from rampfire.tools.testing import assert_same, frame

GIDS = [[1, 2, 0], [8, X | 2, 1]]
FLAT = [gid for row in GIDS for gid in row]
EMPTY = [[0] * 3] * 2
ANIMATED = (
    '<tile id="1"><animation><frame tileid="4" duration="100"/><frame tileid="1" duration="300"/></animation></tile>'
)
both_ways = pytest.mark.parametrize("y_down", [False, True], ids=["y_up", "y_down"])


@pytest.fixture
def load(tmp_path):
    save(tmp_path / "sheet.png", SHEET)

    def run(text, name="a.tmx", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return load_map(tmp_path / name, **options)

    return run


def drawn(level, size=None, corner=(0, 0), seconds=0, objects=True):
    """The real stage's picture, from the top. `corner` is the pixel of it on which the arrays' top left lies."""
    from rampfire.systems.stage import Stage

    height, width = np.multiply(level.tiles.shape, np.broadcast_to(level.tile_size, 2)[::-1]).tolist()
    size = size or (width, height)
    esper.clear_database()
    stage = Stage(tile_size=level.tile_size)
    esper.create_entity(level)
    for it in level.objects:
        if it.sprite and objects:
            esper.create_entity(it.position, it.sprite)
    stage.settle()
    stage.update(seconds)
    picture = frame(stage, size, corner=(-corner[0], height + corner[1] - size[1]), background=BACKGROUND)
    stage.close()
    return picture


def pasted(size, *placed):
    """Each of some pixels with its left and top, over the background."""
    picture = Image.new("RGBA", size, BACKGROUND)
    for pixels, left, top in placed:
        picture.alpha_composite(Image.fromarray(np.ascontiguousarray(pixels, np.uint8)), (left, top))
    return np.array(picture, int)


def flipped(pixels, gid):
    """As Tiled's manual orders them: the diagonal first."""
    pixels = pixels.swapaxes(0, 1) if gid & DIAGONAL else pixels
    return pixels[:: -1 if gid & Y else 1, :: -1 if gid & X else 1]


def frames_in(level, tiles=None):
    return [[it and level.palette[it].frame + 1 for it in row] for row in (level.tiles if tiles is None else tiles)]


def objects(inside, attributes=""):
    return f"<objectgroup {attributes}>{inside}</objectgroup>"


FORMS = {
    "csv": tmx(layer(GIDS)),
    "xml": tmx(
        "<layer><data>" + "".join(f'<tile gid="{it}"/>' if it else "<tile/>" for it in FLAT) + "</data></layer>"
    ),
    "json": tmj({"type": "tilelayer", "data": FLAT}),
    "json from a script": tmj({"type": "tilelayer", "data": [*map(float, FLAT)], "encoding": "csv"}, width=3.0),
    "json chunks": tmj(
        {"type": "tilelayer", "chunks": [{"x": 0, "y": 0, "width": 3, "height": 2, "data": FLAT}]}, infinite=True
    ),
    "an old DOCTYPE": tmx(layer(GIDS)).replace("\n", '<!DOCTYPE map SYSTEM "map.dtd">', 1),
    "BOM and CRLF": "\ufeff" + tmx(layer(GIDS)).replace("\n", "\r\n"),
    "json with a BOM": "\ufeff\r\n" + tmj({"type": "tilelayer", "data": FLAT}),
    **{
        f"base64 {it}": tmx(f'<layer><data encoding="base64" compression="{it}">\n {packed(GIDS, it)}\n</data></layer>')
        for it in PACKERS
    },
    **{
        f"json {it}": tmj({"type": "tilelayer", "data": packed(GIDS, it), "encoding": "base64", "compression": it})
        for it in PACKERS
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_encoding_reads_the_same(load, form):
    level = load(FORMS[form], y_down=True)
    assert frames_in(level) == [[1, 2, 0], [8, 2, 1]] and level.layers == () and level.y_down is True
    assert level.palette[0] is None and [it.flip_x for it in level.palette[1:]] == [False, False, False, True]
    assert (level.tile_size, level.origin, level.background) == (8, (0, 0), None)


def test_rows_count_upward_by_default(load):
    level = load(tmx(layer(GIDS), backgroundcolor="#80102030"))
    assert frames_in(level) == [[8, 2, 1], [1, 2, 0]] and level.y_down is False
    assert (level.origin, level.background) == ((0, 1), (16, 32, 48, 128))


@both_ways
@pytest.mark.parametrize("size", [(8, 8), (8, 4), (16, 12)])
def test_all_eight_flips_stand_on_the_lower_left_corner(window, load, tmp_path, size, y_down):
    save(tmp_path / "one.png", pixels := noise(*size))
    gids = [flips << 29 | 1 for flips in range(8)]
    tileset = (
        '<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0"><image source="one.png"/></tile></tileset>'
    )
    rows = [[0] * 16, [it for gid in gids for it in (gid, 0)]]
    level = load(tmx(layer(rows), tileset, width=16), y_down=y_down)
    images = [flipped(pixels, gid) for gid in gids]
    assert_same(drawn(level), pasted((128, 16), *((it, 16 * n, 16 - len(it)) for n, it in enumerate(images))))
    assert {it.anchor for it in level.palette[1:]} == {None if size == (8, 8) else "corner"}


def test_a_turned_tile_no_longer_fits_an_oblong_cell(load):
    tileset = TILESET.format("").replace('tileheight="8"', 'tileheight="16"')
    level = load(tmx(layer([[1, DIAGONAL | 1, 0]] * 2), tileset, tileheight=16))
    assert level.tile_size == (8, 16) and [it.anchor for it in level.palette[1:]] == [None, "corner"]


def test_a_tileset_may_ask_for_the_grids_size(load):
    tileset = TILESET.format("").replace('name="t"', 'tilerendersize="grid"')
    assert load(tmx(layer(GIDS), tileset, tilewidth=4, tileheight=4)).palette[1].anchor is None


@both_ways
def test_groups_hand_down_their_opacity_tint_offset_and_visibility(window, load, y_down):
    inner = layer([[3, 0, 0], [0, 0, 0]], 'name="roof" opacity="0.5" tintcolor="#ff8000" offsetx="1"')
    hidden = f'<group visible="0">{layer(GIDS)}</group>'
    group = f'<group name="house" opacity="0.8" tintcolor="#80ffff" offsetx="4" offsety="3">{inner}{hidden}</group>'
    tileset = TILESET.format('<tileoffset x="2" y="1"/>')
    level = load(tmx(group, tileset), y_down=y_down)
    assert not level.tiles.any() and level.layer("roof") is level.layer("house/roof") is level.layers[0]
    assert level.layers[0].offset == (5, -3) and level.palette[1].offset == (2, -1)
    assert_same(drawn(level), pasted((24, 16), (np.rint(tile(2) * (0.502, 0.502, 0, 0.4)), 7, 4)), within=2)


@both_ways
def test_an_infinite_map_covers_its_chunks(window, load, tmp_path, y_down):
    save(tmp_path / "dot.png", dot := noise(3, 2, seed=1))
    body = chunks((-2, -1, [[1, 0]]), (0, 1, [[0, 2]])) + chunks((0, 0, [[3]]))
    body += '<imagelayer offsetx="-4" offsety="1"><image source="dot.png"/></imagelayer>'
    level = load(tmx(body + objects('<object gid="4" x="-16" y="16"/>'), infinite=1), y_down=y_down)
    assert level.origin == (2, 1) and level.objects[0].cell == (0, 2 if y_down else 0)
    expected = pasted((32, 24), (tile(0), 0, 0), (tile(1), 24, 16), (tile(2), 16, 8), (dot, 12, 9), (tile(3), 0, 16))
    assert_same(drawn(level), expected)


def test_an_infinite_map_with_nothing_in_it_has_its_stated_size(load):
    assert load(tmx('<layer width="3" height="2"><data encoding="csv"/></layer>', infinite=1)).tiles.shape == (2, 3)


@both_ways
def test_an_image_layer_has_a_clear_color_and_repeats(window, load, tmp_path, y_down):
    pixels = noise(5, 4)
    pixels[0, 0] = (255, 0, 255, 255)
    save(tmp_path / "sky.png", pixels)
    pixels[0, 0] = 0
    sky = '<imagelayer offsetx="5" offsety="2" repeatx="1"><image source="sky.png" trans="ff00ff"/></imagelayer>'
    level = load(tmx(f'<imagelayer name="none yet"/>{sky}'), y_down=y_down)
    assert len(level.layers) == 1
    assert_same(drawn(level), pasted((24, 16), (np.tile(pixels, (1, 5, 1)), 0, 2)))


@pytest.mark.parametrize("is_collection", [False, True])
def test_an_animation_plays_with_its_own_times(window, load, tmp_path, is_collection):
    tileset = TILESET.format(ANIMATED)
    if is_collection:
        save(tmp_path / "1.png", tile(1))
        save(tmp_path / "4.png", tile(4))
        tileset = tileset.replace('<image source="sheet.png"/>', '<tile id="4"><image source="4.png"/></tile>')
        tileset = tileset.replace("<animation>", '<image source="1.png"/><animation>')
    level = load(tmx(layer([[2, 0]]) + objects('<object gid="2" x="8" y="8"/>'), tileset, width=2, height=1))
    for seconds, number in ((0.05, 4), (0.15, 1), (0.35, 1), (0.45, 4)):
        assert_same(drawn(level, seconds=seconds), np.hstack([tile(number)] * 2))


@pytest.mark.parametrize("name", ["set.tsx", "set.tsj", "SET.JSON"])
@pytest.mark.parametrize("is_json", [False, True])
def test_a_tileset_of_either_format_serves_a_map_of_either(load, tmp_path, monkeypatch, name, is_json):
    folder = tmp_path / "décor 地図"
    save(folder / "Own.PNG", np.pad(SHEET, ((1, 0), (1, 0), (0, 0))))
    xml = '<tileset tilewidth="8" tileheight="8" margin="1"><image source="own.png"/></tileset>'
    fields = JSON_TILESET | {"image": "C:\\art\\own.png", "margin": 1}
    (folder / name).write_text(xml if name.endswith("x") else json.dumps(fields))
    source = f"{folder.name}\\{name.lower()}"
    text = tmx(layer([[12] * 3] * 2), f'{TILESET.format("")}<tileset firstgid="7" source="{source}"/>')
    if is_json:
        text = tmj({"type": "tilelayer", "data": [12] * 6}, tilesets=[{"firstgid": 7, "source": source}])
    (tmp_path / "a.json").write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    it = load_map("a.json").palette[1]
    assert it.image.path == folder.resolve() / "Own.PNG"
    assert np.array_equal(Images().get(it.image, it.frame).frames[0], tile(5))
    assert np.array_equal(Images().get(folder / name, 5).frames[0], tile(5))


def test_a_json_tileset_has_animations_classes_and_collections(load, tmp_path):
    steps = [{"tileid": 9, "duration": 100}, {"tileid": 0, "duration": 300}]
    first = {"id": 0, "image": "sheet.png", "x": 8, "y": 8, "width": 8, "height": 8, "type": "sea", "animation": steps}
    tiles = [first, {"id": 9, "image": "sheet.png", "width": 8, "height": 8, "objectgroup": {}}]
    (path := tmp_path / "a.tsj").write_text(json.dumps({"tilewidth": 8, "tileheight": 8, "tiles": tiles}))
    picture = Images().get(path, "sea")
    assert np.array_equal(picture.frames, [tile(0), tile(5)]) and picture.timing.seconds == (0.1, 0.3)
    # A map draws parts of an image through that file.
    level = load(tmx(layer([[1, 10, 0]] * 2), '<tileset firstgid="1" source="a.tsj"/>'))
    shown = [Images().get(it.image, it.frame).frames for it in level.palette[1:]]
    assert np.array_equal(shown[0], picture.frames) and np.array_equal(shown[1], [tile(0)])


def test_a_map_is_no_image(load, tmp_path):
    load(FORMS["json"], "a.json")
    with pytest.raises(RampfireError, match=r"a\.json: .*load_map"):
        Images().get(tmp_path / "a.json")


def test_ids_keep_their_pictures_when_the_image_has_grown(load):
    level = load(tmx(layer([[3, 0, 0]] * 2), TILESET.format("").replace('name="t"', 'columns="2"')))
    assert level.palette[1].frame == 4


def test_properties_set_light_walls_and_roofs(load):
    lamp = properties(opaque=("bool", "true"), light=("color", "#ffff8000"), raised=("bool", "true"))
    other = properties(opaque=("bool", "false"), light=("int", 5), edges=("string", "organic"))
    tileset = TILESET.format(f'<tile id="0">{lamp}</tile><tile id="1">{other}</tile>')
    above, below = properties(above=("bool", "true")), properties(above=("bool", "false"))
    roof, rug = layer(GIDS, 'name="roof"'), layer(GIDS, inside=below)
    level = load(tmx(layer(GIDS, 'name="ground"') + f'<group name="up">{above}{roof}{rug}</group>', tileset))
    kinds = [(it.opaque, it.light, it.raised, it.edges) for it in level.palette[1:3]]
    assert kinds == [(True, (255, 128, 0, 255), True, None), (False, None, False, "organic")]
    assert [it.above for it in level.layers] == [True, False] and level.layer_properties["up"] == {"above": True}
    assert level.tile_properties[2]["light"] == 5 and level.layer("ground").tiles is level.tiles
    with pytest.raises(RampfireError, match="did you mean 'roof'"):
        level.layer("roofs")


def test_a_missing_layer_is_told_from_an_object_layer_and_the_names_are_listed(load):
    level = load(tmx(layer(GIDS, 'name="Parallax"') + layer(GIDS, 'name="Solid"') + '<objectgroup name="Objects"/>'))
    with pytest.raises(RampfireError, match="'Walls'; choose from 'Solid', 'Parallax'"):
        level.layer("Walls")
    with pytest.raises(RampfireError, match="did you mean 'Solid'"):
        level.layer("SOLID")
    with pytest.raises(RampfireError, match=r"'Objects' is an object layer.*\.objects"):
        level.layer("Objects")


def test_every_type_of_property_reads_the_same_in_both_formats(load, tmp_path):
    plain = {"n": ("int", 3), "f": ("float", 1.5), "c": ("color", "#80ff0000"), "unset": ("color", "")}
    plain |= {"door": ("object", 7), "file": ("file", "x/../é.ogg"), "s": ("string", "")}
    more = f"""<property name="long">a\nb</property><property name="list" type="list"><item type="int" value="1"/>
        </property><property name="class" type="class">{properties(on=("bool", "true"), hp=("int", 2))}</property>"""
    entries = plain | {"long": ("string", "a\nb"), "list": ("list", [{"type": "int", "value": 1}])}
    entries |= {"class": ("class", {"on": True, "hp": 2})}
    expected = {"n": 3, "f": 1.5, "c": (255, 0, 0, 128), "unset": None, "door": 7, "file": tmp_path / "é.ogg", "s": ""}
    expected |= {"long": "a\nb", "list": [1], "class": {"on": True, "hp": 2}}
    assert load(tmx(properties(**plain).replace("</properties>", f"{more}</properties>"))).properties == expected
    listed = [{"name": name, "type": kind, "value": value} for name, (kind, value) in entries.items()]
    assert load(tmj(properties=listed)).properties == expected


def test_json_from_before_typed_properties_reads(load):
    old = {"firstgid": 1, **JSON_TILESET, "tiles": {"1": {"type": "x"}}, "tileproperties": {"0": {"opaque": "true"}}}
    level = load(tmj({"type": "tilelayer", "data": FLAT}, tilesets=[old], properties={"depth": 2}))
    assert level.properties == {"depth": 2} and [it.opaque for it in level.palette[1:3]] == [True, False]


@both_ways
def test_shapes_are_data_in_tiles(load, y_down):
    inside = """<object id="1" name="start" type="spawn" x="4" y="12"><point/></object>
        <object id="2" class="zone" x="0" y="0" width="16" height="8" visible="0"/>
        <object id="3" x="4" y="4" rotation="90"><polygon points="0,0  8,0 0,-8"/></object>
        <object id="4" x="0" y="0" width="8" height="8"><text bold="1">¡hola!</text></object>"""
    start, zone, polygon, text = load(tmx(objects(inside, 'name="things" offsetx="8"')), y_down=y_down).objects

    def at(*points):
        return tuple((x, y if y_down else 1 - y) for x, y in points)

    assert (start.id, start.name, start.class_, start.layer, start.shape) == (1, "start", "spawn", "things", "point")
    assert start.position == Position(*start.cell) and (start.cell,) == at((1, 1)) and start.sprite is None
    assert (zone.class_, zone.shape, zone.size, zone.visible) == ("zone", "rectangle", (2, 1), False)
    assert zone.points == at((0.5, -0.5), (2.5, -0.5), (2.5, 0.5), (0.5, 0.5)) and zone.position.x == 1.5
    assert (polygon.shape, polygon.rotation, polygon.points) == ("polygon", 90, at((1, 0), (1, 1), (2, 0)))
    assert (text.shape, text.text) == ("text", "¡hola!")
    assert list(esper.get_component(Position)) == []


@pytest.mark.parametrize("is_json_template", [False, True])
@pytest.mark.parametrize("is_json", [False, True])
def test_an_object_inherits_from_its_template_and_its_tile(load, tmp_path, is_json, is_json_template):
    own = properties(a=("int", 1), b=("int", 1), c=("int", 1))
    (tmp_path / "set.tsx").write_text(TILESET.format(f'<tile id="2" type="coin">{own}</tile>'))
    (tmp_path / "templates").mkdir()
    inside = f'<object name="gold" gid="7" width="16" height="16">{properties(b=("int", 2), c=("int", 2))}</object>'
    template = f'<template><tileset firstgid="5" source="../set.tsx"/>{inside}</template>'
    if is_json_template:
        fields = {"name": "gold", "gid": 7, "width": 16, "height": 16, "type": "", "properties": {"b": 2, "c": 2}}
        template = json.dumps(
            {"type": "template", "object": fields, "tileset": {"firstgid": 5, "source": "../set.tsx"}}
        )
    (tmp_path / "templates" / "t").write_text(template)
    text = tmx(objects(f'<object template="templates/t">{properties(c=("int", 3))}</object>'
                       '<object template="templates/t" gid="7" width="8" height="8"/>'))  # fmt: skip
    if is_json:
        changes = [{"properties": {"c": 3}}, {"gid": 7, "width": 8, "height": 8}]
        text = tmj({"type": "objectgroup", "objects": [{"template": "templates/t", **it} for it in changes]})
    first, second = load(text).objects
    assert (first.name, first.class_, first.properties) == ("gold", "coin", {"a": 1, "b": 2, "c": 3})
    assert [(it.sprite.frame, it.sprite.scale) for it in (first, second)] == [(2, 2), (6, 1)]


@both_ways
@pytest.mark.parametrize(
    ("stated", "alignment", "flips", "turns", "corner"),
    [
        ("", "unspecified", 0, 0, (24, 8)),
        ("", "top", X, 0, (20, 24)),
        ("", "right", Y, 0, (16, 16)),
        ('rotation="90"', "bottomleft", X | Y, 1, (24, 24)),
        ('rotation="-90"', "topleft", Y, 3, (24, 16)),
        ('rotation="180"', "center", 0, 2, (20, 16)),
    ],
)
def test_a_tile_object_draws_where_tiled_does(window, load, stated, alignment, flips, turns, corner, y_down):
    tileset = TILESET.format("").replace('tilewidth="8"', f'tilewidth="4" objectalignment="{alignment}"')
    body = objects(f'<object gid="{flips | 1}" x="24" y="24" width="8" height="16" {stated}/>')
    pixels = np.rot90(flipped(SHEET[:8, :4], flips), -turns).repeat(2, 0).repeat(2, 1)
    assert_same(drawn(load(tmx(body, tileset, width=6, height=6), y_down=y_down)), pasted((48, 48), (pixels, *corner)))


def test_tile_objects_take_their_layers_look_and_order(window, load):
    low = objects('<object gid="1" x="0" y="12"/><object gid="2" x="2" y="10"/>', 'draworder="index"')
    high = objects(
        '<object gid="3" x="4" y="8"/><object gid="4" y="8" visible="0"/>', 'opacity=".5" tintcolor="#00ffff"'
    )
    level = load(tmx(low + high, TILESET.format('<tileoffset x="3" y="1"/>')))
    expected = pasted((24, 16), (tile(0), 3, 5), (tile(1), 5, 3), (tile(2) * (0, 1, 1, 0.5), 7, 1))
    assert_same(drawn(level), expected, within=2)


def test_a_tall_object_stands_in_its_lowest_cell_and_a_stretched_one_fits_its_box(window, load):
    body = objects(
        '<object gid="1" x="8" y="24" width="24" height="24"/><object gid="2" y="40" width="32" height="8"/>'
    )
    level = load(tmx(body, width=5, height=5), y_down=True)
    assert level.objects[0].position == Position(2, 2) and level.objects[1].size == (4, 1)
    assert_same(drawn(level), pasted((40, 40), (tile(0).repeat(3, 0).repeat(3, 1), 8, 0), (tile(1), 12, 32)))


@both_ways
def test_an_object_that_hangs_over_the_maps_edge_shows(window, load, y_down):
    body = objects('<object gid="1" y="36" width="24" height="24"/><object gid="2" x="-6" y="8"/>')
    expected = pasted((24, 16), (tile(0).repeat(3, 0).repeat(3, 1), 0, 12), (tile(1), -6, 0))
    assert_same(drawn(load(tmx(body), y_down=y_down)), expected)


def test_a_pickled_map_is_whole_and_its_layers_still_share_a_palette(load):
    body = layer(GIDS) + layer(GIDS, 'name="b"') + objects('<object gid="2"/>')
    level = load(tmx(body, TILESET.format(ANIMATED)))
    copy = pickle.loads(pickle.dumps(level))
    assert copy.layer("b") is copy.layers[0] and copy.layers[0].palette is copy.palette
    assert (copy.palette, copy.objects, copy.y_down) == (level.palette, level.objects, False)


def test_the_parser_is_imported_only_when_a_map_is_loaded():
    done = python("-c", "import sys, rampfire.systems.tilemap; print('pytiled_parser' in sys.modules)")
    assert done.stdout == "False\n", done.stderr


def encoded(text, compression):
    return tmx(f'<layer name="a"><data encoding="base64" compression="{compression}">{text}</data></layer>')


PART = '<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0" width="8"><image source="sheet.png"/></tile>'
REFUSED = {
    **{f"its orientation is {it}": tmx("", orientation=it) for it in ("isometric", "staggered", "hexagonal")},
    "4097x2 tiles": tmx("", width=4097),
    "0x2 tiles": tmx("", width=0),
    "tilewidth must be": tmx("", tilewidth=0),
    "chunks span 2000000001x1 tiles": tmx(chunks((-(10**9), 0, [[1]]), (10**9, 0, [[1]])), infinite=1),
    "67,108,864 cells": tmx("<layer/>" * 5, width=4096, height=4096),
    "256 tile and image layers": tmx(layer(EMPTY) * 257),
    "4096 layers and groups": tmx("<group/>" * 4097),
    "32 deep": tmx("<group>" * 33 + "</group>" * 33),
    "1024 characters": tmx(f'<group name="{"a" * 1025}"/>'),
    "may have 65,536 tiles": tmx("", TILESET.format('<tile id="0"/>' * 65537)),
    "1,048,576 points": tmx(objects(f'<object><polygon points="{"1,1 " * 1_050_000}"/></object>')),
    "recursion": '{"layers": ' + "[" * 100_000,
    "65,536 objects": tmx(objects("<object/>" * 65537)),
    "4096 tilesets": tmx("", TILESET.format("") * 4097),
    "entities": '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map>&b;</map>',
    "not a Tiled map: .*line 1": "hello",
    "not a Tiled map: it holds a 'tileset'": TILESET.format(""),
    "lacks the attribute 'tilewidth'": "<map/>",
    "layer 'a': at 2, 1: the tileset 't' has no tile 8": tmx(layer([[1, 1, 1], [1, 1, 9]], 'name="a"')),
    "no tileset has the tile 1": tmx(layer(GIDS), ""),
    "-1 is not a tile's number": tmx(layer([[-1] * 3] * 2)),
    "4294967297 is not a tile's number": tmx(layer([[2**32 + 1] * 3] * 2)),
    "cannot read its cells.*1.5": tmx(layer([[1.5] * 3] * 2)),
    "should hold 3x2 cells, but holds 3": tmx(layer(GIDS[:1])),
    "reaches outside the map": tmx(layer([[1] * 4], 'width="4" height="1"')),
    "'lz4'": encoded(packed(GIDS), "lz4"),
    "cut short": encoded(packed(GIDS, "gzip")[:-8], "gzip"),
    "cannot find its tileset 'x/gone.tsx'": tmx("", '<tileset firstgid="1" source="x/gone.tsx"/>'),
    "object 4 .*cannot find its template": tmx(objects('<object id="4" template="gone.tx"/>')),
    "object 5 .*has no tile 98": tmx(objects('<object id="5" gid="99"/>')),
    "object 6 .*its place": tmx(objects('<object id="6" x="nan"/>')),
    "put gone.png beside it": tmx(layer(GIDS), TILESET.format("").replace("sheet", "gone")),
    "not an image": tmx('<imagelayer><image source="a.tmx"/></imagelayer>'),
    "export it as a .tsx": tmx(layer([[1] * 3] * 2), PART + "</tileset>"),
    "int property 'hp' cannot be 'x'": tmx(properties(hp=("int", "x"))),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_map_is_refused_quickly_and_named(load, message):
    start = time.process_time()
    with pytest.raises(RampfireError, match=rf"a\.tmx: .*{message}"):
        load(REFUSED[message])
    assert time.process_time() - start < 2


def test_a_missing_map_is_named(tmp_path):
    with pytest.raises(RampfireError, match=r"gone\.tmx: cannot read it"):
        load_map(tmp_path / "gone.tmx")


def test_a_map_at_its_limits_loads(load):
    body = "<group>" * 32 + layer(GIDS) * 256 + "</group>" * 32
    assert len(load(tmx(body)).layers) == 255
    assert load(tmx(chunks((-4095, 0, [[1]]), (0, 0, [[1]])), infinite=1)).tiles.shape == (1, 4096)


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_bomb_is_never_unpacked(load, compression):
    text = encoded(packed(np.zeros(8 << 20, "<u4"), compression), compression)
    load(FORMS["csv"])
    tracemalloc.start()
    try:
        with pytest.raises(RampfireError, match="should hold 3x2 cells, but holds more"):
            load(text)
        assert tracemalloc.get_traced_memory()[1] < 2 << 20
    finally:
        tracemalloc.stop()


def test_the_files_that_a_map_names_have_one_limit(load, tmp_path):
    for name in "abc":
        (tmp_path / name).write_text(TILESET.format(" " * (11 << 20)))
    with pytest.raises(RampfireError, match="32 MB in all"):
        load(tmx("", "".join(f'<tileset firstgid="1" source="{name}"/>' for name in "abc")))


def test_a_map_has_as_many_kinds_of_tile_as_a_palette(load, tmp_path):
    save(tmp_path / "sheet.png", np.zeros((1024, 1024, 4)))
    gids = np.arange(1, 16385) | np.arange(4)[:, np.newaxis] << 30
    with pytest.raises(RampfireError, match="65,535 different tiles"):
        load(tmx(layer(gids.reshape(256, 256).tolist()), width=256, height=256))


def test_a_large_template_cannot_be_used_without_end(load, tmp_path):
    many = properties(**{f"p{number}": ("int", 1) for number in range(2000)})
    (tmp_path / "t.tx").write_text(f"<template><object>{many}</object></template>")
    with pytest.raises(RampfireError, match="points and properties"):
        load(tmx(objects('<object template="t.tx"/>' * 60_000)))


FUZZED = {
    "a.tmx": tmx(
        properties(c=("color", "#ff102030"), f=("file", "a/b"), n=("int", 1))
        + f'<group opacity="0.5" offsetx="1" tintcolor="#808080">{chunks((-2, 0, GIDS))}</group>'
        + f'<layer><data encoding="base64" compression="zstd">{packed(GIDS, "zstd")}</data></layer>'.replace(
            "<layer>", '<layer width="3" height="2">'
        )
        + '<imagelayer repeatx="1" offsety="2"><image source="sheet.png" trans="ff00ff"/></imagelayer>'
        + objects('<object id="1" template="t.tx" x="1" y="2"/><object x="1"><polygon points="0,0 1,2"/></object>'),
        TILESET.format(f'<tileoffset x="1" y="2"/>{ANIMATED}') + '<tileset firstgid="20" source="set.tsj"/>',
        infinite=1,
    ),
    "a.tmj": tmj(
        {"type": "group", "opacity": 0.5, "layers": [{"type": "tilelayer", "data": FLAT, "width": 3, "height": 2}]},
        {"type": "tilelayer", "data": packed(GIDS, "zlib"), "encoding": "base64", "compression": "zlib"},
        {"type": "imagelayer", "image": "sheet.png", "transparentcolor": "#ff00ff", "offsetx": 1},
        {"type": "objectgroup", "objects": [{"gid": 2, "width": 4}, {"polyline": [{"x": 1, "y": 2}]}, {"text": {}}]},
        properties=[{"name": "a", "type": "list", "value": [{"type": "class", "value": {"b": 1}}]}],
    ),
    "set.tsj": json.dumps(
        {"tilewidth": 8, "tileheight": 8, "objectalignment": "top", "tileoffset": {"x": 1, "y": 1}}
        | {"tiles": [{"id": 0, "image": "sheet.png", "x": 1, "width": 8, "animation": [{"tileid": 0, "duration": 5}]}]}
    ),
    "t.tx": '<template><tileset firstgid="1" source="set.tsj"/><object gid="1" width="4" rotation="5"/></template>',
}


@pytest.mark.parametrize("name", FUZZED)
def test_damaged_maps_are_read_or_refused_and_never_crash(load, tmp_path, name):
    for each, text in FUZZED.items():
        (tmp_path / each).write_text(text)
    rng, rounds, refusals = random.Random(name), 2 * int(os.environ.get("RAMPFIRE_FUZZ_ROUNDS", 200)), 0
    scraps = ["", "-1", "0", "1", "9", "0.5", "70000", "9" * 30, "9" * 400, "NaN", "1e999", "1e-320", "\0", "\\u0000"]
    scraps += ["²", "[]", "{}", "[1]", "null", "true", '"x"', '""', "..", "\\ud800"]
    # Whole values, since a stray byte is mostly refused as bad syntax before anything of ours has seen it.
    values = [it.span() for it in re.finditer(r'-?[\d.]+|(?<==")[^"]*|"[^"\n]*"(?=[,\n}])|\[[^][]*\]', FUZZED[name])]
    for _ in range(rounds):
        text = FUZZED[name]
        for start, end in sorted(rng.sample(values, rng.randint(1, 2)), reverse=True):
            text = text[:start] + rng.choice(scraps) + text[end:]
        (tmp_path / name).write_text(text, "utf-8")
        try:
            level, images = load_map(tmp_path / ("a.tmj" if name == "a.tmj" else "a.tmx")), Images()
            for it in filter(None, (*level.palette, *(it.sprite for it in level.objects))):
                assert images.get(it.image, it.frame).frames.size
        except RampfireError as error:
            assert str(tmp_path) in str(error)
            refusals += 1
    assert 0 < refusals < rounds


def test_the_command_previews_a_map_with_its_objects(window, load, rampfire):
    body = layer([[2, 0]]) + objects('<object gid="3" x="8" y="8"/>')
    load(tmx(body, TILESET.format(ANIMATED), width=2, height=1, backgroundcolor="#141e28"), "A.TMX")
    rampfire("render A.TMX -o a.png")
    assert_same(read("a.png")[0][::-1], np.hstack([tile(4), tile(2)]))
    rampfire("render A.TMX --time 0.2 --pad 1 --scale 2 -o a.png")
    assert_same(read("a.png")[0][::-2, ::2], pasted((18, 10), (tile(1), 1, 1), (tile(2), 9, 1)))
    rampfire("render A.TMX -o a.gif")
    first, *_, last = read("a.gif")
    assert differs(first, last)[:, :8].mean() > 0.9 and not differs(first, last)[:, 8:].any()


def test_the_command_tells_a_json_map_and_refuses_what_is_for_sprites(window, load, rampfire):
    load(FORMS["json"], "a.json")
    rampfire("render a.json --background red -o a.png")
    assert read("a.png")[0, -1, -1].tolist() == [255, 0, 0, 255]
    for options, message in (("--effect burning -o b.png", "--effect is for sprites"), ("-o sheet.png", "an input")):
        with pytest.raises(SystemExit, match=message):
            rampfire(f"render a.json {options}")
    assert np.array_equal(read("sheet.png")[0][::-1], SHEET) and not Path("b.png").exists()


def kit_maps():
    table = KIT / "maps" / "features.tsv"
    rows = csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t") if table.exists() else ()
    return {row["map"]: tuple(map(int, row["origin"].split(","))) for row in rows}


def beside_reference(name, suffix, y_down):
    """A map, our picture of it, Tiled's, and the pixel of those on which the arrays' top left lies."""
    level, path = load_map(KIT / "maps" / name, y_down=y_down), KIT / "maps" / f"{name}.{suffix}.png"
    for it in level.layers:
        it.visible &= suffix == "ref" or not isinstance(it, ImageLayer)
    (x, y), reference = level.origin, np.array(Image.open(path).convert("RGBA"))
    corner = kit_maps()[name] - np.multiply((x, y if y_down else len(level.tiles) - 1 - y), level.tile_size)
    size = reference.shape[1::-1]
    return level, drawn(level, size, corner.tolist(), objects=suffix == "ref"), pasted(size, (reference, 0, 0)), corner


@needs_kit
@both_ways
@pytest.mark.parametrize("name", kit_maps())
def test_artists_maps_match_tileds_own_pictures(window, name, y_down):
    if (KIT / "maps" / f"{name}.tiles.png").exists():
        assert_same(*beside_reference(name, "tiles", y_down)[1:3], within=2)
    level, ours, tileds, corner = beside_reference(name, "ref", y_down)
    is_wrong = np.abs(ours - tileds).max(axis=-1) > 2
    for it in level.objects:
        # Tiled's picture has the editor's marks for shapes and in place of templates, and stretches unevenly.
        if it.visible and (not it.sprite or it.name in ("hero", "block", "Coin") or is_stretched(it, level.tile_size)):
            points = np.array(it.points or [(it.position.x, it.position.y)]) + 0.5
            points[:, 1] = points[:, 1] if y_down else len(level.tiles) - points[:, 1]
            pixels, reach = points * level.tile_size + corner, (14, 36) if it.shape == "point" else 14
            (left, top), (right, bottom) = np.maximum([pixels.min(0) - reach, pixels.max(0) + reach], 0).astype(int)
            is_wrong[top:bottom, left:right] = False
    # Qt and GL round a few edges of a turned sprite differently.
    assert is_wrong.sum() <= 8 * any(it.rotation % 90 for it in level.objects)


def is_stretched(it, cell_px):
    height, width = Images().get(it.sprite.image, it.sprite.frame).frames.shape[1:3]
    return not np.allclose(np.multiply(it.size, cell_px), np.multiply((width, height), it.sprite.scale))
