"""Playback, the image widget, the hex menu and the sun meter."""

import arcade
import numpy as np
import pytest
from support import BACKGROUND, as_image, blank, differs, image_widget, noise, shot, widget_shot

from rampfire.components import RampfireError
from rampfire.systems.comfort import INSTANT, Comfort
from rampfire.systems.transitions import Transition
from rampfire.systems.widgets import HexMenu, ImageWidget, SunMeter
from rampfire.tools.testing import assert_same, step

pytestmark = pytest.mark.usefixtures("window")
A, B, C = (noise(64, 64, seed) for seed in range(3))
BOX = arcade.LBWH(0, 0, 64, 64)


def test_a_moment_is_the_same_however_it_is_reached():
    frames = []
    for rate in (2, 30, 144):
        widget = image_widget(A)
        widget.show(as_image(B), Transition("swirl", 1.3))
        step(widget, 0.5, rate)
        frames.append(widget_shot(widget))
    assert_same(frames[0], frames[1])
    assert_same(frames[0], frames[2])


def test_it_reverses_replays_seeks_and_skips_and_calls_back_once():
    widget, calls = image_widget(A), []
    playback = widget.show(new := as_image(B), Transition("iris", 1), on_done=lambda: calls.append(playback.progress))
    widget.update(0.25)
    quarter = widget_shot(widget)
    widget.update(0.5)
    playback.reverse()
    widget.update(0.5)
    assert_same(widget_shot(widget), quarter)
    assert widget.busy and not calls
    widget.update(9)
    assert_same(widget_shot(widget), A)
    assert widget.image is not new and not widget.busy
    playback.replay()
    playback.paused = True
    playback.seek(0.25)
    widget.update(9)
    assert_same(widget_shot(widget), quarter)
    playback.skip()
    widget.update(0)
    assert_same(widget_shot(widget), B)
    assert calls == [0] and widget.image is new


@pytest.mark.parametrize("kind", ["burn", "tiles_random", "hex_flip"])
def test_an_interruption_starts_from_what_is_on_screen(kind):
    widget, calls = image_widget(A), []
    first = widget.show(as_image(B), kind, on_done=lambda: calls.append("first"))
    widget.update(0.4)
    showing = widget_shot(widget)
    widget.show(as_image(C), Transition("crossfade", 1), on_done=lambda: calls.append("second"))
    assert_same(widget_shot(widget), showing)
    first.replay()
    widget.update(0.5)
    assert_same(widget_shot(widget), (showing + C) / 2, within=1)
    step(widget, 1)
    assert calls == ["first", "second"] and first.was_interrupted


def test_reversed_after_an_interruption_it_rests_on_a_whole_image():
    widget = image_widget(A)
    widget.show(as_image(B), "crossfade").seek(0.5)
    widget.show(as_image(C), "crossfade").reverse()
    assert_same(widget_shot(widget), B)


def test_every_move_calls_back_when_skipped_or_taken_over():
    widget, calls = image_widget(A), []
    slow = widget.animate(5, x=1, on_done=lambda: calls.append("skipped"))
    lost = widget.animate(5, alpha=0.5, on_done=lambda: calls.append("taken over"))
    widget.animate(0.1, alpha=0, on_done=slow.skip)
    step(widget, 0.2)
    assert calls == ["taken over", "skipped"] and lost.was_interrupted and not widget.busy


def test_no_time_is_a_cut_and_a_callback_may_start_the_next():
    widget, slides = image_widget(A), [B, C]

    def show_next():
        if slides:
            widget.show(as_image(slides.pop(0)), Transition("burn", 0), on_done=show_next)

    show_next()
    assert_same(widget_shot(widget), B)
    widget.update(0)
    assert_same(widget_shot(widget), C)


def test_images_of_other_sizes_are_fitted():
    wide = noise(32, 16)
    doubled, expected = wide.repeat(2, 0).repeat(2, 1), blank()
    expected[16:48] = doubled
    fits = {"contain": expected, "cover": wide[:, 8:24].repeat(4, 0).repeat(4, 1), "stretch": doubled.repeat(2, 0)}
    for fit, picture in fits.items():
        widget = ImageWidget(BOX, as_image(A), fit=fit, pixelated=True)
        widget.show(as_image(wide), Transition("swipe_up", 1))
        widget.update(0.5)
        assert_same(widget_shot(widget), np.concatenate([picture[:32], A[32:]]))


def test_curves_move_scale_and_fade_a_widget():
    widget, calls = ImageWidget(arcade.LBWH(0, 0, 8, 8), "white"), []
    widget.animate(1, "in_quad", x=84, y=44, on_done=lambda: calls.append(widget.x))
    widget.animate(2, "linear", scale=5, alpha=0)
    widget.update(0.5)
    expected = blank().astype(float)
    expected[6:22, 16:32] += (255 - expected[6:22, 16:32]) * 0.75
    assert_same(shot(widget), expected, within=1)
    widget.animate(1, "out_back", y=0)
    widget.settle()
    assert (widget.x, widget.y, widget.scale, calls, widget.busy) == (84, 0, 5, [84], False)
    with pytest.raises(RampfireError, match="did you mean 'alpha'"):
        widget.animate(alfa=1)


