"""Boxes, anchors, parts and outlines, on figures that the tests draw."""

import pickle

import esper
import numpy as np
import pytest
from hosting import Renderable, listed
from PIL import Image
from support import KIT, Wearing, as_image, blank, differs, needs_kit, noise, pasted, random_ramp, shot

from rampfire.components import (
    Aura,
    Burning,
    Clip,
    Clips,
    Frozen,
    Ghostly,
    Part,
    Position,
    RampCycle,
    RampfireError,
    Shadow,
    Sheet,
    Shielded,
    Sprite,
    Tile,
    TileMap,
    cues,
    looks,
)
from rampfire.tools.testing import assert_same

FRAMED = Wearing((looks.Overlay("solid", color="lime"),))
"""It covers just the figure's box."""


def extent(pixels, color=None):
    """Left, bottom, right and top of what is drawn, or of one color."""
    y, x = np.nonzero(differs(pixels, pixels[0, 0]) if color is None else (pixels[..., :3] == color).all(axis=-1))
    return x.min(), y.min(), x.max() + 1, y.max() + 1


def swing(folder):
    """A 10x20 figure in 48 px cells, whose third frame has a long sword."""
    cells = np.zeros((4, 48, 48, 4), np.uint8)
    cells[:, 20:40, 10:20] = noise(10, 20) // (64, 64, 64, 1) * (64, 64, 64, 1)
    cells[2, 5:28, 20:46] = np.where(np.eye(23, 26, dtype=bool)[..., None], 255, 0)
    Image.fromarray(np.hstack(cells)).save(folder / "swing.png")
    return Sheet(folder / "swing.png", 48), cells


@pytest.mark.parametrize("frame", ["all", 0, 2])
def test_a_swing_does_not_move_the_box(stage, tmp_path, frame):
    esper.create_entity(Position(1, 1), Sprite(swing(tmp_path)[0], frame=frame), FRAMED)
    stage.update(1)
    for _ in range(5):
        stage.update(1 / 12)
        assert extent(shot(stage), (0, 255, 0)) == (10, 8, 20, 28)


@pytest.mark.parametrize("knows_its_textures", [True, False])
def test_nor_that_of_an_adopted_sprite(stage, arcade, monsters, tmp_path, knows_its_textures):
    textures = [arcade.Texture(Image.fromarray(it)) for it in swing(tmp_path)[1]]
    monsters.append(sprite := arcade.Sprite(textures[2 * knows_its_textures], center_x=24, center_y=24))
    sprite.textures = textures * knows_its_textures
    esper.create_entity(Renderable(sprite), FRAMED)
    for texture in textures:
        stage.update(1)
        assert extent(listed(stage, monsters), (0, 255, 0)) == (10, 8, 20, 28)
        sprite.texture = texture
    sprite.texture = arcade.Texture(as_image(noise(48, 48)))
    stage.update(0)
    assert extent(listed(stage, monsters), (0, 255, 0)) == (0, 0, 48, 48)


def test_other_creatures_of_a_sheet_have_boxes_of_their_own(stage, tmp_path):
    cells = np.zeros((2, 32, 32, 4), np.uint8)
    cells[0, 24:, 8:20], cells[1, 2:, 2:30] = (120, 90, 60, 255), (40, 200, 60, 255)
    Image.fromarray(np.hstack(cells)).save(tmp_path / "both.png")
    esper.create_entity(Position(1.5, 1.5), sprite := Sprite(Sheet(tmp_path / "both.png", 32), frame=0), FRAMED)
    for sprite.frame, box in enumerate([(24, 16, 36, 24), (18, 16, 46, 46)]):
        stage.update(1)
        assert extent(shot(stage), (0, 255, 0)) == box


def test_box_overrides_and_turns_with_the_sprite(stage, tmp_path):
    esper.create_entity(Position(1, 1), sprite := Sprite(swing(tmp_path)[0], box=(2, 4, 6, 8)), FRAMED)
    stage.update(1)
    assert extent(shot(stage), (0, 255, 0)) == (2, 36, 8, 44)
    sprite.flip_x = True
    stage.update(0)
    assert extent(shot(stage), (0, 255, 0)) == (40, 36, 46, 44)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (10, 8, 20, 28)),
        ({"anchor": "feet"}, (19, 16, 29, 36)),
        ({"anchor": "feet", "scale": 2, "flip_x": True}, (14, 16, 34, 56)),
        ({"anchor": (10, 20)}, (24, 4, 34, 24)),
    ],
)
def test_anchors(stage, tmp_path, options, expected):
    esper.create_entity(Position(1, 1), Sprite(swing(tmp_path)[0], **options))
    stage.update(0)
    assert extent(shot(stage)) == expected


