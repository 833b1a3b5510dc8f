"""The game's window, given events. For each argument it prints the keys that reach the page, with * on the repeats.

An event is a press (+F), a release (-F), text (=f), or a frame (.) long enough for a held key to repeat.
"""

import sys
from pathlib import Path

from rampfire.tools.display import go_headless

go_headless()

from arcade import key  # noqa: E402

from rampfire.game.window import GameWindow  # noqa: E402

window, keys = GameWindow(Path(), 0), []
window.app.page.on_key, window.app.page.on_key_held = keys.append, lambda name: keys.append(f"{name}*")
for events in sys.argv[1:]:
    for sign, name in ((event[0], event[1:]) for event in events.split()):
        if sign == "=":
            window.on_text(name or " ")
        elif sign == ".":
            window.on_update(0.3)
        else:
            (window.on_key_press if sign == "+" else window.on_key_release)(getattr(key, name), 0)
    print(*(name.replace(" ", "") for name in keys))
    keys.clear()
    window.on_deactivate()
