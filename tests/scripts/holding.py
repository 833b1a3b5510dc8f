"""The game's window, with one key held down while another is tapped."""

from pathlib import Path

from rampfire.tools.display import go_headless

go_headless()

from arcade import key  # noqa: E402

from rampfire.game.window import GameWindow  # noqa: E402

window, repeated = GameWindow(Path(), 0), []
window.app.page.on_key_held = repeated.append
for event, symbol in (("press", key.LEFT), ("press", key.UP), ("release", key.UP), ("release", key.LEFT)):
    getattr(window, f"on_key_{event}")(symbol, 0)
    window.on_update(0.3)
print(*repeated)
