"""Stacks of items. Every change is an `add` of just what a `remove` gave, so none is ever made or lost."""

from random import Random

from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Container, Game, Stack


def holds(stacks: list[Stack], index: int, count: int) -> bool:
    return 0 <= index < len(stacks) and 0 < count <= stacks[index].count


def remove(stacks: list[Stack], index: int, count: int) -> Stack:
    stack = stacks[index]
    stack.count -= count
    if stack.count == 0:
        del stacks[index]
    return Stack(stack.key, count)


def add(stacks: list[Stack], new: Stack) -> None:
    """Add a stack to a list, in which it joins the first of its kind."""
    if like := next((stack for stack in stacks if stack.key == new.key), None):
        like.count += new.count
    else:
        stacks.append(new)


def container_for(game: Game, spot: Spot) -> Container:
    """The one that is there, or a new pile."""
    if not (container := game.level.container_at(spot)):
        game.level.containers.append(container := Container("pile", spot, []))
    return container


def roll(random: Random, table: str, times: int = 1) -> list[Stack]:
    drops, stacks = catalog().loot[table], list[Stack]()
    for drop in random.choices(drops, [drop.weight for drop in drops], k=times):
        add(stacks, Stack(drop.item, random.randint(1, drop.most)))
    return stacks


def describe(stack: Stack) -> str:
    return stack.item.name if stack.count == 1 else f"{stack.item.name} x{stack.count}"
