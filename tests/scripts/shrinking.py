"""Plays in a window shrunk as only Windows allows. For each size, it prints the pages seen and whether it recovers."""

from pathlib import Path

from rampfire.tools.display import go_headless

go_headless()

import arcade  # noqa: E402
from pyglet.event import EventDispatcher  # noqa: E402

from rampfire.game.window import GameWindow  # noqa: E402


def resize(width, height):
    window._width, window._height = width, height
    EventDispatcher.dispatch_event(window, "_on_internal_resize", width, height)
    window.dispatch_events()


def frame():
    window.on_mouse_motion(0, -500, 0, 0)
    window.on_update(0.1)
    window.on_draw()


window = GameWindow(Path(), 0)
for size in ((1280, 0), (0, 720), (0, 0), (1, 1)):
    resize(*size)
    window.app.run.begin()
    pages = []
    for name in "Tab Escape Enter Tab Tab Tab Tab Tab 1 m f ? Escape i Escape Escape Up Up Enter".split():  # noqa: SIM905
        window.app.page.on_key(name)
        frame()
        pages.append(type(window.app.page).__name__)
    resize(1280, 720)
    window.app.transitions.settle()
    frame()
    print(*dict.fromkeys(pages), len(arcade.get_image().getcolors(1 << 20)) > 9)
