"""The game itself: commands in, turns out."""

import math

from arcade.types import Rect

from rampfire.game.keys import WALKS
from rampfire.game.pages import auto_actions
from rampfire.game.pages.aiming import Aim
from rampfire.game.pages.help import HelpPage
from rampfire.game.pages.items import PackPage, TransferPage
from rampfire.game.pages.page import Context, Page
from rampfire.game.pages.title import PausePage
from rampfire.game.rules import cues
from rampfire.game.rules.actions import WAIT, Action, Cast, Descend, Walk
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.spells import SPELLS, objection
from rampfire.game.rules.state import FRAGMENTS, Game
from rampfire.game.rules.turn import take_turn
from rampfire.game.show.scene import Scene
from rampfire.game.ui import hud
from rampfire.game.ui.camera import HUD_DOTS, LAG_SECONDS, FollowCamera
from rampfire.game.ui.inspection import inspect
from rampfire.systems.transitions import Transition
from rampfire.systems.widgets import SunMeter

ENDING_SECONDS = 2.2
# A player in mid-fight presses on for a moment, and should not fall through the ending's menu.
DEAF_SECONDS = 0.6


class PlayPage(Page):
    problems_bottom_dots = HUD_DOTS + 4

    def __init__(self, app: Context, game: Game, log: list[str], *, is_watched: bool = False) -> None:
        """One that `is_watched` is played by the bot, and opens no other page."""
        super().__init__(app)
        self.game, self._is_watched = game, is_watched
        self.scene, self.camera = Scene(app.run.stage, game, log), FollowCamera(self.display, game)
        self._sun = SunMeter(self._sun_rect(), total=FRAGMENTS, value=game.fragments, unlit=0.3, comfort=app.comfort)
        self._aim: Aim | None = None
        self._auto_actions = auto_actions.Runner(self.act, app.comfort)
        self._seconds_over = 0.0

    def arrive(self, delay_seconds: float = 0) -> None:
        """Open the level with a reveal of all that is known."""
        self._reveal(
            2.4 if self.game.level.depth == 0 else 0.9 + delay_seconds,
            replay=True,
            stands_back=self.game.level.depth == 0,
        )
        self.camera.jump()

    def act(self, action: Action) -> None:
        game, app = self.game, self.app
        turn = take_turn(game, action)
        app.note_turn()
        kinds = set(map(type, turn))
        if cues.Descended in kinds:
            self._auto_actions.stop()
            app.run.descend(self.scene, turn)
            return
        if cues.BossMet in kinds:
            app.play_transition("combat")
        self.camera.overview_seconds = 0
        self.scene.play(turn)
        if cues.Mapped in kinds:
            self._reveal(2.2, replay=False, stands_back=True)
        if cues.Opened in kinds and game.outcome == "playing":
            self._auto_actions.stop()
            self._open_container()
        if game.outcome != "playing":
            self._auto_actions.stop()

    def do(self, command: str | None) -> None:
        game, app, aim = self.game, self.app, self._aim
        self._stop_aiming()
        self._auto_actions.stop()
        self.camera.overview_seconds, was_map = 0, self.camera.overview_seconds == math.inf
        if game.outcome != "playing":
            return
        if command in WALKS:
            self.act(Walk(*WALKS[command]))
        elif command == "wait":
            self.act(WAIT)
        elif command in SPELLS:
            self._aim_or_cast(command, aim)
        elif command == "interact":
            self._interact()
        elif command in ("explore", "rest"):
            self._start_auto_action(command)
        elif command == "map" and not was_map:
            self.camera.overview_seconds = math.inf
        elif command == "pack":
            app.push(PackPage(app, game, self.act))
        elif command == "help":
            app.push(HelpPage(app))
        elif command == "menu" and not (aim or was_map):
            app.push(PausePage(app))

    def update(self, delta_time: float) -> None:
        self._auto_actions.update(delta_time, lambda: self.app.page is self)
        self.app.run.stage.update(delta_time)
        self.camera.update(delta_time, self.app.comfort.swing(self.app.comfort.seconds(LAG_SECONDS)))
        self._sun.value = self.scene.readings.fragments
        self._sun.update(delta_time)
        if self.game.outcome != "playing" and not self._is_watched:
            self._seconds_over += delta_time
            if self._seconds_over >= max(self.app.comfort.seconds(ENDING_SECONDS), DEAF_SECONDS):
                self.app.run.end(self.game)

    def draw(self, *, is_on_top: bool) -> None:
        # First, because new text is written to a texture, and that would wait for the world to be drawn.
        if is_on_top:
            self.lay_out_afresh()
            self.pen.prepare()
        with self.camera.lens().activate():
            self.app.run.stage.draw()
        if is_on_top:
            self.pen.draw()
            self._sun.rect = self._sun_rect()
            with self.display.widget_camera().activate():
                self._sun.draw()

    def lay_out(self) -> None:
        pen, aim, keys = self.pen, self._aim, self.app.keys
        tip = hud.draw_hud(pen, self.scene, keys, aim.spell if aim else None, self.do)
        if self.camera.overview_seconds == math.inf:
            hud.draw_landmarks(pen, self.game, self.camera.dots_of)
        x, y = (round(side) for side in self.display.pointer_dots)
        if aim:
            prompt = f"{keys.label(aim.spell)} or click: cast     Tab: next foe     Esc: cancel"
            tip, x, y = inspect(self.game, aim.spot) if aim.spot != self.game.hero.spot else [], self.display.width, 70
        elif not pen.has_pointer and (spot := self._pointed_spot()):
            tip = inspect(self.game, spot)
        if tip:
            hud.draw_tip(pen, tip, x, y)
        if not aim:
            prompt = self._prompt()
        if prompt:
            hud.draw_prompt(pen, prompt)

    def on_key(self, key: str) -> None:
        command = "menu" if key == "Escape" else self.app.keys.command(key)
        if self._seconds_over >= DEAF_SECONDS:
            self.app.run.end(self.game)
        elif self._aim and command in WALKS:
            self._aim.move_to(self._aim.spot.moved(*WALKS[command]))
        elif self._aim and key == "Tab":
            self._aim.next_foe()
        elif self._aim and command in ("interact", "wait"):
            self.do(self._aim.spell)
        elif command or not self._aim:
            self.do(command)

    def on_key_held(self, key: str) -> None:
        """A held key walks on, but never into danger."""
        is_safe = self.game.outcome == "playing" and (self._aim or not self.game.foes_in_sight())
        if is_safe and self.app.keys.command(key) in WALKS:
            self.on_key(key)

    def on_click(self) -> None:
        spot, level = self._pointed_spot(), self.game.level
        if self._aim:
            if spot and level.holds(spot) and self.game.visible[spot.cell]:
                self._aim.move_to(spot)
                self.do(self._aim.spell)
        elif spot == self.game.hero.spot:
            self.do("interact" if self._prompt() else "wait")
        elif spot and level.holds(spot) and level.explored[spot.cell] and self.game.outcome == "playing":
            self._travel(spot)

    def on_right_click(self) -> None:
        self.do(None)

    def on_pointer_moved(self) -> None:
        if self._aim and not self.pen.has_pointer and (spot := self._pointed_spot()) and spot != self._aim.spot:
            self._aim.move_to(spot)

    def on_scroll(self, notches: int) -> None:
        self.camera.overview_seconds = math.inf if notches < 0 else 0

    def _aim_or_cast(self, command: str | None, aim: Aim | None) -> None:
        spell = next(spell for spell in SPELLS if spell == command)
        if aim and aim.spell == spell:
            self.act(Cast(spell, aim.spot))
        elif spell in self.game.cooldowns:
            self.scene.say(objection(self.game, spell, self.game.hero.spot) or "")
        else:
            self._aim = Aim(self.game, spell)

    def _stop_aiming(self) -> None:
        if self._aim:
            self._aim.clear()
            self._aim = None

    def _interact(self) -> None:
        level, spot = self.game.level, self.game.hero.spot
        if level.container_at(spot) and not (spot == level.stairs and not level.fragment):
            self._open_container()
        else:
            self.act(Descend())

    def _open_container(self) -> None:
        if (here := self.game.level.container_at(self.game.hero.spot)) and not self._is_watched:
            title = "Chest" if here.kind == "chest" else "On the ground"
            self.app.push(TransferPage(self.app, self.game, self.act, title))

    def _prompt(self) -> str:
        level, spot, key = self.game.level, self.game.hero.spot, self.app.keys.label("interact")
        if spot == level.stairs and not level.fragment:
            return f"{key}: go down"
        return f"{key}: look at what is here" if level.container_at(spot) else ""

    def _travel(self, spot: Spot) -> None:
        if not self._auto_actions.start(auto_actions.travel(self.game, spot)):
            self.scene.say("You know no way there.")

    def _start_auto_action(self, command: str) -> None:
        turns = self.game.turns
        if foes := self.game.foes_in_sight():
            self.scene.say(f"You cannot {command} with {foes[0].name} in sight.")
            return
        steps = auto_actions.explore if command == "explore" else auto_actions.rest
        self._auto_actions.start(steps(self.game))
        if self.game.turns == turns:
            self.scene.say("There is nowhere left to go." if command == "explore" else "You are rested.")

    def _reveal(self, seconds: float, *, replay: bool, stands_back: bool) -> None:
        explored, hero = self.scene.scenery.map.explored, self.game.hero.spot
        pattern = Transition("tiles_circle", backward=True, among=40) if stands_back and replay else None
        self.app.run.stage.reveal(
            explored, hero, seconds, pattern=pattern, glow="#ffb468" if stands_back else None, replay=replay
        )
        self.camera.overview_seconds = self.app.comfort.seconds(seconds + 0.6) * stands_back

    def _pointed_spot(self) -> Spot | None:
        return Spot(*self.app.run.stage.tile_at(*self.display.pointer)) if self.display.pointer else None

    def _sun_rect(self) -> Rect:
        return self.display.rect(hud.MARGIN + 2, hud.MARGIN + 1, hud.SUN_DOTS, hud.SUN_DOTS)
