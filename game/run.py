"""One run's way from page to page: its stories, its levels, its ending, and when it is saved."""

import secrets
from collections.abc import Callable
from typing import Protocol

from rampfire.components import Submerged
from rampfire.game.art import add_art
from rampfire.game.pages.page import Context, Page
from rampfire.game.pages.play import PlayPage
from rampfire.game.pages.story import StoryPage
from rampfire.game.pages.title import EndingPage
from rampfire.game.rules import cues
from rampfire.game.rules.catalog import BOSS
from rampfire.game.rules.state import Game
from rampfire.game.rules.worlds import new_game
from rampfire.game.show.narration import words_for
from rampfire.game.show.scene import Scene
from rampfire.game.show.scenery import TILE_PX
from rampfire.game.show.visuals import STATUSES
from rampfire.game.storage import Save, Stored
from rampfire.systems.stage import Stage

OPENING_WORDS = "Follow a road to the barrow. There is a chest beside you."
BUDGET = 0.55
"""Room for one status in full on a body. The rest are icons, and the HUD lists them all."""


class Host(Context, Protocol):
    """What a run needs of the app, beyond what its pages do."""

    game: Game | None
    log: list[str]

    def show(self, make_page: Callable[[], Page], occasion: str | None = None) -> None: ...
    def open_run(self, game: Game, log: list[str], stored: Stored[Save] | None) -> None: ...
    def save(self) -> bool: ...


class Run:
    def __init__(self, app: Host, seed: int | None) -> None:
        """`seed` is for the first new game."""
        self._app, self._seed = app, seed
        self.stage = Stage(tile_size=TILE_PX, comfort=app.comfort, budget=BUDGET)
        add_art(self.stage.images, self.stage.ramps)
        self.stage.prepare(*STATUSES.values(), Submerged)

    def begin(self, given_up: Stored[Save] | None = None) -> None:
        """Start a new game, in place of the run that the player has given up, if any."""
        app = self._app
        seed, self._seed = secrets.randbelow(1_000_000) if self._seed is None else self._seed, None
        app.open_run(new_game(seed), [OPENING_WORDS], given_up)
        app.save()
        app.show(lambda: StoryPage(app, "opening", lambda: self._enter_level("story")), "menu")

    def resume(self, stored: Stored[Save]) -> None:
        app, save = self._app, stored.content
        app.open_run(save.game, save.log, stored)
        app.show(lambda: PlayPage(app, save.game, save.log), "menu")

    def resume_copy(self, save: Save) -> None:
        """Go on from a save in a new file."""
        app = self._app
        app.open_run(save.game, save.log, None)
        app.save()
        app.show(lambda: PlayPage(app, save.game, save.log))

    def watch(self, game: Game) -> None:
        """Show a game that something else plays. Nothing of it is saved."""
        self._app.show(lambda: PlayPage(self._app, game, [] if game.turns else [OPENING_WORDS], is_watched=True))

    def descend(self, scene: Scene, turn: list[cues.Cue]) -> None:
        app, game = self._app, scene.game
        # What is still to be shown belongs to the level that is gone.
        self.stage.settle()
        for words in filter(None, (words_for(game, cue) for cue in turn)):
            scene.say(words)
        if game is not app.game:
            app.show(lambda: PlayPage(app, game, scene.log, is_watched=True), "stairs")
            return
        if game.level.floor.guardian == BOSS:
            app.show(lambda: StoryPage(app, "wolf", lambda: self._enter_level("stairs")), "stairs")
        else:
            self._enter_level("stairs")

    def end(self, game: Game) -> None:
        app = self._app

        def show_ending() -> None:
            app.show(lambda: EndingPage(app, game), "story" if game.outcome == "won" else "defeat")

        if game.outcome == "won":
            app.show(lambda: StoryPage(app, "victory", show_ending), "story")
        else:
            show_ending()

    def _enter_level(self, occasion: str) -> None:
        app, game = self._app, self._app.game
        assert game
        app.show(lambda: PlayPage(app, game, app.log), occasion)
        assert isinstance(app.page, PlayPage)
        app.page.arrive(0.6)
