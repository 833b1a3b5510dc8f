"""Grids, Aseprite, Tiled and GIF: their frames and animations as sprites, tiles and overlays."""

import json
import pickle
import weakref

import esper
import numpy as np
import pytest
from PIL import Image, ImageSequence
from samples import TILESET, aseprite, frame
from support import KIT, Hexed, Wearing, blank, differs, needs_kit, read, shot

from rampfire.components import Aura, Position, RampfireError, Sheet, Sprite, Tile, TileMap, looks
from rampfire.systems.assets import Images, Picture
from rampfire.systems.assets.distance import distance_field
from rampfire.systems.effects import EntityEffectSystem
from rampfire.tools.testing import assert_same, step


def played(stage, seconds):
    """The frame at the middle of each 50 ms."""
    stage.update(0.025)
    numbers = []
    for _ in range(round(seconds / 0.05)):
        numbers.append(shot(stage)[8, 8, 0] // 10 - 1)
        stage.update(0.05)
    return "".join(map(str, numbers))


def test_a_grid_with_margin_spacing_and_a_color_key(tmp_path):
    image = np.full((14, 15, 3), (255, 0, 255), np.uint8)
    for number, (top, left) in enumerate([(top, left) for top in (1, 8) for left in (1, 6, 11)]):
        image[top : top + 5, left : left + 3] = number
    image[8, 6] = (255, 0, 255)
    Image.fromarray(image).save(tmp_path / "grid.png")
    sheet = pickle.loads(pickle.dumps(Sheet(tmp_path / "grid.png", (3, 5), margin=1, spacing=2, color_key="magenta")))
    expected = np.array([np.full((5, 3, 4), (number,) * 3 + (255,)) for number in range(6)])
    expected[4, 0, 0] = 0
    assert np.array_equal(Images().get(sheet, "all").frames, expected)


@pytest.mark.parametrize("as_hash", [False, True])
@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ({"direction": "forward"}, "1111233311112333"),
        ({"direction": "reverse"}, "3332111133321111"),
        ({"direction": "pingpong"}, "1111233321111233"),
        ({"direction": "pingpong_reverse"}, "3332111123332111"),
        ({"direction": "forward", "repeat": "1"}, "1111233333333333"),
        ({"direction": "pingpong", "repeat": "2"}, "1111233321111111"),
    ],
)
def test_aseprite_tags_play_with_their_durations_from_when_they_are_chosen(stage, folder, as_hash, tag, expected):
    (path := folder / "hero.json").write_text(aseprite([{"name": "go", "from": 1, "to": 3, **tag}], as_hash=as_hash))
    entity = esper.create_entity(Position(0, 0), sprite := Sprite(path, frame="hero 2.ase"))
    assert played(stage, 0.15) == "222"
    sprite.frame = "go"
    stage.update(0)
    esper.add_component(entity, Hexed(strength=0))
    assert played(stage, 0.8) == expected


@pytest.mark.parametrize(
    "image", ["strip.png", "old/strip.png", "G:\\art\\STRIP.png", "/home/a/strip.png", "x.png", None]
)
def test_aseprites_image_is_found_whatever_it_says(folder, image):
    text = aseprite(image=image).replace("\n", "\r\n")
    (path := folder / "strip.aseprite.json").write_bytes(text.encode("utf-8-sig"))
    assert np.array_equal(Images().get(path, 3).frames[0], frame(3))


@pytest.mark.parametrize("padding", [0, 2])
def test_a_trimmed_frame_gets_its_border_back(folder, padding):
    box = {"x": 18, "y": 2, "w": 4 + 2 * padding, "h": 3 + 2 * padding}
    trimmed = {"frame": box, "spriteSourceSize": {"x": 1, "y": 5, "w": 4, "h": 3}, "sourceSize": {"w": 8, "h": 9}}
    (folder / "strip.json").write_text(json.dumps({"frames": [trimmed]}))
    assert np.array_equal(
        Images().get(folder / "strip.json").frames[0], np.pad(frame(1)[:3, :4], ((5, 1), (1, 3), (0, 0)))
    )