def test_the_hex_menu_covers_and_then_leaves_an_oval_with_a_band_of_smaller_hexes():
    menu = HexMenu(arcade.LBWH(0, 0, 400, 300), radius_px=9, oval=(0.4, 0.4), decay=1, idle_seconds=2)
    assert differs(widget_shot(menu), np.array(BACKGROUND)).mean() > 0.99
    playback = menu.open((0.2, 0.9), seconds=1)
    menu.update(1)
    resting = widget_shot(menu)
    y, x = np.indices((300, 400))
    ring, covered = np.hypot((x - 200) / 80, (y - 150) / 60), differs(resting, np.array(BACKGROUND))
    shares = [covered[(ring >= near) & (ring < near + 0.3)].mean() for near in (0.5, 1.1, 1.4, 1.7, 2.2)]
    assert shares == sorted(set(shares), reverse=True) and shares[0] > 0.99 and shares[-1] == 0
    menu.update(0.7)
    assert differs(widget_shot(menu), resting)[ring < 1].mean() > 0.8
    menu.update(1.3 + 86400)
    assert_same(widget_shot(menu), resting)
    playback.reverse()
    menu.update(1)
    assert differs(widget_shot(menu), np.array(BACKGROUND)).mean() > 0.99


def test_a_menus_hexes_turn_all_the_way_round():
    """So they are edge on twice, where a transition's are once."""
    menu = HexMenu(arcade.LBWH(0, 0, 64, 64), radius_px=30, flip_range=10, flip_easing="linear", lift=0, oval=(9, 9))
    playback, shares = menu.open(), []
    for turn in (0.25, 0.5, 0.75):
        playback.seek(turn * 10 / 11)
        shares.append(differs(widget_shot(menu), np.array(BACKGROUND))[24:40, 12:52].mean())
    assert shares[1] == 1 and max(shares[0], shares[2]) < 0.5


@pytest.mark.parametrize("fraction", [0, 0.01, 0.25, 0.5, 0.51, 0.8, 0.99, 1])
@pytest.mark.parametrize(("start", "clockwise"), [(0, True), (70, False)])
def test_the_meter_lights_a_cone_and_its_center(fraction, start, clockwise):
    picture = noise(101, 101) | 64
    box = arcade.LBWH(0, 0, 101, 101)
    meter = SunMeter(box, as_image(picture), value=fraction, inner_radius=0.4, start_degrees=start, clockwise=clockwise)
    frame = widget_shot(meter)
    y, x = np.indices((101, 101)) - 50
    radius, turn = np.hypot(x, y), (np.degrees(np.arctan2(x, y)) - start) * (1 if clockwise else -1) % 360 / 360
    is_clear_of_edges = np.minimum(np.minimum(turn, 1 - turn), abs(turn - fraction)) * 2 * np.pi * radius > 1.01
    is_judged = (radius < 17) | ((radius > 20.3) & (is_clear_of_edges | (fraction in (0, 1))))
    expected = np.where(((turn < fraction) | (radius < 17))[..., None], picture, (0, 0, 0, 255))
    assert_same(frame[is_judged], expected[is_judged])
    assert differs(frame, picture).any() == (fraction < 1)


def test_the_meter_eases_from_where_it_is_and_counts_collectables():
    meter = SunMeter(arcade.LBWH(0, 0, 96, 96), total=5, seconds=1, easing="in_quad")
    meter.value = 4
    meter.update(0.5)
    assert meter.fraction == pytest.approx(0.2)
    meter.value = 0
    assert meter.fraction == pytest.approx(0.2)
    meter.settle()
    for _ in range(100):
        meter.value += 0.05
        meter.update(0.1)
    assert 0.9 < meter.fraction < 1 and meter.value == 5
    lit = []
    for count in range(6):
        meter.value = count
        meter.settle()
        lit.append((widget_shot(meter)[..., 0] > 128).sum())
    assert np.diff(lit) == pytest.approx(np.diff(lit).mean(), rel=0.2) and lit[1] > lit[0] + 100
    with pytest.raises(RampfireError, match="from 0 to 5"):
        meter.value = 6


def test_every_widget_takes_the_players_comfort():
    comfort, done = Comfort(speed=INSTANT), []
    image, menu, sun = (kind(BOX, comfort=comfort) for kind in (ImageWidget, HexMenu, SunMeter))
    image.show("red", "burn", on_done=lambda: done.append(image))
    menu.open(on_done=lambda: done.append(menu))
    sun.value = 1
    for widget in (image, menu, sun):
        widget.update(0)
    assert done == [image, menu] and sun.fraction == 1


def test_the_light_on_the_suns_center_can_be_dimmed():
    centers = [widget_shot(SunMeter(BOX, "white", center_light=light))[32, 32, 0] for light in (1, 0.5, 0)]
    assert np.abs(np.subtract(centers, (255, 127.5, 0))).max() <= 2
