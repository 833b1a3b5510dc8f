"""Starts a game in a folder, waits some turns at a held key's pace, prints the turn, and runs on until it is killed."""

import sys
import time
from pathlib import Path

from rampfire.game.rules.actions import Choose
from rampfire.tools.display import go_headless

go_headless()

from rampfire.game.window import GameWindow  # noqa: E402

window = GameWindow(Path(sys.argv[1]), 0)
window.app.page.on_key("Enter")
window.app.page.on_key("Escape")
window.app.page.act(Choose(0))
for frame in range(3600):
    if frame % 6 == 0 and window.app.game.turns < int(sys.argv[2]):
        window.app.page.on_key("Space")
        if window.app.game.turns == int(sys.argv[2]):
            print(window.app.game.turns, flush=True)
    window.on_update(1 / 60)
    time.sleep(1 / 60)
