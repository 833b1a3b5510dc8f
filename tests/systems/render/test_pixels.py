"""Law 4: pixels are exact. Every answer is worked out in numpy."""

import esper
import numpy as np
import pytest
from support import Hexed, Wearing, as_image, blank, differs, every_effect, luma, noise, pasted, random_ramp, shot

from rampfire.components import Aura, Burning, Frozen, Position, RampfireError, Sheet, Sprite, looks
from rampfire.tools.testing import assert_same


def show(stage, pixels, *effects, at=(1, 1), **sprite):
    stage.images.add(name := f"image {len(stage.images.names())}", as_image(pixels))
    entity = esper.create_entity(Position(*at), Sprite(name, **sprite), *effects)
    stage.update(1)
    return entity


def through(ramp, pixels):
    return np.dstack([ramp.table[luma(pixels)][..., :3], pixels[..., 3]])


def test_a_plain_sprite_is_its_own_pixels(stage):
    show(stage, pixels := noise())
    assert_same(shot(stage), pasted(blank(), pixels, 16, 16))


def test_translucent_pixels_have_no_fringe(stage):
    show(stage, pixels := noise(alpha=None))
    assert_same(shot(stage), pasted(blank(), pixels, 16, 16), within=1.5)
    assert_same(shot(stage, background=(0, 0, 0, 0))[16:32, 16:32, 3:], pixels[..., 3:])


def test_an_odd_size_on_half_pixels_loses_no_row_or_column(stage):
    show(stage, pixels := noise(15, 13))
    assert_same(shot(stage), pasted(blank(), pixels, 17, 18))


