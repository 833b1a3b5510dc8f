"""Runs `main.py` in a loop of our own: python play.py FOLDER_FOR_PICTURES ACTION...

An action is a key's name, some seconds to wait, or "shot" to take a picture. It prints the time of each key and sound.
"""

import runpy
import sys
from pathlib import Path

import arcade

FRAME_SECONDS, KEY_SECONDS = 0.01, 0.15
"""Keys that follow one another are this far apart."""


class Player:
    """Stands in for the event loop and for whoever is at the keyboard."""

    def __init__(self, folder: Path, actions: list[str]) -> None:
        self.folder, self.actions, self.now = folder, actions, 0.0

    def run(self, window: arcade.Window) -> None:
        window._enable_event_queue = False
        self.wait(window, FRAME_SECONDS)
        for number, action in enumerate(self.actions):
            if action == "shot":
                window.dispatch_event("on_draw")
                arcade.get_image().save(self.folder / f"{number:03}.png")
            elif action.isupper():
                self.wait(window, KEY_SECONDS if number and self.actions[number - 1].isupper() else 0)
                print(f"key {self.now:.2f}")
                window.dispatch_event("on_key_press", getattr(arcade.key, action), 0)
            else:
                self.wait(window, float(action))

    def wait(self, window: arcade.Window, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.now += FRAME_SECONDS
            window.dispatch_event("on_update", FRAME_SECONDS)


if __name__ == "__main__":
    player, play_sound = Player(Path(sys.argv[1]), sys.argv[2:]), arcade.Sound.play

    def play_and_tell(sound: arcade.Sound, *arguments: object, **options: object) -> object:
        print(f"sound {player.now:.2f}")
        return play_sound(sound, *arguments, **options)

    arcade.Window.run, arcade.Sound.play = lambda window: player.run(window), play_and_tell
    sys.argv, sys.path[0] = ["main.py"], str(Path.cwd())
    runpy.run_path("main.py", run_name="__main__")
