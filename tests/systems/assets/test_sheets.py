"""Grids, Aseprite, Tiled and GIF: their frames and animations as sprites, tiles and overlays."""

import json
import pickle
import random
import weakref
from collections import Counter

import esper
import numpy as np
import pytest
from ase_writer import ase, cel, layer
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
def test_outlines_follow_the_frame_and_shards_keep_theirs(make_stage, tmp_path, effect):
    shapes = np.zeros((16, 32, 4), np.uint8)
    shapes[2:6, 2:6] = shapes[9:15, 25:30] = (200, 50, 50, 255)
    Image.fromarray(shapes).save(tmp_path / "two.png")

    def pictures(choice):
        esper.clear_database()
        stage = make_stage()
        sprite = Sprite(Sheet(tmp_path / "two.png", 16), frame=choice, box=(0, 0, 16, 16))
        entity = esper.create_entity(Position(1, 1), sprite, effect())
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
        ("hero.aseprite --frame 1", 1),
        ("hero.xml --frame run2", 2),
        ("frames/ --frame 1", 3),
        ("strip.png --grid 16x16 --frame 1", 1),
    ],
)
def test_render_reads_sheets(window, folder, rampfire, arguments, number):
    (folder / "hero.aseprite").write_bytes(ase([layer()], [cel(0, frame(1))], size=(16, 16)))
    run2 = '<SubTexture name="run2" x="32" y="0" width="16" height="16"/>'
    (folder / "hero.xml").write_text(f'<TextureAtlas imagePath="strip.png">{run2}</TextureAtlas>')
    (folder / "frames").mkdir()
    for it in (2, 3):
        Image.fromarray(frame(it)).save(folder / "frames" / f"{it}.png")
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
        ("a.json", aseprite()[:90], "not an Aseprite or TexturePacker sheet: Invalid JSON.*line"),
        ("a.json", aseprite(image="gone.png"), "put gone.png or a.png beside it"),
        ("a.json", aseprite().replace('"x": 48', '"x": 49'), "frame 3 lies outside the image, which is 64x16"),
        ("a.json", aseprite([{"name": "t", "from": 2, "to": 1}]), "'t' spans frames 2 to 1"),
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


def write_places(path):
    """An image in which a pixel's red is its column."""
    Image.fromarray(np.array([[(x, 0, 0, 255) for x in range(64)]], np.uint8)).save(path)


def export(folder, names, tags, as_hash=False, sort_keys=False, **meta):
    """A sheet of 1 px frames. `names` is a list with commas, and `tags` is like "idle 0 1, walk 2 3"."""
    write_places(folder / "sheet.png")
    frames = [
        {"filename": name, "frame": {"x": place, "y": 0, "w": 1, "h": 1}, "duration": 10 * (place + 1)}
        for place, name in enumerate(names.split(","))
    ]
    frames = {it.pop("filename"): it for it in frames} if as_hash else frames
    tags = [dict(zip(("name", "from", "to"), tag.split(), strict=True)) for tag in tags.split(",")]
    meta = {"app": "https://www.aseprite.org/", "version": "1.3.7-x64", "frameTags": tags} | meta
    (path := folder / "sheet.json").write_text(json.dumps({"frames": frames, "meta": meta}, sort_keys=sort_keys))
    return path


def series(pattern, numbers):
    return ",".join(pattern.replace("@", number) for number in numbers)


def places(path, tag):
    """The place in the sheet of each frame that it plays."""
    picture = Images().get(path, tag)
    return "".join(map(str, picture.frames[list(picture.timing.frames) if picture.timing else [0], 0, 0, 0]))


