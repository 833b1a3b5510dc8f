"""Changes views in a real window, and checks every frame against what the views draw alone."""

import subprocess
import sys
import time

import arcade
import numpy as np
from PIL import ImageGrab

from rampfire.systems.director import Director
from rampfire.systems.transitions import Transition


class Plain(arcade.View):
    def __init__(self, color):
        super().__init__(background_color=color)
        self.keys, self.showings = [], 0

    def on_show_view(self):
        self.showings += 1

    def on_update(self, delta_time):
        return True

    def on_key_press(self, symbol, modifiers):
        self.keys.append(chr(symbol))

    def on_draw(self):
        self.clear()
        arcade.draw_triangle_filled(3, 5, self.width, 20, 50, self.height, (*self.background_color.rgb[::-1], 150))
        self.after_drawing()

    def after_drawing(self):
        pass


class Window(arcade.Window):
    def frame(self, seconds=0):
        self.dispatch_event("on_update", seconds)
        self.draw(seconds)
        # From the X server: on Mesa, glReadPixels gives one sample of an antialiased window and not their mean.
        (left, top), (width, height) = self.get_location(), self.get_framebuffer_size()
        return np.array(ImageGrab.grab((left, top, left + width, top + height)).convert("RGB"))[::-1]

    def pump_until(self, is_so):
        deadline = time.monotonic() + 60
        while not is_so():
            assert time.monotonic() < deadline
            self.dispatch_events()


def alone(view):
    window.show_view(view)
    return window.frame()


window = Window(200, 120, "views", resizable=True, antialiasing=sys.argv[2] == "1")
window._enable_event_queue = False  # as pyglet's own loop sets it
window.set_location(0, 0)
window.dispatch_events()
ratio, calls = float(sys.argv[1]), []
assert window.get_pixel_ratio() == ratio and bool(window.config.samples) == (sys.argv[2] == "1")
first, second, director = Plain((200, 40, 0)), Plain((0, 90, 250)), Director()
new, old = alone(second), alone(first)

wipe = Transition("tiles_row", 1, tile_px=20)
playback = director.show_view(second, wipe, on_done=lambda: calls.append(1))
assert (window.frame() == old).all()
flipped = np.kron(wipe.kind.grid(200, 120, 0, wipe.options) < 0.5, np.ones((round(20 * ratio),) * 2))[::-1, :, None]
assert (window.frame(0.5) == np.where(flipped, new, old)).all()

handle = subprocess.check_output(["xdotool", "search", "--sync", "--onlyvisible", "--name", "^views$"], text=True)
subprocess.run(["xdotool", "windowfocus", "--sync", handle.split()[0], "key", "a", "b", "c"], check=True)
window.pump_until(lambda: len(second.keys) == 3)
assert (first.keys, second.keys, director.busy) == ([], ["a", "b", "c"], True)

subprocess.run(["xdotool", "windowsize", handle.split()[0], "540", "300"], check=True)
window.pump_until(lambda: window.get_framebuffer_size() == (540, 300))
window.frame()
resized = window.frame(0.1)
ended = window.frame(1)
assert resized.shape == (300, 540, 3) and 0.5 < (resized == ended).all(axis=-1).mean() < 0.8
assert (second.showings, calls) == (2, [1])

playback.reverse()
window.frame(2)
assert (window.current_view, calls) == (first, [1])

director.show_view(second, Transition("crossfade", 1))
window.frame(5)
assert director.busy, "the time that a view takes to load is not the transition's"
window.frame(5)

# A view may start one from its own on_draw, which the snapshot runs again.
calls.clear()
second.after_drawing = lambda: director.show_view(first, "iris", on_done=lambda: calls.append(2))
assert (window.frame() == ended).all()
del second.after_drawing
director.playback.reverse()
window.frame()
assert (window.current_view, calls) == (second, [2])
director.close()
assert (window.frame() == ended).all()
print("ok")
