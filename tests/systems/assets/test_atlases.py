"""TexturePacker's JSON, XML atlases and folders of frames, and the animations that their names make."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from samples import aseprite, frame
from support import KIT, needs_kit

from rampfire.components import RampfireError
from rampfire.systems.assets import Images, image_files
from rampfire.systems.assets.picture import Timing
from rampfire.systems.assets.sheets import read_frames

# A figure 2 wide and 3 high lies in the sheet turned clockwise: its top row, 1 2, runs down the right side.
PACKED = [[9, 9, 9, 9, 9], [9, 5, 3, 1, 9], [9, 6, 4, 2, 9]]
UPRIGHT = [[1, 2], [3, 4], [5, 6]]
UNTRIMMED = [[0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 2, 0], [0, 3, 4, 0], [0, 5, 6, 0], [0, 0, 0, 0]]
ROTATED = {"frame": {"x": 1, "y": 1, "w": 2, "h": 3}, "rotated": True}
TRIM = {"trimmed": True, "spriteSourceSize": {"x": 1, "y": 2, "w": 2, "h": 3}, "sourceSize": {"w": 4, "h": 6}}
DOT = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}


def save(path, grays):
    Image.fromarray(np.array(grays, np.uint8)).save(path)


def grays(frames, choice):
    return frames.pixels[frames.resolve(choice)][..., 0].tolist()


@pytest.fixture
def load(tmp_path):
    """Reads JSON from a dict, or XML from text, beside the image `sheet.png`."""

    def load(content, encoding="utf-8"):
        save(tmp_path / "sheet.png", PACKED)
        name, text = ("sheet.XML", content) if isinstance(content, str) else ("sheet.json", json.dumps(content))
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_frames(tmp_path / name)

    return load


def xml(*frames, image="stale.png"):
    return f'<TextureAtlas imagePath="{image}">{"".join(f"<SubTexture {it}/>" for it in frames)}</TextureAtlas>'


def dots(*names):
    return [f'name="{name}" x="0" y="0" width="1" height="1"' for name in names]


@pytest.mark.parametrize("form", ["hash", "array", "phaser"])
@pytest.mark.parametrize(("entry", "expected"), [(ROTATED, UPRIGHT), (ROTATED | TRIM, UNTRIMMED)])
def test_texturepackers_rotated_frames_stand_upright(load, form, entry, expected):
    array = {"frames": [{"filename": "a.png", **entry}]}
    forms = {"hash": {"frames": {"a.png": entry}}, "array": array, "phaser": {"textures": [array]}}
    assert grays(load(forms[form]), "a") == expected


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ('rotated="false"', [[5, 3, 1], [6, 4, 2]]),
        ('rotated="true"', UPRIGHT),
        ('rotated="true" frameX="-1" frameY="-2.0" frameWidth="4" frameHeight="6"', UNTRIMMED),
        ('frameX="0" frameY="-1" frameWidth="4" frameHeight="3"', [[0, 0, 0, 0], [5, 3, 1, 0], [6, 4, 2, 0]]),
    ],
)
def test_an_xml_box_is_measured_as_it_lies_in_the_image(load, more, expected):
    assert grays(load(xml(f'name="a.png" x="1" y="1" width="3" height="2" {more}')), "a") == expected


def test_a_frame_that_was_trimmed_to_nothing_is_clear(load):
    empty = 'x="0" y="0" width="0" height="0"'
    frames = load(xml(empty, f'{empty} frameWidth="2" frameHeight="1"'))
    assert [grays(frames, 0), grays(frames, 1)] == [[[0]], [[0, 0]]]


def test_a_phaser_atlas_has_several_images(load, tmp_path):
    save(tmp_path / "more.png", [[77]])
    pages = [
        {"image": f"{it}.png", "frames": [{"filename": f"go{at}", **DOT}]} for at, it in enumerate(["sheet", "more"])
    ]
    frames = load({"textures": pages})
    assert [grays(frames, it) for it in frames.resolve("go").frames] == [[[9]], [[77]]]
    assert [it.name for it in frames.files] == ["sheet.json", "sheet.png", "more.png"]
    (tmp_path / "more.png").unlink()
    with pytest.raises(RampfireError, match=r"put more\.png beside it"):
        load({"textures": pages})


def test_pixis_animations_come_before_series_and_one_that_lacks_a_frame_is_refused_alone(load):
    animations = {"go": ["go1", "go0", "go1"], "die": ["go0", "elsewhere"], "go0": ["go1"], "odd": {"fps": 3}}
    frames = load({"frames": {"go0": DOT, "go1": DOT}, "animations": animations})
    assert frames.clips == {"go": Timing((1, 0, 1), (1 / 12,) * 3), "go0": 0, "go1": 1}
    with pytest.raises(RampfireError, match="the animation 'die' plays 'elsewhere', which is not in this file"):
        frames.resolve("die")


@pytest.mark.parametrize("form", ["json", "xml"])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("run10,idle,run2,run1", {"run": (3, 2, 0)}),
        ("walk_02.png,walk_01.PNG,hit_1.png", {"walk": (1, 0)}),
        ("attack/0002,attack/0001,a/b-1,a/b-2", {"attack": (1, 0), "a/b": (2, 3)}),
        ("Run (2).png,Run (1).png", {"Run": (1, 0)}),
        ("cut1_0,cut2_0,cut1_1,cut2_1", {"cut1": (0, 2), "cut2": (1, 3)}),
        ("run0,run1,run", {}),
        ("run0.png,run1.png,run.png", {}),
        ("all0,all1,0,1", {}),
    ],
)
def test_numbered_names_make_an_animation_unless_a_frame_has_its_name(load, form, names, expected):
    names = names.split(",")
    frames = load(xml(*dots(*names)) if form == "xml" else {"frames": [{"filename": it, **DOT} for it in names]})
    timings = {name: clip for name, clip in frames.clips.items() if isinstance(clip, Timing)}
    assert timings == {name: Timing(order, (1 / 12,) * len(order)) for name, order in expected.items()}
    assert [frames.resolve(name) for name in (*names, None)] == [*range(len(names)), 0]
    assert frames.resolve("all").seconds == (1 / 12,) * len(names)


def test_a_name_as_written_comes_before_one_without_its_ending(load):
    assert load(xml(*dots("a", "a.png", "b.png", "all.png"))).clips == {
        "a": 0,
        "a.png": 1,
        "b": 2,
        "b.png": 2,
        "all.png": 3,
    }


def test_an_aseprite_export_keeps_its_times_and_with_tags_has_no_series(folder):
    def clips(tags):
        (folder / "a.json").write_text(aseprite(tags).replace(".ase", ""))
        return read_frames(folder / "a.json").clips

    assert clips([])["hero"].seconds == (0.1, 0.2, 0.05, 0.15)
    assert "hero" not in clips([{"name": "go", "from": 0, "to": 1}])


def test_one_large_frame_does_not_count_for_all_the_small_ones(load):
    assert len(load({"frames": [DOT | {"sourceSize": {"w": 2048, "h": 2048}}, *[DOT] * 99]}).pixels) == 100


@pytest.mark.parametrize(
    ("declared", "encoding"), [("UTF-8", "utf-8-sig"), ("UTF-16", "utf-16"), ("ISO-8859-1", "latin-1")]
)
def test_xml_reads_the_same_however_it_was_saved(load, declared, encoding):
    head = f'<?xml version="1.0" encoding="{declared}"?>\r\n<!DOCTYPE TextureAtlas>\r\n<!-- packed -->\r\n'
    assert load(head + xml(*dots("épée &amp; co"), image="C:\\art\\SHEET.png"), encoding).clips == {"épée & co": 0}


def test_a_comment_may_come_before_the_xml_declaration(load):
    assert load('<!--\nPacked\n-->\n<?xml version="1.0"?>' + xml(*dots("a")), "utf-8-sig").clips == {"a": 0}


def test_an_accent_matches_however_it_is_stored(load):
    frames = load({"frames": {"a": DOT, "e\u0301.png": DOT}, "animations": {"go": ["\xe9.png", "a"]}})
    assert [frames.resolve(it) for it in ("\xe9", "\xe9.png", "e\u0301.png")] == [1] * 3
    assert frames.resolve("go").frames == (1, 0)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (xml(*dots("a"))[:-3], "not an XML atlas: .*line 1"),
        ("<map/>", "starts with <map>"),
        ('<?xml version="1.0" encoding="klingon"?><TextureAtlas/>', "unknown encoding"),
        ('<TextureAtlas><sprite n="a"/></TextureAtlas>', "no <SubTexture>; export it in the Starling"),
        ('<!DOCTYPE a [<!ENTITY e "ha">]>' + xml(*dots("&e;")), "declares entities"),
        (xml('x="0" y="0" width="1"'), r"missing required field `height`.*SubTexture\[0\]"),
        (xml('x="0.5" y="0" width="1" height="1"'), r"SubTexture\[0\].x"),
        (xml('x="5" y="0" width="1" height="1"'), "frame 0 lies outside the image, which is 5x3"),
        (xml(dots("a")[0] + ' frameX="1" frameWidth="2" frameHeight="2"'), "does not fit in its untrimmed size, 2x2"),
        (xml(dots("a")[0] + ' frameWidth="4097" frameHeight="2"'), "4096 pixels a side"),
        (xml(*[dots("a")[0] + ' frameWidth="4096" frameHeight="4096"'] * 5), "67,108,864 pixels"),
        (xml(*[""] * 65_537), "65,536 frames"),
        ({"frames": [{"frame": {"x": 0, "y": 0, "w": 5, "h": 3}, "rotated": True}]}, "frame 0 lies outside"),
        ({"frames": [DOT | {"triangles": [[0, 1, 2]]}]}, "polygons"),
        ({"textures": [{"frames": [DOT]}] * 257}, "length <= 256"),
        ({"textures": [{"frames": [DOT] * 32_769}] * 2}, "65,536 frames"),
    ],
    ids=lambda it: str(it)[:30],
)
def test_a_bad_atlas_is_named_with_its_cause(load, content, message):
    with pytest.raises(RampfireError, match=rf"sheet\.(XML|json): .*{message}"):
        load(content)


def test_a_folder_plays_its_images_in_natural_order(tmp_path):
    (folder := tmp_path / "héros.v2").mkdir()
    names = ["e\u0301pe\u0301e.bmp", "run1.png", "run2.PNG", "run10.png", "Stand.png"]
    for number, name in enumerate(names):
        save(folder / name, [[number] * (number + 1)])
    for name in (".hidden.png", "._run1.png", "notes.txt", "source.aseprite"):
        (folder / name).write_text("no image")
    (folder / "inner.png").mkdir()
    frames = read_frames(folder)
    assert [grays(frames, it) for it in range(5)] == [[[it] * (it + 1)] for it in range(5)]
    assert frames.resolve(None) == Timing((0, 1, 2, 3, 4), (1 / 12,) * 5)
    assert (frames.resolve("run").frames, frames.resolve("run10"), frames.resolve("épée")) == ((1, 2, 3), 3, 0)


def test_a_folder_is_an_image_source_but_a_name_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("walk", "orc", "mine", "."):
        Path(name).mkdir(exist_ok=True)
        save(f"{name}/0.png", [[7]])
    images = Images()
    images.add("mine", Image.fromarray(frame(0)))
    assert [images.get(it).width for it in ("walk", "walk/", Path("walk"), "orc/", "orc", "mine")] == [1] * 4 + [16] * 2
    for name in ("wlak", ""):
        with pytest.raises(RampfireError, match="unknown image"):
            images.get(name)
    monkeypatch.chdir("orc")
    assert images.get("walk").width == 1


def test_a_folder_that_is_empty_too_large_or_has_a_bad_image_is_named(tmp_path, monkeypatch):
    (folder := tmp_path / "frames").mkdir()
    with pytest.raises(RampfireError, match=r"frames: .*no image .* is directly in this folder"):
        read_frames(folder)
    for number in range(3):
        save(folder / f"{number}.png", [[0, 0]])
    monkeypatch.setattr(image_files, "MAX_PIXELS", 6)
    assert len(read_frames(folder).pixels) == 3
    (folder / "3.png").write_text("no image")
    with pytest.raises(RampfireError, match=r"3\.png: not an image"):
        read_frames(folder)
    save(folder / "3.png", [[0]])
    with pytest.raises(RampfireError, match="frames: its images may hold 6 pixels"):
        read_frames(folder)
    monkeypatch.setattr("rampfire.systems.assets.sheets.folder.MAX_FRAMES", 3)
    with pytest.raises(RampfireError, match=r"frames: .* may have 3 images"):
        read_frames(folder)


@needs_kit
def test_kenneys_atlas_equals_his_separate_files():
    toon = KIT / "figures" / "kenney_toon"
    atlas, files = read_frames(toon / "atlas" / "character_robot_sheet.xml"), read_frames(toon / "frames")
    assert len(atlas.pixels) == 45
    for name, count in (("walk", 8), ("run", 3), ("attack", 3)):
        packed, loose = (
            it.picture(it.resolve(key)).frames for it, key in ((atlas, name), (files, f"character_robot_{name}"))
        )
        # Each file was reduced to its own palette.
        shown = [it.astype(int) * it[..., 3:] / 255 for it in (packed, loose)]
        assert len(packed) == count and np.abs(shown[0] - shown[1]).mean(axis=(1, 2, 3)).max() < 1


@needs_kit
def test_real_frames_with_two_numbers_in_their_names():
    frames = read_frames(KIT / "figures" / "gothic_hero" / "frames" / "climb")
    assert [it.stem[-1] for it in frames.files[1:]] == list("1234567")
    assert frames.picture(frames.resolve(None)).frames.shape == (7, 96, 112, 4)