def test_a_tall_figure_has_the_depth_and_the_sight_of_its_tile(stage):
    stage.images.add("tree", Image.new("RGB", (16, 48), "lime"))
    esper.create_entity(level := TileMap(np.zeros((4, 4), int), [Tile("clear")]))
    esper.create_entity(Position(1, 0), Sprite("tree", anchor="feet"))
    esper.create_entity(Position(1, 1), Sprite("orc"))
    level.visible[2:] = False
    stage.update(1)
    assert (shot(stage)[:48, 16:32, :3] == (0, 255, 0)).all()
    level.visible[:] = True
    level.visible[0] = False
    stage.update(1)
    assert not (shot(stage)[..., :3] == (0, 255, 0)).all(axis=-1).any()


def test_numbers_drops_and_missiles_go_by_the_figure(make_stage):
    def film(left, top):
        esper.clear_database()
        stage = make_stage()
        stage.images.add("it", Image.fromarray(np.pad(noise(12, 30).astype(np.uint8), ((top, 3), (left, 60), (0, 0)))))
        one, other = (esper.create_entity(Position(x, 1), Sprite("it", anchor="feet")) for x in (1, 6))
        stage.update(0)
        stage.timeline.play(cues.Missile(one, other, image="solid", ramp=None), cues.Hit(other, 8, one, color="lime"))
        return np.array([(stage.update(0.2), shot(stage, (128, 96)))[1] for _ in range(3)])

    frames = film(0, 0)
    assert_same(film(41, 17), frames)
    _, bottom, _, top = extent(frames[0, :, 40:90])
    assert bottom <= 31 <= top and top - bottom < 4
    assert np.nonzero((frames[1, ..., 1] > 180) & (frames[1, ..., 0] + frames[1, ..., 2] == 0))[0].min() >= 46


@pytest.mark.parametrize("scale", [1, 0.5, 0.3, 0.125])
@pytest.mark.parametrize("shift", [0, 0.26, 0.5])
def test_an_outline_is_a_screen_pixel_wide_at_any_scale(stage, scale, shift):
    stage.images.add("square", Image.new("RGB", (32, 32), "blue"))
    outlined = Wearing((looks.Outline("red"),))
    esper.create_entity(Position(1 + shift / 16, 1 + shift / 16), Sprite("square", scale=scale), outlined)
    stage.update(1)
    for zoom in (1, 0.5):
        pixels = shot(stage, zoom=zoom)
        grown = np.subtract(extent(pixels, (255, 0, 0)), extent(pixels, (0, 0, 255))) * (-1, -1, 1, 1)
        assert set(grown.tolist()) <= {1, 2}


def test_a_solid_color_sprite_has_an_even_outline(stage, arcade, monsters):
    monsters.append(sprite := arcade.SpriteSolidColor(16, 10, 24, 24, (0, 0, 255)))
    esper.create_entity(Renderable(sprite), Wearing((looks.Outline("red"),)))
    stage.update(1)
    assert extent(listed(stage, monsters), (255, 0, 0)) == (15, 18, 33, 30)


