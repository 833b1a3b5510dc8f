"""Shows a level and its HUD. `PlayPage` adds the commands."""

import math

from rampfire.game.pages.aiming import Aim
from rampfire.game.pages.page import Context, Page
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.spells import objection
from rampfire.game.rules.state import Game
from rampfire.game.show.scene import Scene
from rampfire.game.ui.camera import Framing
from rampfire.game.ui.foes import draw_arrows
from rampfire.game.ui.hud import Hud, draw_landmarks, draw_prompt
from rampfire.game.ui.inspection import inspect
from rampfire.game.ui.tips import Tip, draw_tip
from rampfire.systems.transitions import Transition

MOST_LAG_SECONDS = 0.06


class LevelPage(Page):
    problems_bottom_dots = 72

    def __init__(self, app: Context, game: Game, log: list[str]) -> None:
        super().__init__(app)
        self.game, self.scene = game, Scene(app.run.stage, game, log)
        self.camera = Framing(self.display, app.run.stage, game)
        self.hud = Hud(self.display, self.scene, self.do, self.click_tile)
        self._aim: Aim | None = None
        self._laid_out: object = None
        """The state for which the HUD was last laid out. `None` has it laid out again."""
        self._last_state: object = None
        self._frame_seconds, self._waited_seconds = math.inf, 0.0

    def do(self, command: str | None) -> None:
        raise NotImplementedError

    def click_tile(self, spot: Spot) -> None:
        raise NotImplementedError

    def arrive(self, delay_seconds: float = 0) -> None:
        """Open the level with a reveal of all that is known."""
        is_outside = self.game.level.depth == 0
        self._reveal(2.4 if is_outside else 0.9 + delay_seconds, replay=True, stands_back=is_outside)
        self.camera.jump()

    def update(self, delta_time: float) -> None:
        self.app.run.stage.update(delta_time)
        self.camera.update(delta_time)
        self.hud.update(delta_time)
        self._frame_seconds = delta_time

    def draw(self, *, is_on_top: bool) -> None:
        lens = self.camera.fitted()
        # First, because new text is written to a texture, and that would wait for the world to be drawn.
        if is_on_top:
            self._lay_out_if_due()
            self.pen.prepare()
            self.hud.refresh_widgets()
        else:
            self._laid_out, self._waited_seconds = None, math.inf
        with lens.activate():
            self.app.run.stage.draw()
        if is_on_top:
            self.pen.draw()

    def lay_out(self) -> None:
        pen, aim, game = self.pen, self._aim, self.game
        if self.camera.overview_seconds == math.inf:
            draw_landmarks(pen, game, self.camera.dots_of)
        tip = self.hud.lay_out(
            pen, self.app.keys, self.camera.focus, aim.spell if aim else None, aim.spot if aim else None
        )
        if aim:
            casting = f"{self.app.keys.label(aim.spell)} or click: cast"
            draw_prompt(pen, f"{'Not there' if objection(game, aim.spell, aim.spot) else casting}\nTab: next foe")
        elif prompt := self._prompt():
            draw_prompt(pen, prompt)
        if not self.camera.overview_seconds:
            draw_arrows(pen, self.hud.foes, self.camera.focus)
        x, y = (round(side) for side in self.display.pointer_dots)
        if aim and not tip:
            # On the side away from the target.
            tip = inspect(game, aim.spot) if aim.spot != game.hero.spot else Tip()
            x, y = self.display.width + 10 if aim.spot.x < game.hero.spot.x else -10, self.display.height // 2
        elif not pen.has_pointer and (spot := self._pointed_spot()):
            tip = inspect(game, spot)
        if tip:
            draw_tip(pen, tip, x, y)

    def _lay_out_if_due(self) -> None:
        """Lay the HUD out if it has changed.

        While blows are landing it waits for a frame in which nothing more changes, as the others have most to do.
        """
        last, state = self._last_state, self._state()
        self._last_state, self._waited_seconds = state, self._waited_seconds + self._frame_seconds
        if state != self._laid_out:
            if state != last and self.app.run.stage.busy and self._waited_seconds < MOST_LAG_SECONDS:
                return
            self.lay_out_afresh()
        self._laid_out, self._waited_seconds = state, 0

    def _state(self) -> object:
        """All that the HUD shows depends on these, so while they stay the same it need not be laid out again."""
        game, scene, camera, display, aim = self.game, self.scene, self.camera, self.display, self._aim
        return (
            (game.turns, scene.readings, scene.readings.health, self.hud.foes, tuple(scene.log)),
            (display.size_px, display.pointer, self._pointed_spot(), aim and (aim.spell, aim.spot)),
            (camera.focus, camera.overview_seconds == math.inf and (camera.lens.position, camera.lens.zoom)),
            (bool(camera.overview_seconds), self.problems()),
        )

    def _prompt(self) -> str:
        level, spot, key = self.game.level, self.game.hero.spot, self.app.keys.label("interact")
        if spot == level.stairs and not level.fragment:
            return f"{key}: go down"
        return f"{key}: look here" if level.container_at(spot) else ""

    def _reveal(self, seconds: float, *, replay: bool, stands_back: bool) -> None:
        explored, hero = self.scene.scenery.map.explored, self.game.hero.spot
        pattern = Transition("tiles_circle", backward=True, among=40) if stands_back and replay else None
        self.app.run.stage.reveal(
            explored, hero, seconds, pattern=pattern, glow="#ffb468" if stands_back else None, replay=replay
        )
        self.camera.overview_seconds = self.app.comfort.seconds(seconds + 0.6) * stands_back

    def _pointed_spot(self) -> Spot | None:
        return Spot(*self.app.run.stage.tile_at(*self.display.pointer)) if self.display.pointer else None
