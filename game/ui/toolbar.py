"""The bottom edge: her potions and her spells on the left, and buttons on the right."""

from collections.abc import Callable
from functools import partial

from rampfire.game.keys import Keys
from rampfire.game.rules.catalog import Spell, catalog
from rampfire.game.rules.spells import SPELLS, cooldown_of
from rampfire.game.rules.state import Game
from rampfire.game.ui.lettering import text_width
from rampfire.game.ui.pen import FADED, GOLD, INK, RED, Box, Pen
from rampfire.game.ui.tips import Tip
from rampfire.game.ui.vitals import turns

POTION = "healing"
SLOT_DOTS, TOOL_DOTS, TOOLBAR_DOTS = 24, 18, 27
TOOLS = {"explore": "Explore", "pack": "Your pack", "map": "The map", "help": "Help", "menu": "Menu"}
Do = Callable[[str], object]


def draw_toolbar(pen: Pen, game: Game, keys: Keys, aiming: Spell | None, do: Do) -> Tip:
    """Returns what to say about the part that is pointed at."""
    y, tip = pen.display.height - SLOT_DOTS - 2, Tip()
    potion, count = catalog().items[POTION], sum(it.count for it in game.pack if it.key == POTION)
    _slot(pen, box := (2, y, SLOT_DOTS, SLOT_DOTS), partial(do, "quaff"), is_ready=count > 0)
    pen.icon(6, y + 4, potion.sprite, potion.ramp, (255, 255, 255) if count else (90, 90, 120))
    pen.digits(SLOT_DOTS - 4, y + SLOT_DOTS - 9, count, INK if count else RED)
    _key(pen, box, keys, "quaff")
    if pen.is_over(box):
        tip = [(f"{potion.name} ({keys.label('quaff')})", GOLD), (potion.lore, INK), (f"You have {count}.", FADED)]

    for number, spell in enumerate(game.spells, 1):
        box, left = (5 + number * SLOT_DOTS, y, SLOT_DOTS, SLOT_DOTS), game.cooldowns.get(spell, 0)
        _slot(pen, box, partial(do, spell), is_ready=not left, is_on=spell == aiming)
        pen.picture(box[0] + 4, y + 4, f"ui_boon_{spell}", color=(190, 190, 215) if left else (255, 255, 255))
        if left:
            shade = min(round(18 * left / max(cooldown_of(game, spell), 1)), 18)
            pen.box((box[0] + 3, y + 3, 18, shade), (7, 6, 15, 140))
            pen.digits(box[0] + SLOT_DOTS - 7, y + SLOT_DOTS - 9, left, INK)
        _key(pen, box, keys, spell)
        if pen.is_over(box):
            tip = [(f"{catalog().boons[spell].name} ({keys.label(spell)})", GOLD), (SPELLS[spell].meaning, INK)]
            tip += [(f"It recharges in {turns(cooldown_of(game, spell))}.", FADED)]

    for number, (command, name) in enumerate(TOOLS.items()):
        x, y = pen.display.width - 2 - (len(TOOLS) - number) * TOOL_DOTS, pen.display.height - TOOL_DOTS - 2
        pen.frame(box := (x, y, TOOL_DOTS, TOOL_DOTS), "ui_button_lit" if pen.is_over(box) else "ui_button")
        pen.picture(x + 3, y + 3, f"ui_{command}")
        pen.hotspot(box, partial(do, command))
        tip = [(f"{name} ({'Esc' if command == 'menu' else keys.label(command)})", GOLD)] if pen.is_over(box) else tip
    return tip


def _slot(pen: Pen, box: Box, click: Callable[[], object], *, is_ready: bool, is_on: bool = False) -> None:
    pen.frame(box, "ui_slot_dim" if not is_ready else "ui_slot_lit" if is_on or pen.is_over(box) else "ui_slot")
    pen.hotspot(box, click)


def _key(pen: Pen, box: Box, keys: Keys, command: str) -> None:
    """A name that is too long for the slot is left to the tip."""
    if keys.of(command) and text_width(label := keys.label(command)) < SLOT_DOTS:
        pen.text(box[0] + 2, box[1] - 3, label, GOLD, outlined=True)