KING, RAT = series("king @.ase", "0123"), series("rat @.ase", "0123")
MOVED_TAGS = {
    "two files": ("king_idle_0,king_idle_1,rat_idle_0,rat_idle_1", "king_idle 0 1,rat_idle 0 1", {"rat_idle": "23"}),
    "default names": (f"{KING},{RAT}", "idle 0 1,walk 2 3,sniff 0 0,bite 1 3", {"walk": "23", "bite": "567"}),
    "equal tags": (f"{KING},{RAT}", "idle 0 3,idle 0 3", {"idle": "0123"}),
    "equal tags in names": (
        "king_idle_0,king_die_0,rat_idle_0,rat_idle_1,rat_die_0",
        "idle 0 0,die 1 1,idle 0 1,die 2 2",
        {"idle": "0", "die": "1"},
    ),
    "one tag each": ("a 0.ase,a 1.ase,b 0.ase,b 1.ase,c 0.ase", "x 0 1,y 0 1,z 0 0", {"x": "01", "y": "23", "z": "4"}),
    "titles in tags": (f"{KING},{RAT}", "rat_idle 0 1", {"rat_idle": "45"}),
    "a shorter second file": (f"{KING},rat 0.ase,rat 1.ase", "idle 0 3,run 0 1", {"idle": "0123", "run": "45"}),
    "nested in two files": (f"{KING},{RAT}", "go 0 3,hit 1 2,run 0 3,bite 2 2", {"hit": "12", "bite": "6"}),
    "two files from 1": ("king001,king002,rat001,rat002", "idle 0 1,run 0 1", {"idle": "01", "run": "23"}),
    "empty before": (series("hero @.aseprite", "02345"), "go 3 4", {"go": "23"}),
    "bare numbers": ("0,2,3,4,5", "go 3 4", {"go": "23"}),
    "empty within": (series("hero @.ase", "0134"), "blink 0 3", {"blink": "012"}),
    "empty first": (series("hero @.ase", "1234"), "come 0 2,go 3 4", {"come": "01", "go": "23"}),
    "empty by tagframe": ("idle0,idle2,go0,go1", "idle 0 2,go 3 4", {"idle": "01", "go": "23"}),
    "untagged left out": ("a #go 0.ase,a #go 1.ase,a #die.ase", "go 1 2,die 4 4", {"go": "01", "die": "2"}),
    "split nested tags": (
        "a #go 0.ase,a #go 1.ase,a #go 2.ase,a #hit 0.ase,a #hit 1.ase",
        "go 0 2,hit 1 2",
        {"go": "012", "hit": "34"},
    ),
}
PLAIN_TAGS = {
    "from 1": (series("hero @.ase", "1234"), "go 1 2", {"go": "12"}),
    "no names": (",,,", "idle 0 1,go 2 3", {"go": "23"}),
    "only tags": ("idle,idle,go,go", "idle 0 1,go 2 3", {"go": "23"}),
    "only words": ("stand,duck,jump", "idle 0 0,go 1 2", {"idle": "0", "go": "12"}),
    "series that are not files": ("down_0,down_1,up_0,up_1", "south 0 1,north 2 3", {"north": "23"}),
    "a tag named as its file": (KING, "idle 0 1,king 2 3", {"idle": "01", "king": "23"}),
    "nested by tagframe": ("a_go_0,a_hit_0,a_hit_1,a_go_3", "go 0 3,hit 1 2", {"go": "0123", "hit": "12"}),
    "an outer tag in no name": ("up_0,up_1,down_0", "jump 0 2,up 0 1,down 2 2", {"jump": "012", "down": "2"}),
    "one name twice": (KING, "go 0 1,go 2 3", {"go": "01"}),
    "tags out of order": (KING, "go 2 3,idle 0 1", {"go": "23", "idle": "01"}),
    "a tag named as a frame": (KING, "king_1 0 1,king_2 2 3", {"king_1": "01", "king_2": "23"}),
    "a numbered tag": ("hit_0,hit_1,hit_2,hit_2_0", "hit 0 2,hit_2 3 3", {"hit": "012", "hit_2": "3"}),
    "a tag that starts another": ("a #go.ase,a #go_up.ase", "go 0 0,go_up 1 1", {"go": "0", "go_up": "1"}),
    "a word that is a tag": ("stand,duck,jump,land", "jump 1 2", {"jump": "12"}),
}
EXOTIC_TAGS = {
    "an untagged file": (f"key2.ase,{RAT}", "run 0 3", {"run": "1234"}),
    "two files in layers": (
        ",".join(series(f"{title} ({layer}) @.ase", "01") for title in ("king", "rat") for layer in ("body", "hat")),
        "idle 0 1,run 0 1",
        {"idle": "01", "run": "45"},
    ),
    "empty last": (KING, "idle 0 1,die 2 4", {"idle": "01", "die": "23"}),
    "empty in the first layer": ("a (x) 0.ase,a (x) 2.ase," + series("a (y) @.ase", "012"), "go 1 2", {"go": "1"}),
    "empty from 1": (series("hero_00@", "1245"), "idle 0 1,go 2 4", {"idle": "01", "go": "23"}),
    "from 100": (series("hero10@", "0123"), "go 1 2", {"go": "12"}),
    "layers": ("a (Layer 1) 0.ase,a (Layer 1) 1.ase,a (hat) 0.ase,a (hat) 1.ase", "go 0 1,hat 1 1", {"hat": "1"}),
    "layers named freely": ("body0,body1,hat0,hat1", "go 0 1,hit 1 1", {"go": "01", "hit": "1"}),
    "one tag exported alone": (KING, "idle 0 1,go 2 5", {"idle": None, "go": "0123"}),
}


