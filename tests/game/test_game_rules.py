"""The sample's rules and worlds, with no screen."""

import copy
import itertools
import random
from collections import Counter
from typing import get_args

import numpy as np
import pytest
from msgspec import ValidationError

from rampfire.game.rules import boons, cues, guide, threats, worlds
from rampfire.game.rules.actions import WAIT, Cast, Choose, Descend, Put, Split, Take, TakeOff, Use, Walk
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.catalog import BOSS, Spell, Status, catalog, catalog_of, read_tables
from rampfire.game.rules.creature import Threat
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Container, Stack
from rampfire.game.rules.statuses import RULES, afflict
from rampfire.game.rules.terrain import WALKABLE, Terrain
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.game.rules.worlds.overworld import territories, towns_of
from rampfire.game.rules.worlds.shapes import level_of
from rampfire.game.show.narration import words_for

GROUND = {"#": Terrain.WALL, "~": Terrain.WATER, '"': Terrain.GRASS, "W": Terrain.WATER}
GROUND |= {"%": Terrain.OIL, "O": Terrain.OIL, "V": Terrain.VENT, "^": Terrain.FIRE_TRAP, "x": Terrain.FROST_TRAP}
KINDS = {
    "o": "orc",
    "W": "orc",
    "s": "slime",
    "a": "archer",
    "d": "draugr",
    "r": "rat",
    "O": "orc",
    "G": "golem",
    "B": BOSS,
}


def scenario(*rows, boons=()):
    """A walled room as drawn. Returns the game, and then its foes from left to right."""
    grid = np.pad(np.array([list(row) for row in rows[::-1]]), 1, constant_values="#")
    spots = {mark: [Spot(x, y) for x, y in np.argwhere(mark == grid.T).tolist()] for mark in ("@", *KINDS)}
    game = new_game(0)
    game.level = level_of(1, np.vectorize(lambda mark: GROUND.get(mark, Terrain.FLOOR))(grid), spots["@"][0], None)
    game.hero.spot, game.creatures = game.level.start, [game.hero]
    foes = sorted((game.spawn(KINDS[mark], spot) for mark in KINDS for spot in spots[mark]), key=lambda foe: foe.spot)
    game.boons, game.owed, game.offer = [*get_args(Spell), *boons], [], []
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


@pytest.mark.slow
def test_the_bot_ends_its_games_both_ways_and_meets_every_cue_and_most_statuses():
    outcomes, seen, statuses = set(), set(), set()
    for seed in range(8):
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
    assert game.hero.health == game.hero.most_health and orc.statuses == {"frozen": 2}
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
    assert len(catalog().creatures) - 7 >= 12


def test_a_wall_blocks_sight_and_gives_way_to_its_maker():
    game, archer = scenario("......", "@....a", "......")
    take_turn(game, Cast("wall", Spot(2, 2)))
    assert sum(it.key == "wall" for it in game.creatures) == 3 and not game.visible[archer.spot.cell]
    take_turn(game, Walk(1, 0))
    assert game.hero.spot == (2, 2)


def test_the_wolf_has_phases_and_the_last_fragment():
    game, wolf = scenario("@.B")
    game.fragments, game.hero.health, phases = 4, 9999, []
    while wolf.health:
        assert game.hero.spot.steps_to(wolf.spot) > 1
        phases += [cue.number for cue in take_turn(game, Walk(1, 0)) if isinstance(cue, cues.PhaseBegan)]
    assert phases == [1, 2] and game.outcome == "playing" and game.has_met_boss
    game.hero.statuses.clear()
    while game.level.fragment:
        take_turn(game, guide.walk_toward(game, game.level.fragment))
    assert game.outcome == "won"


