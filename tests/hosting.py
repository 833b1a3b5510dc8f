"""A host game's own sprites and lists. `conftest.py` loads these fixtures."""

from dataclasses import dataclass

import esper
import pytest
from support import as_image, noise, shot


@dataclass
class Renderable:
    sprite: object


@pytest.fixture
def arcade(window):
    import arcade

    return arcade


@pytest.fixture
def monsters(stage, arcade):
    stage.adopt(Renderable, "sprite")
    return arcade.SpriteList()


@pytest.fixture
def monster(arcade, monsters):
    def add(*effects, seed=0, at=(24, 24), kind=arcade.Sprite):
        sprite = kind(arcade.Texture(as_image(noise(seed=seed))), center_x=at[0], center_y=at[1])
        monsters.append(sprite)
        return esper.create_entity(Renderable(sprite), *effects), sprite

    return add


def listed(stage, sprites, pixelated=True):
    return shot(stage, draw=lambda: stage.draw_list(sprites, pixelated=pixelated))


def stock(sprites, pixelated=True):
    return shot(None, draw=lambda: sprites.draw(pixelated=pixelated))
