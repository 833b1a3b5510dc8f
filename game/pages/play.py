"""The game itself: commands in, turns out."""

import math

from rampfire.game.keys import WALKS
from rampfire.game.pages import auto_actions
from rampfire.game.pages.aiming import Aim
from rampfire.game.pages.boons import BoonPage
from rampfire.game.pages.help import HelpPage
from rampfire.game.pages.items import PackPage, TransferPage
from rampfire.game.pages.level import LevelPage
from rampfire.game.pages.page import Context
from rampfire.game.pages.title import PausePage
from rampfire.game.rules import cues
from rampfire.game.rules.actions import WAIT, Action, Cast, Descend, Use, Walk
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.spells import SPELLS, objection
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import take_turn
from rampfire.game.ui.toolbar import POTION

ENDING_SECONDS = 2.2
# A player in mid-fight presses on for a moment, and should not fall through the ending's menu.
DEAF_SECONDS = 0.6
OFFER_SECONDS, MOST_OFFER_SECONDS = 0.5, 4
"""An offer waits this long after the picture has come to rest, and at most this long in all."""


class PlayPage(LevelPage):
    def __init__(self, app: Context, game: Game, log: list[str], *, is_watched: bool = False) -> None:
        """A page that `is_watched` is played by the bot, and opens no other page."""
        super().__init__(app, game, log)
        self._is_watched = is_watched
        self._auto_actions = auto_actions.Runner(self.act, self.scene.say, app.comfort)
        self._seconds_over = self._seconds_offered = self._seconds_at_rest = 0.0
        self._was_calm = False
        """Was no foe in sight when she last acted?"""

    def act(self, action: Action) -> None:
        game, app = self.game, self.app
        self._was_calm, self._laid_out = not game.foes_in_sight(), None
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
        if game.outcome != "playing" or game.offer:
            self._auto_actions.stop()

    def do(self, command: str | None) -> None:
        game, app, aim = self.game, self.app, self._aim
        self._stop_aiming()
        self._auto_actions.stop()
        self.camera.overview_seconds, was_map = 0, self.camera.overview_seconds == math.inf
        if game.outcome != "playing":
            return
        if self._has_offer and command != "menu":
            # A step was meant for before the offer, so it neither walks on nor cuts the effect short.
            if command not in WALKS:
                self._open_offer()
        elif command in WALKS:
            self.act(Walk(*WALKS[command]))
        elif command == "wait":
            self.act(WAIT)
        elif command in SPELLS:
            self._aim_or_cast(command, aim)
        elif command == "interact":
            self._interact()
        elif command == "quaff":
            self._quaff()
        elif command in ("explore", "rest"):
            self._auto_actions.start(auto_actions.explore(game) if command == "explore" else auto_actions.rest(game))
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
        super().update(delta_time)
        if self._has_offer and self.app.page is self:
            self._await_offer(delta_time)
        if self.game.outcome != "playing" and not self._is_watched:
            self._seconds_over += delta_time
            if self._seconds_over >= max(self.app.comfort.seconds(ENDING_SECONDS), DEAF_SECONDS):
                self.app.run.end(self.game)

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
        game, command = self.game, self.app.keys.command(key)
        if game.outcome != "playing" or command not in WALKS:
            return
        reason = auto_actions.sighting(game) or auto_actions.danger_of(game, Walk(*WALKS[command]))
        if self._aim or not reason:
            self.on_key(key)
        elif self._was_calm or not game.foes_in_sight():
            self.scene.say(reason)

    def on_click(self) -> None:
        if spot := self._pointed_spot():
            self.click_tile(spot)

    def click_tile(self, spot: Spot) -> None:
        game, level = self.game, self.game.level
        if not level.holds(spot) or game.outcome != "playing" or self._has_offer:
            return
        if self._aim:
            if game.visible[spot.cell]:
                self._aim.move_to(spot)
                self.do(self._aim.spell)
        elif spot == game.hero.spot:
            self.do("interact" if self._prompt() else "wait")
        elif level.explored[spot.cell]:
            self._auto_actions.start(auto_actions.travel(game, spot))

    def on_right_click(self) -> None:
        self.do(None)

    def on_pointer_moved(self) -> None:
        if self._aim and not self.pen.has_pointer and (spot := self._pointed_spot()) and spot != self._aim.spot:
            self._aim.move_to(spot)

    def on_scroll(self, notches: int) -> None:
        self.camera.overview_seconds = math.inf if notches < 0 else 0

    @property
    def _has_offer(self) -> bool:
        return bool(self.game.offer) and self.game.outcome == "playing" and not self._is_watched

    def _await_offer(self, delta_time: float) -> None:
        """What earned it is seen first."""
        is_moving = self.app.run.stage.timeline.busy or self.camera.overview_seconds
        self._seconds_offered += delta_time
        self._seconds_at_rest = 0 if is_moving else self._seconds_at_rest + delta_time
        seconds = self.app.comfort.seconds
        if self._seconds_at_rest >= seconds(OFFER_SECONDS) or self._seconds_offered >= seconds(MOST_OFFER_SECONDS):
            self._open_offer()

    def _open_offer(self) -> None:
        self._seconds_offered = self._seconds_at_rest = 0
        self.app.push(BoonPage(self.app, self.game, self.act))

    def _quaff(self) -> None:
        hero, index = self.game.hero, next((at for at, it in enumerate(self.game.pack) if it.key == POTION), None)
        if index is None:
            self.scene.say("You have no healing potion.")
        elif hero.health == hero.most_health and not {"poisoned", "bleeding"} & hero.statuses.keys():
            self.scene.say("You are not hurt.")
        else:
            self.act(Use(index))

    def _aim_or_cast(self, command: str | None, aim: Aim | None) -> None:
        spell = next(spell for spell in SPELLS if spell == command)
        if aim and aim.spell == spell:
            self.act(Cast(spell, aim.spot))
        elif spell in self.game.cooldowns or spell not in self.game.spells:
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
