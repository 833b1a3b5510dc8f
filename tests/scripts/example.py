"""Runs a program as `__main__`, in a loop of our own: a picture, Space, some seconds, and another picture."""

import runpy
import sys

import arcade

path, seconds = sys.argv[1], float(sys.argv[2])


def play(window):
    window._enable_event_queue = False
    for name in ("first", "later"):
        for _ in range(round(seconds * 20)):
            window.dispatch_event("on_update", 0.05)
            window.dispatch_event("on_draw")
        arcade.get_image().save(f"{name}.png")
        window.dispatch_event("on_key_press", arcade.key.SPACE, 0)


arcade.Window.run, sys.argv = play, [path, *sys.argv[3:]]
runpy.run_path(path, run_name="__main__")
