"""How a piece of gear differs from the one that she wears in its place."""

from rampfire.game.rules.catalog import Item
from rampfire.game.rules.combat import FIST_DAMAGE
from rampfire.game.rules.state import Game
from rampfire.game.ui.pen import FADED, GREEN, RED
from rampfire.game.ui.tips import Tip

POWERS = {"weapon": "damage", "armor": "armor"}


def compare(game: Game, item: Item) -> Tip:
    """A few phrases, green for what she would gain and red for what she would lose. None for what is not gear."""
    if not (item.kind == "weapon" or item.kind == "armor" or item.kind == "charm"):
        return []
    worn, phrases = game.worn(item.kind), Tip()
    if worn == item:
        return [("You have one on.", FADED)]
    power = item.power - (worn.power if worn else FIST_DAMAGE * (item.kind == "weapon"))
    if power and item.kind in POWERS:
        phrases += [(f"{power:+} {POWERS[item.kind]}", GREEN if power > 0 else RED)]
    if recharge := item.recharge - (worn.recharge if worn else 0):
        phrases += [(f"spells {recharge} slower", RED) if recharge > 0 else (f"spells {-recharge} sooner", GREEN)]
    if item.status != (old := worn.status if worn else None):
        ward = " ward" * (item.kind == "charm")
        changes = (("+", item.status, GREEN), ("-", old, RED))
        phrases += [(f"{sign}{status}{ward}", color) for sign, status, color in changes if status]
    return [(f"vs {worn.name.lower() if worn else 'nothing'}:", FADED), *(phrases or [("the same", FADED)])]
