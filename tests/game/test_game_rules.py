"""The sample's rules and worlds, with no screen."""

import copy
import random
from collections import Counter
from typing import get_args

import numpy as np
import pytest
from msgspec import ValidationError

from rampfire.game.rules import cues, guide, worlds
from rampfire.game.rules.actions import WAIT, Cast, Descend, Put, Split, Take, TakeOff, Use, Walk
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.catalog import BOSS, Status, catalog, catalog_of, read_tables
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Container, Stack
from rampfire.game.rules.statuses import RULES, afflict
from rampfire.game.rules.terrain import WALKABLE, Terrain
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.game.rules.worlds.overworld import territories, towns_of
from rampfire.game.rules.worlds.shapes import level_of

GROUND = {"#": Terrain.WALL, "~": Terrain.WATER, '"': Terrain.GRASS, "W": Terrain.WATER}
KINDS = {"o": "orc", "W": "orc", "s": "slime", "a": "archer", "d": "draugr", "r": "rat", "B": BOSS}


def scenario(*rows):
    """A walled room as drawn. Returns the game, and then its foes from left to right."""
    grid = np.pad(np.array([list(row) for row in rows[::-1]]), 1, constant_values="#")
    spots = {mark: [Spot(x, y) for x, y in np.argwhere(mark == grid.T).tolist()] for mark in ("@", *KINDS)}
    game = new_game(0)
    game.level = level_of(1, np.vectorize(lambda mark: GROUND.get(mark, Terrain.FLOOR))(grid), spots["@"][0], None)
    game.hero.spot, game.creatures = game.level.start, [game.hero]
    foes = sorted((game.spawn(KINDS[mark], spot) for mark in KINDS for spot in spots[mark]), key=lambda foe: foe.spot)
    game.look_around()
    return game, *foes


def reachable(level):
    found, edge = {level.start}, [level.start]
    while edge:
        for spot in edge.pop().neighbors():
            if spot not in found and level.holds(spot) and WALKABLE[level.terrain[spot.cell]]:
                found.add(spot)
                edge.append(spot)
    return found


@pytest.mark.parametrize("seed", [*range(12), -1, 2**70])
def test_every_world_can_be_finished(seed):
    game = new_game(seed)
    for depth in range(6):
        if depth:
            worlds.enter(game, depth)
        level = game.level
        boss = [it.spot for it in game.creatures if it.key == BOSS]
        goals = boss if depth == 5 else [level.stairs, level.fragment or level.start]
        assert len(boss) == (depth == 5) and bool(level.fragment) == (0 < depth < 5)
        assert {*goals, *(it.spot for it in level.containers)} <= reachable(level)
        assert len({it.spot for it in game.creatures}) == len(game.creatures) and not game.foes_in_sight()


@pytest.mark.parametrize("seed", range(6))
def test_she_starts_on_the_middlemost_town_with_its_territory_explored(seed):
    game = new_game(seed)
    level, towns = game.level, towns_of(game.level.terrain)
    height, width = level.terrain.shape
    assert len(towns) >= 3 and game.hero.spot == min(
        towns, key=lambda it: np.hypot(it.x - width // 2, it.y - height // 2)
    )
    home = territories(level.terrain) == towns.index(game.hero.spot)
    assert ((level.explored > 0) == home | game.visible).all() and (home & ~game.visible).sum() > 30


def test_the_bot_ends_its_games_both_ways_and_meets_every_cue_and_most_statuses():
    outcomes, seen, statuses = set(), set(), set()
    for seed in range(6):
        game, bot = new_game(seed), Bot()
        for _ in range(4000):
            turn = take_turn(game, bot.choose(game))
            seen.update(map(type, turn))
            statuses.update(cue.status for cue in turn if isinstance(cue, cues.StatusBegan))
            if game.outcome != "playing":
                break
        outcomes.add(game.outcome)
    assert outcomes == {"won", "died"} and seen == set(cues.Cue.__subclasses__())
    assert len(statuses) >= 16 and set(RULES) == set(get_args(Status))


def test_the_bot_decides_by_what_can_be_seen():
    game, bot = new_game(1), Bot()
    for turn in range(400):
        if turn % 10 == 0:
            blind, twin = copy.deepcopy((game, bot))
            blind.creatures = [it for it in blind.creatures if blind.visible[it.spot.cell]]
            blind.level.terrain[~blind.visible] = Terrain.LAVA
            blind.level.containers = [it for it in blind.level.containers if it.was_seen]
            assert twin.choose(blind) == copy.deepcopy(bot).choose(game)
        take_turn(game, bot.choose(game))


def test_fire_runs_through_grass_and_leaves_ash():
    game, orc = scenario('@..""""""o', '...""""""#')
    afflict(game, orc, "stunned", 99)
    take_turn(game, Cast("fire", Spot(4, 2)))
    assert "burning" not in orc.statuses
    for _ in range(25):
        take_turn(game, WAIT)
    assert not (game.level.terrain == Terrain.GRASS).any() and not game.level.fire.any()


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("frozen", "burning", {"wet"}),
        ("burning", "wet", {"wet"}),
        ("wet", "burning", set()),
        ("wet", "chilled", {"frozen"}),
        ("chilled", "chilled", {"frozen"}),
        ("burning", "frozen", set()),
        ("rooted", "burning", {"burning"}),
        ("poisoned", "healing", {"healing"}),
    ],
)
def test_statuses_meet(first, second, left):
    game, orc = scenario("@.o")
    afflict(game, orc, first)
    afflict(game, orc, second)
    assert set(orc.statuses) == left


