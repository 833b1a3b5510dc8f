"""What the hero does with items. Each returns whether it took a turn."""

import numpy as np

from rampfire.game.rules import boons, cues, inventory
from rampfire.game.rules.actions import Put, Split, Take, TakeOff, Use
from rampfire.game.rules.combat import heal
from rampfire.game.rules.grid import grown, mask_of
from rampfire.game.rules.state import MAPPED, Game, Stack
from rampfire.game.rules.statuses import afflict
from rampfire.game.rules.terrain import Terrain


def handle(game: Game, action: Use | TakeOff | Take | Put | Split) -> bool:
    pack, here = game.pack, game.level.container_at(game.hero.spot)
    match action:
        case Use(index) if inventory.holds(pack, index, 1):
            _use(game, inventory.remove(pack, index, 1))
            return True
        case TakeOff(slot) if slot in game.equipped:
            inventory.add(pack, Stack(game.equipped.pop(slot)))
            return True
        case Take(index, count) if here and inventory.holds(here.stacks, index, count):
            inventory.add(pack, taken := inventory.remove(here.stacks, index, count))
            game.cues.append(cues.Told(game.hero, f"You take: {inventory.describe(taken)}."))
            if taken.item.kind == "rune":
                _use(game, inventory.remove(pack, [it.key for it in pack].index(taken.key), 1))
            if here.kind == "pile" and not here.stacks:
                game.level.containers.remove(here)
        case Put(index, count) if inventory.holds(pack, index, count):
            here = inventory.container_for(game, game.hero.spot)
            here.was_seen = here.was_opened = True
            inventory.add(here.stacks, left := inventory.remove(pack, index, count))
            game.cues.append(cues.Told(game.hero, f"You leave: {inventory.describe(left)}."))
        case Split(index, count) if inventory.holds(pack, index, count + 1) and count > 0:
            pack.insert(index + 1, inventory.remove(pack, index, count))
    return False


def _use(game: Game, stack: Stack) -> None:
    item, hero, level = stack.item, game.hero, game.level
    game.cues.append(cues.Told(hero, f"You {item.verb} the {item.name.lower()}."))
    if item.kind == "potion":
        heal(game, hero, item.power)
        if item.status:
            afflict(game, hero, item.status, item.rounds)
    elif item.kind == "rune":
        boons.owe(game, "spell")
    elif item.kind == "scroll":
        for foe in game.foes_in_sight():
            if item.spills:
                under = grown(mask_of(level.terrain.shape, foe.spot)) & ~mask_of(level.terrain.shape, hero.spot)
                level.terrain[under & np.isin(level.terrain, (Terrain.FLOOR, Terrain.ASH, Terrain.CARPET))] = (
                    Terrain.OIL
                )
            if item.status:
                afflict(game, foe, item.status, item.rounds)
        if item.maps:
            new = grown(level.terrain != Terrain.WALL) & (level.explored == 0)
            level.known[new], level.explored[new] = level.terrain[new], MAPPED
            for container in level.containers:
                container.was_seen |= container.kind == "chest"
            game.cues.append(cues.Mapped(hero))
    else:
        if item.kind in game.equipped:
            inventory.add(game.pack, Stack(game.equipped[item.kind]))
        game.equipped[item.kind] = stack.key