@pytest.fixture
def wardrobe(stage):
    """A body, a sword that sticks out of it, and the two laid together by hand."""
    body, sword, ramp = noise(), noise(4, 12, seed=1), random_ramp(2)
    stage.images.add("body", as_image(body))
    stage.images.add("sword", as_image(sword))
    whole = np.zeros((16, 24, 4), int)
    whole[:, 4:20] = body
    whole[3:15, 18:22] = ramp.table[(sword[..., :3] @ (299, 587, 114) + 500) // 1000]
    stage.images.add("whole", as_image(whole))
    return Part("sword", ramp=ramp, offset=(8, 1))


@pytest.mark.parametrize("effect", [Frozen, Aura, Burning, Ghostly, Shielded, Shadow])
@pytest.mark.parametrize("flip_x", [False, True])
def test_parts_are_one_figure_to_every_effect_and_to_a_shatter(stage, wardrobe, effect, flip_x):
    def film(image, parts):
        stage.settle()
        esper.clear_database()
        stage.clock.seek(0)
        entity = esper.create_entity(Position(1.5, 1.5), Sprite(image, parts=parts, flip_x=flip_x), effect())
        stage.update(1)
        whole = shot(stage)
        stage.shatter(entity)
        stage.update(0.2)
        return np.array([whole, shot(stage)])

    assert_same(film("body", [wardrobe]), film("whole", []))


def test_changing_a_part_is_a_write_and_a_doll_pickles(stage, wardrobe):
    entity = esper.create_entity(Position(1, 1), sprite := Sprite("body"))
    stage.update(0)
    bare = shot(stage)
    sprite.parts += (wardrobe,)
    stage.update(0)
    armed = shot(stage)
    assert extent(armed) == (16, 16, 34, 32)
    esper.add_component(entity, loaded := pickle.loads(pickle.dumps(sprite)))
    stage.update(0)
    assert_same(shot(stage), armed)
    loaded.parts = [Part("sword", behind=True)]
    stage.update(0)
    assert_same(shot(stage), bare)
    with pytest.raises(AttributeError):
        loaded.parts.append("sword")


def test_a_translucent_part_is_blended(stage):
    stage.images.add("body", as_image(body := noise()))
    stage.images.add("veil", as_image(veil := noise(seed=1, alpha=None)))
    esper.create_entity(Position(0, 0), Sprite("body", parts=["veil"]))
    stage.update(0)
    assert_same(shot(stage), pasted(pasted(blank(), body, 0, 0), veil, 0, 0), within=1)


def test_each_part_plays_its_own_frames(stage, tmp_path):
    for name, size, count, milliseconds in (("body", 16, 2, 200), ("gem", 4, 3, 70)):
        first, *rest = (Image.new("RGB", (size, size), (50 * (it + 1), 0, 0)) for it in range(count))
        first.save(tmp_path / f"{name}.gif", save_all=True, append_images=rest, duration=milliseconds)
    esper.create_entity(Position(0, 0), Sprite(tmp_path / "body.gif", parts=[tmp_path / "gem.gif"]))
    stage.update(0.005)
    for step in range(200):
        milliseconds = 5 + 50 * step
        assert shot(stage)[[0, 8], [0, 8], 0].tolist() == [
            50 + milliseconds // 200 % 2 * 50,
            50 + milliseconds // 70 % 3 * 50,
        ]
        stage.update(0.05)


def test_a_part_keeps_to_the_frame_or_the_clip_of_its_body(stage, tmp_path):
    for name, side, channel in (("body", 16, 0), ("hat", 4, 1)):
        cells = np.zeros((side, 3 * side, 3), np.uint8)
        cells[..., channel] = np.repeat([50, 100, 150], side)
        Image.fromarray(cells).save(tmp_path / f"{name}.png")
    body, hat = Sheet(tmp_path / "body.png", 16), Sheet(tmp_path / "hat.png", 4)
    entity = esper.create_entity(Position(0, 0), sprite := Sprite(body, frame=1, parts=[hat]))
    stage.update(0)
    assert shot(stage)[8, 8, 1] == 100
    body, hat = (Clips(idle=Clip(it, [0]), cheer=Clip(it, [2])) for it in (body, hat))
    sprite.image, sprite.parts, sprite.frame = body, [hat], None
    stage.update(0)
    stage.timeline.play(cues.Animate(entity, "cheer"))
    stage.update(0.02)
    assert shot(stage)[[0, 8], [0, 8], [0, 1]].tolist() == [150, 150]


def test_a_part_in_a_cycling_ramp_cycles(stage):
    stage.images.add("gem", Image.new("RGB", (4, 4), (0, 0, 0)))
    ramp = random_ramp(1)
    esper.create_entity(Position(0, 0), Sprite("orc", parts=[Part("gem", ramp=RampCycle(ramp, hz=0.5))]))
    stage.update(2.51)
    assert shot(stage)[8, 8].tolist() == ramp.table[-64].tolist()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"anchor": "top"}, "anchor must be 'center', 'feet' or a pixel"),
        ({"box": (1, 2, 3)}, r"box must be \(left, top, width, height\)"),
        ({"box": (1, 2, 0, 4)}, "box's size"),
        ({"parts": "sword.png"}, "parts must be a list"),
        ({"parts": [3]}, "Part.image"),
    ],
)
def test_bad_fields_fail_where_they_are_written(fields, message):
    with pytest.raises(RampfireError, match=message):
        Sprite("orc", **fields)


@needs_kit
@pytest.mark.parametrize("strip", ["Idle", "Attack1"])
def test_the_box_of_a_bought_pack(stage, strip):
    hero = Clips(**{it: Sheet(KIT / "figures" / "martial_hero" / f"{it}.png", 200) for it in ("Idle", "Attack1")})
    esper.create_entity(Position(5.75, 5.75), Sprite(hero, frame=strip), FRAMED)
    stage.update(1)
    assert np.abs(np.subtract(extent(shot(stage, (200, 200)), (0, 255, 0)), (76, 78, 113, 130))).max() <= 2