def test_a_spark_runs_through_one_pool_and_doubles_on_the_wet():
    game, struck, same_pool, other_pool = scenario("@..W~W.W")
    take_turn(game, WAIT)
    for foe in (struck, same_pool, other_pool):
        afflict(game, foe, "stunned", 9)
    take_turn(game, Cast("spark", struck.spot))
    assert [30 - it.health for it in (struck, same_pool, other_pool)] == [10, 10, 0]


def test_the_frozen_stand_still_for_turns_and_shatter():
    game, orc = scenario("@o")
    take_turn(game, Cast("frost", orc.spot))
    take_turn(game, WAIT)
    assert game.hero.health == 40 and orc.statuses == {"frozen": 2}
    orc.health = 12
    (death,) = (cue for cue in take_turn(game, Walk(1, 0)) if isinstance(cue, cues.Died))
    assert death.harm == "frost"


def test_behaviors():
    game, _ = scenario("@s.", "...")
    take_turn(game, Walk(1, 0))
    assert [it.key for it in game.creatures[1:]] == ["slime"] * 2 and sum(it.health for it in game.creatures[1:]) < 22

    game, archer = scenario("@....a..")
    shots = [cue for _ in range(6) for cue in take_turn(game, WAIT) if isinstance(cue, cues.Shot)]
    assert len(shots) == 3 and archer.spot.x == 6

    game, _ = scenario("@....d.")
    assert any(isinstance(cue, cues.Summoned) for _ in range(3) for cue in take_turn(game, WAIT))

    game, _, hidden = scenario("@......r..r")
    take_turn(game, WAIT)
    assert hidden.is_alert and not game.visible[hidden.spot.cell]
    assert len(catalog().creatures) - 4 >= 12


def test_a_wall_blocks_sight_and_gives_way_to_its_maker():
    game, archer = scenario("......", "@....a", "......")
    take_turn(game, Cast("wall", Spot(2, 2)))
    assert sum(it.key == "wall" for it in game.creatures) == 3 and not game.visible[archer.spot.cell]
    take_turn(game, Walk(1, 0))
    assert game.hero.spot == (2, 2)


def test_the_wolf_has_phases_and_the_last_fragment():
    game, wolf = scenario("@B")
    game.fragments, game.hero.health, phases = 4, 9999, []
    while wolf.health:
        phases += [cue.number for cue in take_turn(game, Walk(1, 0)) if isinstance(cue, cues.PhaseBegan)]
    assert phases == [1, 2] and game.outcome == "playing" and game.has_met_boss
    game.hero.statuses.clear()
    take_turn(game, Walk(1, 0))
    assert game.outcome == "won"


@pytest.mark.parametrize(
    "action", [Walk(-1, 0), Walk(2, 0), Descend(), Cast("fire", Spot(99, 0)), Use(9), Take(0, 1), Split(0, 2)]
)
def test_what_cannot_be_done_changes_nothing(action):
    game, _ = scenario("@..o")
    before = game.state_hash()
    take_turn(game, action)
    assert game.state_hash() == before


@pytest.mark.parametrize("seed", range(5))
def test_no_sequence_of_moves_makes_or_loses_an_item(seed):
    def census():
        stacks = [*game.pack, *(stack for it in game.level.containers for stack in it.stacks)]
        assert all(stack.count > 0 for stack in stacks)
        return Counter([*game.equipped.values(), *(stack.key for stack in stacks for _ in range(stack.count))])

    (game,), rng = scenario("@.."), random.Random(seed)
    game.level.containers = [Container("chest", Spot(2, 1), [Stack("healing", 9), Stack("sword", 2), Stack("mail")])]
    before, changes = census(), 0
    for _ in range(1500):
        index, count, state = rng.randint(-1, 4), rng.randint(-1, 4), game.state_hash()
        is_gear = 0 <= index < len(game.pack) and game.pack[index].item.kind in ("weapon", "armor")
        moves = [kind(index, count) for kind in (Take, Take, Put, Split)] + [Use(index)] * is_gear
        take_turn(game, rng.choice([*moves, TakeOff(rng.choice(["weapon", "armor"])), Walk(rng.choice([-1, 1]), 0)]))
        changes += game.state_hash() != state
        assert census() == before
    assert changes > 200


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda tables: tables["creatures"]["rat"].update(health=0), "creatures.rat: .*>= 1.*health"),
        (lambda tables: tables["creatures"]["rat"].update(helth=3), "unknown field `helth`"),
        (lambda tables: tables["items"]["haste"].update(status="fast"), "items.haste: .*status"),
        (lambda tables: tables["loot"]["home"].append({"item": "cape"}), "no item 'cape'"),
        (lambda tables: tables["floors"][1]["monsters"].append("yeti"), "no creature 'yeti'"),
    ],
)
def test_the_data_files_are_validated(spoil, message):
    spoil(tables := read_tables())
    with pytest.raises(ValidationError, match=message):
        catalog_of(tables)


def test_travel_goes_round_what_she_has_built():
    (game,) = scenario("....", "@...", "....")
    take_turn(game, Cast("brazier", game.hero.spot.moved(1, 0)))
    goal = game.hero.spot.moved(3, 0)
    while walk := guide.walk_toward(game, goal):
        take_turn(game, walk)
    assert game.hero.spot == goal and [it.key for it in game.creatures[1:]] == ["brazier"]