@pytest.mark.parametrize(
    "action",
    [Walk(-1, 0), Walk(2, 0), Descend(), Cast("fire", Spot(99, 0)), Use(9), Take(0, 1), Split(0, 2), Choose(0)],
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
        (lambda tables: tables["floors"][1]["rooms"].append("attic"), "no room 'attic'"),
        (lambda tables: tables["boons"]["hearth"].update(on="tuesday"), "boons.hearth: .*on"),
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


def stilled(*foes):
    for foe in foes:
        foe.statuses["rooted"] = 99
    return foes


def test_she_starts_with_one_spell_of_her_choice():
    game = new_game(3)
    assert game.offer == ["fire", "frost", "spark"] and game.spells == []
    take_turn(game, Choose(1))
    assert (game.spells, game.offer, game.turns) == (["frost"], [], 0)
    (refusal,) = take_turn(game, Cast("fire", game.hero.spot.moved(0, 1)))
    assert "not learned" in refusal.words


def test_a_fragment_offers_three_new_boons_of_which_two_suit_her():
    offers = set()
    for seed in range(20):
        (game,) = scenario("@.")
        game.boons, game.random, game.level.fragment = ["frost", "splinters"], random.Random(seed), Spot(2, 1)
        take_turn(game, Walk(1, 0))
        offered = [catalog().boons[key] for key in game.offer]
        assert len(set(offered)) == 3 and "splinters" not in game.offer and not any(it.teaches for it in offered)
        assert sum(it.status in (None, "frozen") for it in offered) >= 2
        offers.add(frozenset(game.offer))
    assert len(offers) > 10


def test_gifts_wait_their_turn_and_one_with_nothing_left_to_offer_is_dropped():
    (game,) = scenario("@.")
    boons.owe(game, "spell", "boon", "boon")
    for _ in range(2):
        assert len(game.offer) == 3
        take_turn(game, Choose(0))
    assert len(game.boons) == 8 and not game.offer and not game.owed


@pytest.mark.parametrize("key", [key for key, it in catalog().boons.items() if it.on])
def test_each_boon_changes_a_fight(key):
    def fight(*chosen):
        boon = catalog().boons[key]
        game, first, second = scenario("@oo", boons=chosen)
        first.is_alert, game.hero.health, game.cooldowns = True, 30, {"wolf": 30}
        if boon.on == "gains":
            turn = take_turn(
                game, Cast({"burning": "fire", "frozen": "frost", "shocked": "spark"}[boon.status], first.spot)
            )
        else:
            first.statuses, first.health = {boon.status: 5} if boon.status else {}, 1 if boon.on == "death" else 30
            turn = take_turn(game, Walk(1, 0))
        state = [(it.health, set(it.statuses)) for it in (game.hero, first, second)], game.cooldowns
        return state, any(isinstance(it, cues.Reacted) for it in turn)

    (plain, reacts), (changed, boon_reacts) = fight(), fight(key)
    assert plain != changed and boon_reacts and not reacts


def test_boons_set_one_another_off_along_a_row_of_foes():
    game, *foes = scenario("@.o.o.o", boons=["fork"])
    take_turn(game, Cast("spark", stilled(*foes)[0].spot))
    assert ["shocked" in it.statuses for it in foes] == [True] * 3


def test_oil_goes_up_all_at_once_as_far_as_it_reaches():
    game, *foes = scenario("@..%%%%O.O")
    stilled(*foes)
    take_turn(game, Cast("fire", Spot(4, 1)))
    assert ["burning" in it.statuses for it in foes] == [True, False]
    assert (game.level.terrain == Terrain.OIL).sum() == 1


def test_a_vent_breathes_gas_that_poisons_and_explodes():
    game, orc = scenario("@....Vo")
    stilled(orc)
    while not game.level.gas.any():
        take_turn(game, WAIT)
    assert "poisoned" in orc.statuses
    turn = take_turn(game, Cast("fire", Spot(4, 1)))
    assert any(isinstance(it, cues.Exploded) for it in turn) and "burning" in orc.statuses and not game.level.gas.any()


def test_a_foe_walks_into_a_trap_once_and_travel_goes_round_one():
    game, orc = scenario("@..x.o")
    while "frozen" not in orc.statuses:
        take_turn(game, WAIT)
    assert orc.spot == (4, 1) and game.level.terrain[1, 4] == Terrain.SPENT_TRAP
    (game,) = scenario(".....", "@.^..")
    while walk := guide.walk_toward(game, Spot(5, 1)):
        take_turn(game, walk)
    assert game.level.terrain[1, 3] == Terrain.FIRE_TRAP and game.hero.spot == (5, 1)


@pytest.mark.parametrize("key", catalog().attacks)
@pytest.mark.parametrize("steps", [2, 4])
def test_each_great_blow_warns_falls_on_its_tiles_and_can_be_dodged(key, steps):
    attack = catalog().attacks[key]
    for dodges in (False, True):
        game, wolf = scenario(*["." * 13] * 5, "....B" + "." * (steps - 1) + "@" + "." * (8 - steps), *["." * 13] * 5)
        spots = threats._covered(game, attack, wolf.spot, game.hero.spot)
        assert (game.hero.spot in spots) == (steps <= attack.reach)
        wolf.threat, wolf.is_alert, bot, harm = Threat(key, spots, attack.warns), True, Bot(), []
        game.boons = []
        for _ in range(attack.warns):
            turn = take_turn(game, bot.choose(game) if dodges else WAIT)
            harm.append(any(isinstance(it, cues.HealthChanged) and it.creature is game.hero for it in turn))
        assert harm == [False] * (attack.warns - 1) + [steps <= attack.reach and not dodges] and not wolf.threat


def test_frost_breaks_a_wind_up():
    game, golem = scenario("@G")
    while not golem.threat:
        game.hero.health = 50
        take_turn(game, WAIT)
    take_turn(game, Cast("frost", golem.spot))
    assert not golem.threat and "stunned" not in game.hero.statuses


def test_townsfolk_talk_give_way_and_come_to_no_harm():
    (game,) = scenario("@..")
    child = game.spawn("child", Spot(2, 1), is_friend=True)
    take_turn(game, Cast("fire", Spot(3, 1)))
    turn = take_turn(game, Walk(1, 0))
    assert (child.health, child.statuses, child.spot) == (1, {}, (1, 1)) and child.species.lore in turn[0].words


def test_the_bot_drinks_though_it_is_healing_already():
    game, _ = scenario("@o")
    game.hero.health, game.hero.statuses = 5, {"healing": 3}
    assert Bot().choose(game) == Use(0)


def test_no_piece_of_gear_is_better_than_another_in_every_way():
    for kind in ("weapon", "armor"):
        gear = [it for it in catalog().items.values() if it.kind == kind]
        for one, other in itertools.permutations(gear, 2):
            assert one.power < other.power or one.recharge > other.recharge or other.status not in (None, one.status)


def test_each_wound_has_words_of_its_own():
    (game,) = scenario("@")
    words = {words_for(game, cues.HealthChanged(game.hero, -1, 9, it, None)) for it in ("poison", "bleeding", "fire")}
    assert len(words) == 3
