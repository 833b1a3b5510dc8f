"""Transitions over a whole screen, offscreen and between views in a real window."""

import subprocess

import arcade
import numpy as np
import pytest
from support import ROOT, as_image, differs, noise, python

from rampfire.systems.director import ScreenTransitions
from rampfire.systems.transitions import Transition
from rampfire.tools.canvas import Canvas
from rampfire.tools.testing import assert_same

A, B, C = (noise(64, 64, seed) | 1 for seed in range(3))
BLACK = np.full_like(A, (0, 0, 0, 255))


class Host:
    def __init__(self):
        self.picture, self.canvas = A, Canvas(64, 64)
        self.screen = ScreenTransitions(self.draw, self.canvas.framebuffer)

    def draw(self):
        with self.canvas.camera.activate():
            arcade.draw_texture_rect(arcade.Texture(as_image(self.picture)), arcade.LBWH(0, 0, 64, 64), pixelated=True)

    def after(self, seconds):
        self.screen.update(seconds)
        return self.canvas.capture(lambda: (self.draw(), self.screen.draw()), "red")[::-1].astype(int)


@pytest.fixture
def host(window):
    return Host()


def test_a_change_goes_from_a_snapshot_to_the_living_scene(host):
    host.screen.change(Transition("swipe_up", 1))
    host.picture = B
    assert_same(host.after(0), A)
    assert_same(host.after(0.5), np.concatenate([B[:32], A[32:]]))
    host.picture = C
    assert_same(showing := host.after(0), np.concatenate([C[:32], A[32:]]))
    host.screen.change(Transition("swipe_left", 1))
    host.picture = B
    assert_same(host.after(0.5), np.concatenate([showing[:, :32], B[:, 32:]], axis=1))
    assert_same(host.after(0.5), B)


def test_covering_and_uncovering_share_one_order(host):
    host.screen.cover(Transition("tiles_circle", 1, tile_px=8, seed=5))
    covered = differs(host.after(0.4), A)
    assert 0.3 < covered.mean() < 0.5
    assert_same(host.after(5), BLACK)
    host.picture = B
    assert_same(host.after(5), BLACK)
    playback = host.screen.uncover()
    assert_same(host.after(0.4), np.where(covered[..., None], B, BLACK))
    playback.reverse()
    assert_same(host.after(5), BLACK)


def test_a_game_may_open_from_black_and_no_snapshot_is_left_on_screen(host):
    host.screen.uncover(Transition("crossfade", 1))
    assert_same(host.after(0.5), (A + BLACK) / 2, within=1)
    host.screen.change().reverse()
    host.picture = B
    assert_same(host.after(0), B)


@pytest.mark.parametrize(("dpi", "antialiasing"), [(96, False), (144, True), (192, True)])
def test_unmodified_views_in_a_real_window(window, display, dpi, antialiasing):
    subprocess.run(["xrdb", "-nocpp", "-display", display, "-merge"], input=f"Xft.dpi: {dpi}\n", text=True, check=True)
    done = python(ROOT / "tests" / "scripts" / "views.py", dpi / 96, int(antialiasing), DISPLAY=display)
    assert done.stdout.strip() == "ok", done.stderr


def test_a_multisampled_framebuffer_can_be_the_screen(window):
    ctx, colors = window.ctx, [(200, 10, 10, 255), (10, 10, 200, 255)]
    target = ctx.framebuffer(color_attachments=[ctx.texture((8, 8), samples=4)])
    screen = ScreenTransitions(lambda: target.clear(color=colors[0]), target)
    screen.change(Transition("crossfade", 1))
    screen.update(0.25)
    target.clear(color=colors[1])
    screen.draw()
    ctx.copy_framebuffer(target, plain := ctx.framebuffer(color_attachments=[ctx.texture((8, 8))]), depth=False)
    mixed = np.frombuffer(plain.read(), np.uint8).reshape(-1, 3)
    assert np.abs(mixed - np.average(colors, axis=0, weights=(3, 1))[:3]).max() <= 1