@pytest.mark.parametrize("wearer", ["sprite", "tile", "overlay"])
@pytest.mark.parametrize(
    ("file", "choice", "expected"),
    [
        ("hero.gif", None, "001111233300"),
        ("hero.gif", 2, "222222222222"),
        ("hero.json", "walk", "001111211110"),
        ("hero.json", "all", "001111233300"),
        ("ground.tsx", 1, "220000002200"),
        ("ground.tsx", "water", "220000002200"),
    ],
)
def test_animations_serve_as_sprites_tiles_and_overlays(stage, folder, wearer, file, choice, expected):
    class Instant(Wearing):
        entrance_seconds = 0

    if wearer == "sprite":
        esper.create_entity(Position(0, 0), Sprite(folder / file, frame=choice))
    elif wearer == "tile":
        esper.create_entity(TileMap([[0]], [Tile(folder / file, frame=choice)]))
    else:
        esper.create_entity(Position(0, 0), Sprite("orc"), Instant((looks.Overlay(folder / file, frame=choice),)))
    assert played(stage, 0.6) == expected


def test_an_overlays_fps_replaces_the_files_times(stage, folder):
    esper.create_entity(Position(0, 0), Sprite("orc"), Wearing((looks.Overlay(folder / "hero.gif", fps=10),)))
    stage.update(1)
    assert played(stage, 0.6) in "00112233" * 3


def test_an_animation_is_the_same_at_any_update_rate_and_after_days(stage, folder):
    esper.create_entity(Position(0, 0), Sprite(folder / "hero.gif"))
    step(stage, 0.5, rate=144)
    assert played(stage, 0.5) == "0011112333"
    stage.clock.seek(1_000_000)
    assert played(stage, 0.5) == "0011112333"


@pytest.mark.parametrize("effect", [Hexed, Aura])
def test_rims_follow_the_frame_and_shards_keep_theirs(make_stage, tmp_path, effect):
    shapes = np.zeros((16, 32, 4), np.uint8)
    shapes[2:6, 2:6] = shapes[9:15, 25:30] = (200, 50, 50, 255)
    Image.fromarray(shapes).save(tmp_path / "two.png")

    def pictures(choice):
        esper.clear_database()
        stage = make_stage()
        entity = esper.create_entity(Position(1, 1), Sprite(Sheet(tmp_path / "two.png", 16), frame=choice), effect())
        stage.update(0.625)  # at 12 a second, the second frame
        whole = shot(stage)
        stage.shatter(entity)
        stage.update(0.1)
        return np.array([whole, shot(stage)])

    animated = pictures("all")
    assert differs(animated[1], blank()).any()
    assert_same(animated, pictures(1))


def test_a_tileset_has_a_color_key_or_is_a_collection(folder):
    assert not Images().get(folder / "ground.tsx", 3).frames.any()
    (folder / "props.tsx").write_text(
        '<tileset name="p" tilewidth="64" tileheight="16" tilecount="2" columns="0">'
        '<tile id="4"><image source="strip.png" width="64" height="16"/></tile>'
        '<tile id="9" x="32" y="0" width="16" height="16"><image source="strip.png" width="64" height="16"/></tile>'
        "</tileset>"
    )
    assert Images().get(folder / "props.tsx").width == 64
    assert np.array_equal(Images().get(folder / "props.tsx", 9).frames[0], frame(2))


