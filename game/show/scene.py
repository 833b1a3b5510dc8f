"""Keeps the esper world in step with a game, and hands each turn to the timeline."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial

import esper

from rampfire.components import Effect, Highlight, Position, Sprite
from rampfire.components import cues as show
from rampfire.game.rules import cues
from rampfire.game.rules.catalog import BOSS, Status
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.show.figures import sprite_of
from rampfire.game.show.narration import words_for
from rampfire.game.show.scenery import Scenery
from rampfire.game.show.visuals import cues_for, effects_of
from rampfire.systems.stage import Stage

LOG_LINES, LOG_TURNS = 4, 6


@dataclass
class Readings:
    """What the HUD says. It lags behind the rules just as the picture does."""

    health: int
    most_health: int
    fragments: int
    statuses: dict[Status, int]
    boss_share: float | None
    threatened: list[Spot]
    """Where a blow is about to fall."""
    foes: list[Creature]
    """Copies of those in sight. Those that wind up a blow are first, and then the nearest."""


class Scene:
    """Shows one level. It takes over the stage's world."""

    def __init__(self, stage: Stage, game: Game, log: list[str]) -> None:
        stage.settle()
        esper.clear_database()
        self.stage, self.game, self.log = stage, game, log
        self._said_on = dict.fromkeys(log, game.turns)
        self.scenery = Scenery(game)
        self.entities: dict[Creature, int] = {}
        esper.create_entity(threatened := Highlight([], "#ff4838", "warning"))
        self._threatened = threatened
        self._show_creatures()
        self._finish_turn(self._read())
        stage.settle()

    def play(self, turn: list[cues.Cue]) -> None:
        """The timeline keeps whoever the cues name, so the world can be brought up to date at once."""
        for cue in turn:
            if isinstance(cue, cues.Summoned):
                self._create(cue.creature, Position(*cue.spot))
        self.scenery.show_sight()
        shown = [part for cue in turn for part in self._cues_for(cue)]
        # Calls keep their order, so this one comes last. `on_done` would also wait for a victim's shards to fall.
        self.stage.timeline.play(*shown, show.Call(partial(self._finish_turn, self._read())))
        self._show_creatures()

    def say(self, words: str) -> None:
        """Words that are said again move to the end, so that their old line does not come back."""
        self.log[:] = [*(line for line in self.log if line != words), words][-LOG_LINES:]
        turn = self.game.turns
        self._said_on = {line: self._said_on.get(line, turn) for line in self.log} | {words: turn}

    def news(self) -> list[str]:
        """The log without its old lines, which would only hide the map."""
        turn = self.game.turns
        return [line for line in self.log if turn - self._said_on.get(line, turn) <= LOG_TURNS]

    def _cues_for(self, cue: cues.Cue) -> Iterator[show.Cue]:
        creature, entity = cue.creature, self.entities[cue.creature]
        if isinstance(cue, cues.Died) and creature.threat:
            yield self._warning_ends(entity)
        yield from cues_for(cue, self.entities.__getitem__)
        if isinstance(cue, cues.Unleashed):
            yield self._warning_ends(cue.spots[0])
        if self.game.visible[creature.spot.cell] and (words := words_for(self.game, cue)):
            yield show.Call(partial(self.say, words), entity)
        if isinstance(cue, cues.HealthChanged) and creature is self.game.hero:
            yield show.Call(partial(self._show_health, cue.health), entity)
        elif isinstance(cue, cues.Shot | cues.Exploded):
            yield show.Call(self.scenery.show_ground, cue.target if isinstance(cue, cues.Shot) else cue.origin)

    def _warning_ends(self, at: show.Place) -> show.Cue:
        return show.Call(partial(setattr, self._threatened, "tiles", self._read().threatened), at)

    def _show_health(self, health: int) -> None:
        self.readings.health = health

    def _finish_turn(self, readings: Readings) -> None:
        self.readings = readings
        self._threatened.tiles = readings.threatened
        self.scenery.show_changes()

    def _read(self) -> Readings:
        game, hero = self.game, self.game.hero
        boss = next((it.health / it.most_health for it in game.foes_in_sight() if it.key == BOSS), None)
        threatened = [spot for it in game.foes_in_sight() if it.threat for spot in it.threat.spots]
        foes = [copy(it) for it in sorted(game.foes_in_sight(), key=lambda it: not it.threat)]
        for foe in foes:
            foe.statuses, foe.threat = dict(foe.statuses), copy(foe.threat)
        return Readings(hero.health, hero.most_health, game.fragments, dict(hero.statuses), boss, threatened, foes)

    def _create(self, creature: Creature, position: Position) -> None:
        self.entities[creature] = esper.create_entity(position, sprite_of(self.game, creature))

    def _show_creatures(self) -> None:
        for creature in [it for it in self.entities if it.health <= 0]:
            esper.delete_entity(self.entities.pop(creature), immediate=True)
        for creature in (it for it in self.game.creatures if it.health > 0):
            if creature not in self.entities:
                self._create(creature, Position(*creature.spot))
            entity = self.entities[creature]
            position, sprite = esper.component_for_entity(entity, Position), esper.component_for_entity(entity, Sprite)
            (position.x, position.y), sprite.flip_x = creature.spot, creature.faces_left
            if creature is self.game.hero:
                sprite.parts = sprite_of(self.game, creature).parts

            components: tuple[object, ...] = esper.components_for_entity(entity)
            worn = [it for it in components if isinstance(it, Effect)]
            wanted = list(effects_of(self.game, creature))
            for effect in (it for it in worn if it not in wanted):
                esper.remove_component(entity, type(effect))
            for effect in (it for it in wanted if it not in worn):
                esper.add_component(entity, effect)
