"""Choosing where a spell goes."""

import esper

from rampfire.components import Position, Sprite
from rampfire.game.rules.catalog import Spell
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.spells import BUILDS, covered_by, objection
from rampfire.game.rules.state import Game

CURSOR_LAYER = 2


class Aim:
    """It starts on the nearest foe or, for what is built, on a free tile toward it."""

    def __init__(self, game: Game, spell: Spell) -> None:
        self._game, self.spell = game, spell
        self._marks: list[int] = []
        hero, foes = game.hero, game.foes_in_sight()
        goal = foes[0].spot if foes else hero.spot.moved(-1 if hero.faces_left else 1, 0)
        if spell in BUILDS or not foes:
            near = hero.spot.neighbors()
            goal = min(
                near, key=lambda it: (bool(objection(game, spell, it)), (it.x - goal.x) ** 2 + (it.y - goal.y) ** 2)
            )
        self.spot = hero.spot
        self.move_to(goal)

    def move_to(self, spot: Spot) -> None:
        game = self._game
        if game.level.holds(spot) and game.visible[spot.cell]:
            self.clear()
            self.spot, is_refused = spot, objection(game, self.spell, spot)
            for tile in [spot] if is_refused else covered_by(game, self.spell, spot):
                color = "#ff5040" if is_refused else "#ffe060" if tile == spot else "#ffe06070"
                sprite = Sprite("cursor", color=color, layer=CURSOR_LAYER)
                self._marks.append(esper.create_entity(Position(*tile), sprite))

    def next_foe(self) -> None:
        if spots := [foe.spot for foe in self._game.foes_in_sight()]:
            self.move_to(spots[(spots.index(self.spot) + 1) % len(spots) if self.spot in spots else 0])

    def clear(self) -> None:
        while self._marks:
            esper.delete_entity(self._marks.pop(), immediate=True)
