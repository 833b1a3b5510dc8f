"""The sample's ground, walls, props and story pictures."""

import esper
import numpy as np
import pytest

from rampfire.game.art import add_art, picture
from rampfire.game.art.stories import Illustrator, story_named
from rampfire.game.rules import worlds
from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.grid import spots_in
from rampfire.game.rules.terrain import Terrain
from rampfire.game.show.scenery import TILE_PX, Scenery
from rampfire.game.show.themes import HANGING, THEMES, TRODDEN, ground_of
from rampfire.systems.stage import Stage
from rampfire.systems.story import StoryPlayer


@pytest.fixture
def stage(window):
    stage = Stage(tile_size=TILE_PX)
    add_art(stage.images, stage.ramps)
    return stage


def game_on(depth):
    game = worlds.new_game(7)
    if depth:
        worlds.enter(game, depth)
    return game


@pytest.mark.parametrize("depth", range(len(catalog().floors)))
def test_every_terrain_can_be_shown_on_every_floor(stage, depth):
    game = game_on(depth)
    game.level.known[1, : len(Terrain)], game.level.explored[1] = list(Terrain), 1
    Scenery(game)
    stage.update(1 / 60)
    assert set(ground_of(THEMES[game.level.floor.theme])) == {*Terrain, TRODDEN}


def test_no_two_themes_share_a_floor_or_a_wall(stage):
    tiles = [ground_of(theme)[kind] for theme in THEMES.values() for kind in (Terrain.FLOOR, Terrain.WALL)]
    assert len({stage.images.get(tile.image, 0).frames[0].tobytes() for tile in tiles}) == len(tiles)


@pytest.mark.parametrize(
    ("before", "after"),
    [(Terrain.WATER, Terrain.ICE), (Terrain.ICE, Terrain.WATER), (Terrain.FIRE_TRAP, Terrain.SPENT_TRAP)],
)
def test_a_change_in_sight_waits_for_its_cause(before, after):
    game = game_on(1)
    cell = game.hero.spot.moved(1, 0).cell
    game.level.terrain[cell] = before
    game.look_around()
    scenery = Scenery(game)
    game.level.terrain[cell] = after
    game.look_around()
    scenery.show_sight()
    assert scenery.map.tiles[cell] == before
    scenery.show_ground()
    assert scenery.map.tiles[cell] == after


def test_what_she_walks_up_to_shows_at_once_and_nothing_else_does():
    game = game_on(2)
    scenery, level = Scenery(game), game.level
    game.hero.spot = level.stairs
    game.look_around()
    scenery.show_sight()
    props, is_unseen = scenery.map.layers[0].tiles, level.explored == 0
    assert np.array_equal(scenery.map.tiles, level.known) and props[level.stairs.cell] == Terrain.STAIRS
    assert not props[is_unseen].any()
    assert not any(is_unseen[spot.moved(0, -1).cell] for spot in spots_in(props == HANGING))


def test_the_roofs_open_while_she_is_indoors():
    game = game_on(0)
    scenery = Scenery(game)
    roofs = scenery.map.layers[-1]
    assert roofs.visible and np.count_nonzero(roofs.tiles) == 4
    game.hero.spot = spots_in(game.level.terrain == Terrain.BOARDS)[0]
    scenery.show_sight()
    assert not roofs.visible


def test_every_story_scene_has_a_picture_of_its_own(window):
    class Widget(list):
        def show(self, image, transition):
            self.append(image)

    shown, scenes = Widget(), 0
    for name in ("opening", "wolf", "victory"):
        story = story_named(name)
        player = StoryPlayer(story, Illustrator(shown), esper.create_entity())
        while not player.is_over:
            player.advance()
        scenes += len(story.lines)
    assert len({it.tobytes() for it in shown}) == scenes
    assert {it.size for it in shown} == {picture("opening_1").size}


def test_tall_grass_lies_flat_under_a_creature_in_sight():
    game = game_on(1)
    here, beside = game.hero.spot.cell, game.hero.spot.moved(1, 0).cell
    game.level.terrain[here] = game.level.terrain[beside] = Terrain.GRASS
    game.look_around()
    level = Scenery(game).map
    assert [level.palette[level.tiles[it]].tall_grass for it in (here, beside)] == [False, True]