@pytest.mark.parametrize(
    ("arguments", "number"),
    [
        ("hero.json --frame 2", 2),
        ("hero.json --frame walk --time 0.31", 2),
        ("ground.tsx --frame water --time 0", 2),
        ("hero.gif --frame 3", 3),
        ("strip.png --grid 16x16 --frame 1", 1),
    ],
)
def test_render_reads_sheets(window, folder, rampfire, arguments, number):
    rampfire(f"render {arguments} --pad 0 -o out.png")
    assert_same(read("out.png")[0], frame(number))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("hero.json --frame wlak -o out.png", "hero.json: unknown frame or animation 'wlak'; did you mean 'walk'"),
        ("hero.json --frame 4 -o out.png", "frames are 0 to 3"),
        ("hero.json -o strip.png", "is an input"),
        ("strip.png --grid 17 -o out.png", "makes 0 frames"),
        ("strip.png --grid big -o out.png", "--grid"),
    ],
)
def test_render_names_what_is_wrong_with_a_sheet(window, folder, rampfire, arguments, message):
    with pytest.raises(SystemExit, match=message):
        rampfire(f"render {arguments}")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", aseprite()[:90], "not an Aseprite sheet: Invalid JSON.*line"),
        ("a.json", aseprite(image="gone.png"), "put gone.png or a.png beside it"),
        ("a.json", aseprite().replace('"x": 48', '"x": 49'), "frame 3 lies outside the image, which is 64x16"),
        ("a.json", aseprite([{"name": "t", "from": 0, "to": 4}]), "'t' spans frames 0 to 4"),
        ("a.json", aseprite([{"name": "t", "from": 0, "to": 1, "direction": "up"}]), r"frameTags\[0\].direction"),
        ("a.json", aseprite([{"name": "t", "from": 0, "to": 1, "repeat": 10**9}]), "1,000,000"),
        ("a.tsx", TILESET[:200], "not a Tiled tileset: .*line"),
        ("a.tsx", TILESET.replace('tileid="2"', 'tileid="7"'), "tile 7"),
        ("a.tsx", "import React from 'react'", "not a Tiled tileset"),
    ],
)
def test_a_malformed_sheet_is_named(folder, name, text, message):
    (folder / name).write_text(text)
    with pytest.raises(RampfireError, match=f"{name}: .*{message}"):
        Images().get(folder / name)


@needs_kit
def test_artists_aseprite_sheets_match_their_images():
    paths = sorted((KIT / "sheets" / "aseprite").glob("*/*.json"))
    assert len(paths) == 6
    for path in paths:
        export, images = json.loads(path.read_text()), Images()
        image = Image.open(path.with_name(path.name.split(".")[0] + ".png")).convert("RGBA")
        frames = export["frames"].values() if isinstance(export["frames"], dict) else export["frames"]
        for number, entry in enumerate(frames):
            x, y, w, h = (entry["frame"][key] for key in "xywh")
            expected = Image.new("RGBA", (entry["sourceSize"]["w"], entry["sourceSize"]["h"]))
            expected.paste(image.crop((x, y, x + w, y + h)), [entry["spriteSourceSize"][key] for key in "xy"])
            assert np.array_equal(images.get(path, number).frames[0], expected)
        for tag in export["meta"].get("frameTags", []):
            assert len(images.get(path, tag["name"]).frames) == tag["to"] - tag["from"] + 1


@needs_kit
def test_artists_grids_and_tilesets():
    def frames(source):
        pixels = np.array(list(Images().frames(source).pixels.values()))
        return pixels * (pixels[..., 3:] > 0)

    tiles = KIT / "tiles"
    spaced = frames(Sheet(tiles / "kenney_micro" / "colored_tilemap.png", 8, spacing=1))
    assert len(spaced) == 140
    assert np.array_equal(spaced, frames(Sheet(tiles / "kenney_micro" / "colored_tilemap_packed.png", 8)))
    clear = frames(Sheet(tiles / "kenney_roguelike" / "roguelikeSheet_transparent.png", 16, spacing=1))
    keyed = frames(Sheet(tiles / "kenney_roguelike" / "roguelikeSheet_magenta.png", 16, spacing=1, color_key="#ff00ff"))
    is_solid = clear[..., 3] % 255 == 0
    assert len(keyed) == 57 * 31 and np.array_equal(keyed[is_solid], clear[is_solid])
    (extruded,) = (tiles / "0x72_industrial").glob("*.png")
    assert len(frames(Sheet(extruded, 32, margin=1, spacing=2))) == 1024
    assert len(frames(KIT / "sheets" / "tiled" / "kenney_1bit" / "tileset_colored.tsx")) == 1024


