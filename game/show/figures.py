"""Each creature's sprite: its clips, and what the hero wields and wears."""

from rampfire.components import Sprite
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.state import Game


def sprite_of(game: Game, creature: Creature) -> Sprite:
    return Sprite(creature.species.sprite, ramp=creature.species.ramp, flip_x=creature.faces_left, seed=creature.id)
