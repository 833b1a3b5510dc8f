"""The window, and keys and clicks turned into actions."""

import arcade
from arcade import key

from rampfire.game import hud
from rampfire.game.rules.bot import walk_toward
from rampfire.game.rules.grid import mask_of
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import Action, Cast, Walk
from rampfire.game.scene import STEP_SECONDS
from rampfire.game.screen import BACKGROUND, Screen

# The numpad sends different symbols by NumLock and platform.
_KEYS: dict[Action, tuple[int, ...]] = {
    Walk(0, 1): (key.UP, key.NUM_8, key.NUM_UP, key.K),
    Walk(0, -1): (key.DOWN, key.NUM_2, key.NUM_DOWN, key.J),
    Walk(-1, 0): (key.LEFT, key.NUM_4, key.NUM_LEFT, key.H),
    Walk(1, 0): (key.RIGHT, key.NUM_6, key.NUM_RIGHT, key.L),
    Walk(-1, 1): (key.HOME, key.NUM_7, key.NUM_HOME, key.Y),
    Walk(1, 1): (key.PAGEUP, key.NUM_9, key.NUM_PAGE_UP, key.U),
    Walk(-1, -1): (key.END, key.NUM_1, key.NUM_END, key.B),
    Walk(1, -1): (key.PAGEDOWN, key.NUM_3, key.NUM_PAGE_DOWN, key.N),
    Walk(0, 0): (key.SPACE, key.NUM_5, key.NUM_BEGIN),
    Cast("fire"): (key.F,),
    Cast("frost"): (key.C,),
    Cast("wolf"): (key.S,),
    Cast("tower"): (key.T,),
}
ACTIONS = {symbol: action for action, symbols in _KEYS.items() for symbol in symbols}
REPEAT_AFTER_SECONDS = 0.25


class GameWindow(arcade.Window):
    def __init__(self, seed: int) -> None:
        super().__init__(1280, 720, "rampfire", resizable=True, antialiasing=False)
        self.set_minimum_size(hud.WIDTH, hud.HEIGHT)
        self.game_screen = Screen(Game(seed), self.width, self.height)
        self._held: int | None = None
        self._until_repeat = 0.0

    def on_update(self, delta_time: float) -> None:
        self._until_repeat -= delta_time
        # A held key walks on, but never into danger.
        game = self.game_screen.game
        if self._held and self._until_repeat <= 0 and not game.nearest_foe(game.hero):
            self._until_repeat = STEP_SECONDS
            self.game_screen.act(ACTIONS[self._held])
        self.game_screen.update(delta_time)

    def on_draw(self) -> None:
        self.clear(BACKGROUND)
        self.game_screen.draw()

    def on_resize(self, width: int, height: int) -> None:
        self.game_screen.resize(width, height)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        game = self.game_screen.game
        if action := ACTIONS.get(symbol):
            self.game_screen.act(action)
            self._held, self._until_repeat = symbol if isinstance(action, Walk) else None, REPEAT_AFTER_SECONDS
        elif symbol in (key.ENTER, key.NUM_ENTER) and game.outcome != "playing":
            self.game_screen.close()
            self.game_screen = Screen(Game(game.seed + 1), self.width, self.height)
        elif symbol == key.ESCAPE:
            self.close()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol == self._held:
            self._held = None

    def on_deactivate(self) -> None:
        self._held = None

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.game_screen.pointer = (x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        game = self.game_screen.game
        spot = self.game_screen.explored_spot_at(x, y)
        if spot and (walk := walk_toward(game, mask_of(game.explored.shape, spot))):
            self.game_screen.act(walk)
