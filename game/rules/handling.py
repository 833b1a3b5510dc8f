"""What the hero does with items. Each returns whether it took a turn."""

from rampfire.game.rules import cues, inventory
from rampfire.game.rules.actions import Put, Split, Take, TakeOff, Use
from rampfire.game.rules.catalog import Item
from rampfire.game.rules.combat import heal
from rampfire.game.rules.grid import grown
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
            if is_better(game, taken.item):
                game.cues.append(cues.Told(game.hero, "That is better than what you wear. Put it on from your pack."))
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


def is_better(game: Game, item: Item) -> bool:
    """Is it gear that beats what she wears?"""
    if item.kind == "potion" or item.kind == "scroll":
        return False
    return (worn := game.worn(item.kind)) is None or item.power > worn.power


def _use(game: Game, stack: Stack) -> None:
    item, hero, level = stack.item, game.hero, game.level
    game.cues.append(cues.Told(hero, f"You {item.verb} the {item.name.lower()}."))
    if item.kind == "potion":
        heal(game, hero, item.power)
        if item.status:
            afflict(game, hero, item.status, item.rounds)
    elif item.kind == "scroll":
        for foe in game.foes_in_sight():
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
