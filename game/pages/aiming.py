"""Choosing where a spell goes."""

import esper

from rampfire.components import Highlight
from rampfire.game.rules.catalog import Spell
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.spells import BUILDS, covered_by, objection
from rampfire.game.rules.state import Game

COVERED, TARGET, REFUSED = "#ffb040", "#fff0a0", "#ff5040"


class Aim:
    """The tile that a spell is aimed at. It starts on the nearest foe or, to build, on a free tile toward that."""

    def __init__(self, game: Game, spell: Spell) -> None:
        self._game, self.spell = game, spell
        self._area, self._target = Highlight([], COVERED), Highlight([], TARGET)
        self._marks = [esper.create_entity(it) for it in (self._area, self._target)]
        hero, foes = game.hero, game.foes_in_sight()
        goal = foes[0].spot if foes else hero.spot.moved(-1 if hero.faces_left else 1, 0)
        if spell in BUILDS or not foes:
            near = hero.spot.neighbors()
            goal = min(near, key=lambda it: (bool(objection(game, spell, it)), it.squared_to(goal)))
        self.spot = hero.spot
        self.move_to(goal)

    def move_to(self, spot: Spot) -> None:
        game = self._game
        if game.level.holds(spot) and game.visible[spot.cell]:
            self.spot, is_refused = spot, objection(game, self.spell, spot)
            self._area.tiles = [] if is_refused else covered_by(game, self.spell, spot)
            self._target.tiles, self._target.color = [spot], REFUSED if is_refused else TARGET

    def next_foe(self) -> None:
        if spots := [foe.spot for foe in self._game.foes_in_sight()]:
            self.move_to(spots[(spots.index(self.spot) + 1) % len(spots) if self.spot in spots else 0])

    def clear(self) -> None:
        while self._marks:
            esper.delete_entity(self._marks.pop(), immediate=True)
