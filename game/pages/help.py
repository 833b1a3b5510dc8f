"""How to play, on a few sheets."""

from functools import partial

from rampfire.game.keys import WALKS
from rampfire.game.pages.page import Page
from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.spells import SPELLS
from rampfire.game.rules.statuses import RULES
from rampfire.game.ui.lettering import LINE_DOTS, shortened
from rampfire.game.ui.pen import FADED, GOLD, INK, button_width

WIDTH, HEIGHT, PADDING = 318, 178, 10
SHEETS = ("Keys", "Spells", "Statuses", "Advice")
COMMANDS = {
    "wait": "Wait a turn",
    "rest": "Rest until healed",
    "explore": "Explore, then find the stairs",
    "interact": "Go down, or open a chest",
    "quaff": "Drink a healing potion",
    "pack": "Your pack: drink, read, wear",
    "map": "The map",
}
WALKING = "Walk into a foe to strike it. The numpad works too. Hold a key to keep walking, or click to travel."
CASTING = "A spell's key aims it, and casts it if you press it again. Tab takes the next foe."
ADVICE = {
    "fragment": "A floor's fragment opens its stairs, and offers a boon. A runestone teaches a spell.",
    "ui_threat": "Red ground is where a great blow will fall. The list of foes counts the turns: step away.",
    "ui_boon_wildfire": "Fire spreads through grass, and oil and gas go up at once. Traps lie in plain sight.",
    "ui_boon_frost": "Water puts fire out, and carries sparks. Strike the frozen to shatter them.",
    "ui_help": "You mend while no foe is after you. Point at anything to learn about it.",
}


class HelpPage(Page):
    is_overlay = True
    _sheet = 0

    def lay_out(self) -> None:
        pen, (left, top) = self.pen, ((self.display.width - WIDTH) // 2, (self.display.height - HEIGHT) // 2)
        pen.veil()
        pen.frame((left, top, WIDTH, HEIGHT))
        x = left + PADDING
        for number, name in enumerate(SHEETS):
            x = pen.button(x, top + 9, name, partial(setattr, self, "_sheet", number), is_on=number == self._sheet)
        pen.text(x + 2, top + 11, "Tab: next", FADED)
        pen.button(left + WIDTH - 5 - button_width("Esc Back"), top + 9, "Esc Back", self.app.pop)
        sheets = (self._lay_out_keys, self._lay_out_spells, self._lay_out_statuses, self._lay_out_advice)
        sheets[self._sheet](left + PADDING, top + 30, WIDTH - 2 * PADDING)

    def on_key(self, key: str) -> None:
        if key in ("Tab", "Left", "Right"):
            self._sheet = (self._sheet + (-1 if key == "Left" else 1)) % len(SHEETS)
        elif key in ("Escape", "Enter", "Space") or self.app.keys.command(key) == "help":
            self.app.pop()

    def _lay_out_keys(self, x: int, y: int, width: int) -> None:
        pen, keys = self.pen, self.app.keys
        for command, (dx, dy) in WALKS.items():
            box = (x + 37 + 37 * dx, y + 28 - 27 * dy, 36, 26)
            pen.frame(box, "ui_button")
            names = [it for it in keys.of(command) if "Num" not in it][:2]
            for line, name in enumerate(sorted(names, key=len)):
                label = shortened(name.replace("Page Up", "PgUp").replace("Page Down", "PgDn"), 32)
                pen.text(box[0] + 18, box[1] + 2 + 10 * line, label, FADED if line else GOLD, "center")
        pen.icon(x + 47, y + 33, "valkyrie")
        for line, (command, meaning) in enumerate(COMMANDS.items()):
            pen.text(x + 152, y + 1 + line * 12, shortened(keys.label(command), 38), GOLD, "right")
            pen.text(x + 158, y + 1 + line * 12, meaning)
        pen.rule(x, y + 90, width)
        pen.paragraph(x, pen.paragraph(x, y + 94, width, WALKING, FADED) + 1, width, CASTING, FADED)

    def _lay_out_spells(self, x: int, y: int, width: int) -> None:
        for number, (spell, rule) in enumerate(SPELLS.items()):
            top = y + number * 23
            self.pen.frame((x, top + 1, 22, 22), "ui_slot")
            self.pen.picture(x + 3, top + 4, f"ui_boon_{spell}")
            self.pen.text(x + 27, top + 1, f"{catalog().boons[spell].name} ({self.app.keys.label(spell)})", GOLD)
            self.pen.text(x + 27, top + 11, shortened(rule.meaning, width - 25))

    def _lay_out_statuses(self, x: int, y: int, width: int) -> None:
        pen, meaning = self.pen, "Point at one to read what it does."
        for number, (status, rule) in enumerate(RULES.items()):
            box = (x + number // 6 * (width // 3), y + 2 + number % 6 * 18, width // 3 - 3, 17)
            pen.frame(box, "ui_plate" if pen.is_over(box) else "ui_tip")
            pen.picture(box[0] + 5, box[1] + 4, f"ui_{status}")
            pen.text(box[0] + 18, box[1] + 3, status.capitalize())
            meaning = rule.meaning if pen.is_over(box) else meaning
        pen.text(x + width // 2, y + 119, meaning, GOLD, "center")

    def _lay_out_advice(self, x: int, y: int, width: int) -> None:
        for number, (icon, advice) in enumerate(ADVICE.items()):
            top = y + 2 + number * (2 * LINE_DOTS + 6)
            self.pen.icon(x + 1, top + 3, icon)
            self.pen.paragraph(x + 23, top, width - 23, advice, INK)