@pytest.mark.parametrize("case", MOVED_TAGS | PLAIN_TAGS)
def test_a_tag_plays_the_frames_of_its_own_file(tmp_path, case):
    names, tags, expected = (MOVED_TAGS | PLAIN_TAGS)[case]
    for as_hash in {False, len(set(names.split(","))) > names.count(",")}:
        path = export(tmp_path, names, tags, as_hash)
        assert {tag: places(path, tag) for tag in expected} == expected


def places_or_refusal(path, tag):
    try:
        return places(path, tag)
    except RampfireError as error:
        assert "; export " in str(error)
        return None


@pytest.mark.parametrize("case", EXOTIC_TAGS)
def test_an_exotic_export_is_right_or_refused(tmp_path, case):
    names, tags, expected = EXOTIC_TAGS[case]
    for tag, right in expected.items():
        assert places_or_refusal(export(tmp_path, names, tags), tag) in (right, None)


@pytest.mark.parametrize(
    ("names", "tags", "app", "expected"),
    [
        (series("hero @.ase", "02345"), "go 3 4", "Pixelorama", "34"),
        ("0,2,3,4,5", "go 3 4", None, "23"),
        ("tile_0,tile_2,tile_4,tile_6", "idle 0 1,go 2 3", None, "23"),
        ("tile_17,tile_42,tile_8", "go 1 2", None, "12"),
        ("down_0,down_1,up_0,up_1,spare_0", "go 1 2", None, "12"),
    ],
)
def test_other_writers_count_places_unless_unsigned_names_fit_in_full(tmp_path, names, tags, app, expected):
    assert places(export(tmp_path, names, tags, app=app), "go") == expected


@pytest.mark.parametrize(
    ("names", "tags", "options", "cause"),
    [
        (f"{KING},{RAT}", "go 0 3", {}, "which file"),
        (f"{RAT},{KING}", "go 0 3,idle 0 3", {"as_hash": True, "sort_keys": True}, "which file"),
        ("a #idle 0.ase,a #idle 1.ase", "go 0 1,idle 2 3", {}, "which file"),
        (series("hero_@", "1345"), "go 2 3", {}, "Ignore Empty"),
        (series("hero @.ase", "0134"), "go 2 2", {}, "Ignore Empty"),
        (KING, "go 0 4", {}, "Ignore Empty"),
    ],
)
def test_a_tag_that_the_file_cannot_place_is_refused_and_the_rest_still_reads(tmp_path, names, tags, options, cause):
    path = export(tmp_path, names, tags, **options)
    with pytest.raises(RampfireError, match=f"sheet.json: the tag 'go' spans frames .*, but .*{cause}"):
        Images().get(path, "go")
    assert places(path, names.split(",")[1]) == "1"


def simulated_export(rng, pattern, titles, empty_chance):
    """The names and tags that Aseprite writes for random files, and the places that each tag should play."""
    names, tags, right = [], [], {}
    for title in titles:
        first, prefix = 0, rng.choice([f"{title}_", title[0]])
        for word in rng.sample(["idle", "walk", "walk_left", "attack2"], rng.randint(1, 3)):
            tag, length = prefix + word, rng.randint(1, 4)
            tags.append(f"{tag} {first} {first + length - 1}")
            right[tag] = ""
            for step_ in range(length):
                if not names or rng.random() >= empty_chance:
                    right[tag] += str(len(names))
                    numbers = {"frame": first + step_, "frame1": first + step_ + 1, "tagframe": step_}
                    names.append(pattern.format(title=title, tag=tag, **numbers))
            first += length
    return ",".join(names), ",".join(tags), right