def test_a_hash_whose_keys_were_sorted_keeps_its_order(folder):
    frames = {f"16x16 hero {number}.ase": {"frame": {"x": number, "y": 0, "w": 1, "h": 1}} for number in range(12)}
    (folder / "strip.json").write_text(json.dumps({"frames": frames}, sort_keys=True))
    assert Images().frames(folder / "strip.json").clips == {name: number for number, name in enumerate(frames)}


@pytest.mark.parametrize("names", [("attack", "walk"), ("walk", "attack")])
def test_sorted_keys_never_move_a_tag_to_other_frames(folder, names):
    keys = [f"hero_{name}_{number}" for name in names for number in range(11)]
    frames = {key: {"frame": {"x": place, "y": 0, "w": 1, "h": 1}} for place, key in enumerate(keys)}
    tags = [{"name": name, "from": 11 * place, "to": 11 * place + 10} for place, name in enumerate(names)]
    (path := folder / "strip.json").write_text(
        json.dumps({"frames": frames, "meta": {"frameTags": tags}}, sort_keys=True)
    )
    if names[0] == "walk":
        with pytest.raises(RampfireError, match="sorted"):
            Images().frames(path)
    else:
        assert [Images().frames(path).clips[key] for key in keys] == list(range(22))


def test_an_image_of_another_size_than_the_export_is_refused(folder):
    (folder / "strip.json").write_text(aseprite().replace('"meta": {', '"meta": {"size": {"w": 32, "h": 8},'))
    with pytest.raises(RampfireError, match=r"made for a 32x8 image, but .* is 64x16"):
        Images().get(folder / "strip.json")


def test_what_a_tileset_holds_besides_art_is_ignored(folder):
    (folder / "old.tsx").write_text(
        '<tileset name="t" tilewidth="16" tileheight="16"><image source="strip.png"/>'
        '<properties><property name="tint" type="color" value=""/></properties><tile id="99" type="gone"/></tileset>'
    )
    assert np.array_equal(Images().get(folder / "old.tsx", 2).frames[0], frame(2))


def test_a_sprite_put_back_starts_over_and_shards_take_the_frame_at_the_clocks_time(stage, folder):
    entity = esper.create_entity(Position(0, 0), Sprite(folder / "hero.gif"))
    stage.update(0.2)
    sprite = esper.remove_component(entity, Sprite)
    stage.update(0.2)
    esper.add_component(entity, sprite)
    assert played(stage, 0.15) == "001"
    stage.clock.seek(0.71)
    stage.shatter(entity)
    assert shot(stage)[8, 8, 0] == 30


def test_each_frame_has_the_outline_that_it_would_have_alone():
    frames = np.zeros((2, 8, 8, 4), np.uint8)
    frames[0, 1:7, 1:7], frames[1, 3:5, 3:5] = 255, 60
    assert np.array_equal(distance_field(Picture(frames), 8).frames[1:], distance_field(Picture(frames[1:]), 8).frames)


def test_sheets_are_let_go_though_only_a_cell_of_each_was_shown(tmp_path):
    effects, sheets = EntityEffectSystem(), weakref.WeakSet()
    Image.new("RGBA", (1024, 1024)).save(tmp_path / "big.png")
    for size in range(16, 46):
        esper.clear_database()
        esper.create_entity(Position(), Sprite(sheet := Sheet(tmp_path / "big.png", size)))
        effects.process(0)
        sheets.add(effects.scene.images.frames(sheet))
    assert len(sheets) < 10


def test_a_gif_of_an_animation_keeps_its_times(window, folder, rampfire):
    rampfire("render hero.json --frame walk --background black -o out.gif")
    with Image.open("out.gif") as gif:
        assert [it.info["duration"] for it in ImageSequence.Iterator(gif)] == [100, 200, 60, 200]