@pytest.mark.parametrize(
    ("options", "transform"),
    [
        ({"flip_x": True}, lambda pixels: pixels[:, ::-1]),
        ({"flip_y": True}, lambda pixels: pixels[::-1]),
        ({"angle": 90}, lambda pixels: pixels.swapaxes(0, 1)[::-1]),
        ({"scale": 2}, lambda pixels: pixels.repeat(2, 0).repeat(2, 1)),
        ({"color": (255, 0, 255)}, lambda pixels: pixels * (1, 0, 1, 1)),
        ({"visible": False}, lambda pixels: pixels * 0),
    ],
)
def test_the_sprites_fields(stage, options, transform):
    show(stage, pixels := noise(16, 8), **options)
    expected = transform(pixels)
    assert_same(shot(stage), pasted(blank(), expected, 24 - expected.shape[1] // 2, 24 - expected.shape[0] // 2))


def test_every_gray_through_256_ramps_is_the_table(make_stage):
    stage = make_stage(tile_size=1)
    stage.images.add("grays", as_image(np.arange(256).repeat(3).reshape(1, 256, 3)))
    ramps = [random_ramp(row) for row in range(256)]
    for row, ramp in enumerate(ramps):
        esper.create_entity(Position(127.5, row), Sprite("grays", ramp=ramp))
    stage.update(0)
    assert_same(shot(stage, (256, 256)), np.array([ramp.table for ramp in ramps]))


def test_ramps_stay_right_as_rows_are_reclaimed(stage):
    show(stage, still := noise(seed=1), at=(0, 0), ramp=random_ramp(0))
    sprite = esper.component_for_entity(show(stage, pixels := noise()), Sprite)
    for seed in range(1, 530):
        sprite.ramp = random_ramp(seed)
        stage.update(0)
        if seed % 16 in (0, 15):
            expected = pasted(blank(), through(random_ramp(0), still), 0, 0)
            assert_same(shot(stage), pasted(expected, through(sprite.ramp, pixels), 16, 16))


def test_images_stay_right_as_the_atlas_grows_and_is_swept(stage):
    show(stage, still := noise(), at=(0, 0))
    esper.create_entity(Position(2, 2), Sprite("changing", scale=0.125))
    for seed in range(300):
        pixels = noise(seed=seed)
        stage.images.add("changing", as_image(pixels.repeat(8, 0).repeat(8, 1)))
        stage.update(0)
        assert_same(shot(stage), pasted(pasted(blank(), still, 0, 0), pixels, 32, 32))
    assert len(stage.effects.plan.images.entries) < 280


def test_looks_apply_as_ramp_then_recolor_then_tint(stage):
    own, other = random_ramp(1), random_ramp(2)
    show(stage, pixels := noise(alpha=None), Wearing((looks.Tint("#2080ff", 0.3), looks.Recolor(other, 0.6))), ramp=own)
    colored = through(own, pixels).astype(int)
    expected = 0.4 * colored + 0.6 * through(other, colored)
    expected[..., :3] = 0.7 * expected[..., :3] + 0.3 * np.array([0x20, 0x80, 0xFF])
    assert_same(shot(stage), pasted(blank(), expected, 16, 16), within=2)


def test_a_second_recolor_gets_a_pass_and_cancels_nothing(stage):
    first, second = random_ramp(1), random_ramp(2)
    entity = show(stage, pixels := noise(alpha=None), Wearing((looks.Recolor(first, 0.5), looks.Recolor(second, 0.25))))
    assert [step.route for step in stage.explain(entity)] == ["in_place", "over"]
    expected = 0.75 * (0.5 * pixels + 0.5 * through(first, pixels)) + 0.25 * through(second, pixels)
    assert_same(shot(stage), pasted(blank(), expected, 16, 16), within=2.5)


@pytest.mark.parametrize("color", [(0, 0, 0), (200, 30, 30), (255, 255, 255)])
def test_frost_turns_any_sprite_blue_and_stays_on_its_pixels(stage, color):
    show(stage, np.full((16, 16, 4), (*color, 255)), Frozen(), color="red")
    frame = shot(stage)
    red, green, blue, _ = frame[24, 24]
    assert blue >= max(red, green, 90)
    assert differs(frame, blank()).sum() == 256


def test_frost_with_crystals_reaches_past_the_feet_and_leaves_the_head_as_it_was(stage):
    show(stage, noise(), frost := Frozen())
    plain, frost.crystals = shot(stage), True
    stage.update(0)
    y, x = np.nonzero(differs(shot(stage), plain))
    assert x.min() < 16 and x.max() >= 32 and y.min() <= 16 and y.max() < 28


def test_an_outline_reaches_past_the_sprites_rectangle(stage):
    show(stage, pixels := noise(), Hexed(strength=0))
    expected = blank()
    expected[15:33, 16:32] = expected[16:32, 15:33] = (238, 130, 238, 255)
    assert_same(shot(stage), pasted(expected, pixels, 16, 16))


def test_a_broken_outline_keeps_off_the_ground(stage):
    show(stage, pixels := noise(), Wearing((looks.Outline("violet", broken=True),)))
    expected = blank()
    expected[16:33, 16:32] = expected[16:32, 15:33] = (238, 130, 238, 255)
    assert_same(shot(stage), pasted(expected, pixels, 16, 16))


def test_an_outline_does_not_show_through_a_translucent_body(stage):
    show(stage, pixels := noise(alpha=100), Hexed(strength=0))
    assert_same(shot(stage)[16:32, 16:32], pasted(blank(), pixels, 16, 16)[16:32, 16:32], within=1.5)


@every_effect
def test_nothing_is_culled_early_at_the_screens_edge(stage, effect):
    show(stage, noise(), effect())
    whole = shot(stage)
    for cut in (8, 14, 34, 44):
        assert_same(shot(stage, (64 - cut, 64), shift=(cut, 0)), whole[:, cut:], within=1)
        assert_same(shot(stage, (64, cut)), whole[:cut], within=1)


@pytest.mark.parametrize("zoom", [0.37, 1, 1.5, 2.31, 7])
@pytest.mark.parametrize("shift", [(0, 0), (0.5, 0.5), (0.173, 0.91)])
def test_neighbors_have_no_seams_and_no_bleed(stage, zoom, shift):
    stage.images.add("red", as_image(np.full((16, 16, 3), (255, 0, 0))))
    stage.images.add("green", as_image(np.full((16, 16, 3), (0, 255, 0))))
    esper.create_entity(Position(-9, -9), Sprite("green"))
    for y, x in np.ndindex(8, 8):
        esper.create_entity(Position(x, y), Sprite("red"))
    stage.update(0)
    assert (shot(stage, (40, 40), zoom, shift=shift) == (255, 0, 0, 255)).all()


def test_depth_goes_by_layer_then_y_then_id(stage):
    images = [noise(seed=seed) for seed in range(4)]
    show(stage, images[3], at=(1, 1.5), layer=1)
    show(stage, images[1], at=(1.25, 1))
    show(stage, images[2], at=(1.5, 1))
    show(stage, images[0], at=(1.75, 1.25))
    expected = blank()
    for pixels, corner in zip(images, [(28, 20), (20, 16), (24, 16), (16, 24)], strict=True):
        expected = pasted(expected, pixels, *corner)
    assert_same(shot(stage), expected)


@every_effect
def test_nothing_shows_through_the_pillar_in_front(stage, effect):
    show(stage, pillar := noise(16, 48), at=(1.5, 1))
    entity = show(stage, noise(seed=1), effect(), at=(1, 1.25))
    assert_same(shot(stage)[:48, 24:40], pillar)
    stage.shatter(entity)
    stage.update(0.1)
    assert_same(shot(stage)[:48, 24:40], pillar)


def test_an_aura_stays_behind_its_body(stage):
    show(stage, pixels := noise(), Aura())
    frame = shot(stage)
    assert_same(frame[16:32, 16:32], pixels)
    assert differs(frame, blank())[16:32, [15, 32]].all()


def test_one_gray_flame_gives_three_fires(stage):
    fire = Burning()
    show(stage, np.zeros((16, 16, 4), int), fire)
    strongest = {}
    for fire.ramp in ("fire", "frostfire", "hellfire"):
        stage.update(0)
        strongest[fire.ramp] = shot(stage, background="black").sum(axis=(0, 1))[:3].argsort().tolist()
    assert strongest["fire"] == [2, 1, 0] and strongest["frostfire"] == [0, 1, 2] and strongest["hellfire"][0] == 1


def test_a_sprite_may_be_one_of_arcades_resources(stage):
    import arcade

    name = ":resources:images/enemies/frog.png"
    esper.create_entity(Position(1.5, 1.5), sprite := Sprite(str(arcade.resources.resolve(name)), scale=0.5))
    stage.update(0)
    expected = shot(stage)
    sprite.image = name
    stage.update(0)
    assert differs(expected, blank()).sum() > 200
    assert_same(shot(stage), expected)
    assert stage.images.get(Sheet(name, 64), 3).width == 64
    sprite.image = ":resources:images/toad.png"
    with pytest.raises(RampfireError, match="no such resource"):
        stage.update(0)
