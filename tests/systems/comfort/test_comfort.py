"""The comfort settings."""

import esper
import numpy as np
import pytest
from support import Wearing, as_image, image_widget, lit_map, noise, orc, shot, widget_shot

from rampfire.components import (
    Levitating,
    Position,
    Sprite,
    Stunned,
    cues,
    looks,
)
from rampfire.systems.comfort import INSTANT
from rampfire.systems.transitions import Transition
from rampfire.tools.testing import assert_same


@pytest.mark.parametrize(("speed", "seconds"), [(0.5, 2), (4, 0.25), (INSTANT, 0)])
def test_speed_scales_cues_bursts_reveals_and_transitions(stage, speed, seconds):
    stage.comfort.speed = speed
    level, widget = lit_map(), image_widget(noise())
    widget.comfort = stage.comfort
    stage.update(0)
    for start, thing in (
        (lambda: stage.timeline.play(cues.Step(orc(0), (1, 2), seconds=1)), stage),
        (lambda: stage.shatter(orc(0), 1), stage),
        (lambda: stage.reveal(level.visible, (0, 0), 1, replay=True), stage),
        (lambda: widget.show("red", Transition("iris", 1)), widget),
    ):
        start()
        thing.update(seconds * 0.9)
        assert thing.busy == (seconds > 0)
        thing.update(seconds * 0.1)
        assert not thing.busy


@pytest.mark.parametrize("clock_speed", [1, 50])
def test_there_are_at_most_three_flashes_a_second_whatever_is_asked(stage, clock_speed):
    stage.clock.speed, brightness = clock_speed, []
    for frame in range(180):
        if frame % 4 == 0:
            stage.timeline.play(cues.ScreenFlash("white", 0.04 * clock_speed))
        stage.update(1 / 60)
        brightness.append(shot(stage, (4, 4))[0, 0, 0])
    starts = np.flatnonzero(np.diff([20, *brightness]) > 0)
    assert len(starts) == 9 and (starts[3:] - starts[:-3] >= 60).all()


def test_shake_scales_and_reduced_motion_stills_what_is_only_for_show(stage):
    def shake():
        stage.timeline.play(cues.Shake(1))
        stage.update(0.02)
        offset = stage.timeline.shake
        stage.settle()
        return np.array(offset)

    full = shake()
    stage.comfort.shake = 0.5
    assert abs(full).min() > 8 and shake() == pytest.approx(full / 2, abs=1)
    stage.comfort.reduced_motion = True
    entity = orc(1, 1, Levitating(), Stunned())
    feet = {(stage.update(0.37), shot(stage)[21:28].tobytes())[1] for _ in range(5)}
    assert not shake().any() and len(feet) == 1
    assert any("comfort" in it.reason for it in stage.explain(entity))

    widget = image_widget(noise(seed=1))
    widget.comfort = stage.comfort
    widget.show(as_image(noise()), "swirl").seek(0.5)
    assert_same(widget_shot(widget), (noise(seed=1) + noise()) / 2, within=1)


def test_high_contrast_outlines_creatures_and_shows_them_in_full(stage):
    stage.images.add("noise", as_image(noise()))
    lit_map().ambient = "black"
    esper.create_entity(Position(1, 1), Sprite("noise"))
    stage.update(1)
    dark = shot(stage)
    stage.comfort.high_contrast = True
    stage.update(0)
    frame = shot(stage)
    assert_same(frame[16:32, 16:32], noise())
    assert (frame[32, 16:32] == 255).all() and frame[50:, :, :3].mean() > 15
    stage.comfort.high_contrast = False
    stage.update(0)
    assert_same(shot(stage), dark)


def test_a_huge_overlay_cannot_flicker_past_the_limit(stage, tmp_path):
    black, white = (as_image(np.full((1, 1, 3), level)) for level in (0, 255))
    black.save(path := tmp_path / "strobe.gif", save_all=True, append_images=[white], duration=20)
    orc(0, 0, Wearing((looks.Overlay(path, size=(100, 100)),)))
    stage.update(1)
    brightness = [(stage.update(1 / 60), shot(stage, (4, 4))[0, 0, 0])[1] for _ in range(121)]
    assert (np.diff(brightness) > 0).sum() == 6


def luminance(pixels):
    unit = pixels[..., :3] / 255
    return np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("floor", [(255, 255, 255), (214, 214, 222), (119, 119, 119), (0, 0, 0), (40, 200, 60)])
def test_high_contrast_holds_three_to_one_on_any_floor(stage, floor):
    stage.comfort.high_contrast = True
    stage.images.add("pale", as_image(np.full((16, 16, 3), floor)))
    esper.create_entity(Position(1, 1), Sprite("pale"))
    stage.update(1)
    levels = luminance(shot(stage, background=(*floor, 255))) + 0.05
    ratios = np.maximum(levels / levels[0, 0], levels[0, 0] / levels)
    for edge in (ratios[32:34, 16:32], ratios[14:16, 16:32], ratios[16:32, 14:16].T, ratios[16:32, 32:34].T):
        assert edge.max(axis=0).min() >= 3


@pytest.mark.parametrize("seconds_apart", [0, 0.02])
def test_past_the_limit_a_blast_is_dimmed_and_not_left_out(stage, seconds_apart):
    for number in range(6):
        stage.timeline.play(cues.Blast((4 + 9 * number, 4), 3), hurry=False)
        stage.update(seconds_apart)
    stage.update(0.1)
    peaks = shot(stage, (54 * 16, 9 * 16))[..., 0].max(axis=0).reshape(6, -1).max(axis=1)
    assert (peaks[:3] == 255).all()
    assert ((peaks[3:] > 100) & (peaks[3:] < 150)).all() if seconds_apart else (peaks == 255).all()


def test_past_the_limit_a_flare_is_dimmed_and_not_left_out(stage):
    def gain():
        stage.timeline.play(cues.Flare((2, 2), "white", 12))
        stage.update(0.05)
        lit = shot(stage)
        stage.settle()
        return (lit - shot(stage)).max()

    lit_map()
    stage.comfort.flashes_per_second = 1
    stage.update(1)
    assert gain() > 4 * (dimmed := gain()) and dimmed > 3
