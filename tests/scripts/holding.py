"""The game's window, given presses (+) and releases (-). It prints the key that repeats after each, or a dot."""

import sys
from pathlib import Path

from rampfire.tools.display import go_headless

go_headless()

from arcade import key  # noqa: E402

from rampfire.game.window import GameWindow  # noqa: E402

window, repeated = GameWindow(Path(), 0), []
window.app.page.on_key, window.app.page.on_key_held = lambda _: None, repeated.append
for event in sys.argv[1:]:
    sign, name = event[0], event[1:]
    (window.on_key_press if sign == "+" else window.on_key_release)(getattr(key, name), 0)
    if sign == "+" and len(name) == 1:
        window.on_text(name.lower())
    window.on_update(0.3)
    print(repeated.pop().replace(" ", "") if repeated else ".")