@pytest.mark.parametrize(
    "pattern",
    [
        "{title} {frame}.aseprite",
        "{title} #{tag} {tagframe}.aseprite",
        "{title}-{frame1:03}",
        "{title}_{tag}_{frame}",
        "{tag}{tagframe}",
    ],
)
@pytest.mark.slow
def test_simulated_exports_are_right_or_refused(tmp_path, pattern):
    rng, outcomes = random.Random(pattern), Counter()
    for _ in range(60):
        titles, empty_chance = ["rat", "king", "bat"][: rng.randint(1, 3)], rng.choice([0, 0.15])
        names, tags, right = simulated_export(rng, pattern, titles, empty_chance)
        is_sorted = rng.random() < 0.25
        path = export(tmp_path, names, tags, as_hash=is_sorted, sort_keys=is_sorted)
        for tag, expected in right.items():
            found = places_or_refusal(path, tag)
            may_refuse = is_sorted or empty_chance or len(titles) > 1
            assert found == expected or (may_refuse and found is None), (names, tags, tag)
            outcomes[found == expected] += 1
    assert outcomes[True] > outcomes.total() / 3


@pytest.mark.parametrize(
    ("columns", "width", "expected"),
    [
        ('columns="2"', 'width="6"', {0: 0, 1: 1, 2: 10, 3: 11}),
        ('columns="2"', "", {0: 0, 1: 1, 2: 10, 3: 11}),
        ("", 'width="6"', {0: 0, 1: 1, 2: 10, 3: 11}),
        ('columns="4"', 'width="12"', {0: 0, 1: 1, 2: 2, 4: 10, 5: 11, 6: 12}),
        ('columns="2"', 'width="9"', {0: 0, 1: 1, 2: 2, 3: 10, 4: 11, 5: 12}),
    ],
)
def test_a_tile_keeps_its_id_when_its_image_grows_or_shrinks(tmp_path, columns, width, expected):
    rows, columns_px = np.indices((6, 9)) // 3
    Image.fromarray((10 * rows + columns_px).astype(np.uint8)).save(tmp_path / "a.png")
    (path := tmp_path / "a.tsx").write_text(
        f'<tileset tilewidth="2" tileheight="2" margin="1" spacing="1" {columns}>'
        f'<image source="a.png" {width}/></tileset>'
    )
    assert {number: tile[0, 0, 0] for number, tile in Images().frames(path).pixels.items()} == expected


def test_each_image_of_a_collection_has_its_own_color_key(folder):
    keys = ['trans="0a0a0a"', 'trans="#141414"', ""]
    tiles = "".join(f'<tile id="{id_}"><image source="strip.png" {key}/></tile>' for id_, key in enumerate(keys))
    (path := folder / "props.tsx").write_text(f'<tileset tilewidth="64" tileheight="16">{tiles}</tileset>')
    alphas = [Images().get(path, number).frames[0, 0, :32:16, 3].tolist() for number in range(3)]
    assert alphas == [[0, 255], [255, 0], [255, 255]]


def test_an_image_of_a_collection_is_shown_whole_after_it_grows(folder):
    (path := folder / "props.tsx").write_text(
        '<tileset tilewidth="8" tileheight="8">'
        '<tile id="0"><image source="strip.png" width="8" height="8"/></tile></tileset>'
    )
    assert Images().get(path).frames.shape == (1, 16, 64, 4)


def test_a_hash_whose_keys_were_sorted_keeps_its_order(folder):
    frames = {f"16x16 hero {number}.ase": {"frame": {"x": number, "y": 0, "w": 1, "h": 1}} for number in range(12)}
    (folder / "strip.json").write_text(json.dumps({"frames": frames}, sort_keys=True))
    assert Images().frames(folder / "strip.json").clips == {name: number for number, name in enumerate(frames)}


@pytest.mark.parametrize("names", [("attack", "walk"), ("walk", "attack")])
def test_sorted_keys_never_move_a_tag_to_other_frames(folder, names):
    write_places(folder / "strip.png")
    keys = [f"hero_{name}_{number}" for name in names for number in range(11)]
    frames = {key: {"frame": {"x": place, "y": 0, "w": 1, "h": 1}} for place, key in enumerate(keys)}
    tags = [{"name": name, "from": 11 * place, "to": 11 * place + 10} for place, name in enumerate(names)]
    (path := folder / "strip.json").write_text(
        json.dumps({"frames": frames, "meta": {"frameTags": tags}}, sort_keys=True)
    )
    for tag in tags:
        assert Images().get(path, tag["name"]).frames[:, 0, 0, 0].tolist() == list(range(tag["from"], tag["to"] + 1))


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
    among, alone = (
        distance_field(Picture(it), len(it) - 1, 8, is_soft=False, is_boxed=False) for it in (frames, frames[1:])
    )
    assert np.array_equal(among.picture.frames, alone.picture.frames)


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
