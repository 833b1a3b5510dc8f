"""How to play."""

from rampfire.game.keys import WALKS
from rampfire.game.pages.page import Page
from rampfire.game.rules.spells import SPELLS
from rampfire.game.ui.lettering import LINE_DOTS
from rampfire.game.ui.pen import FADED, GOLD, INK, PANEL, VEIL

WIDTH, HEIGHT, KEY_DOTS = 490, 280, 44
COMMANDS = {
    "wait": "Wait a turn",
    "rest": "Rest until healed",
    "explore": "Explore, and go to the stairs",
    "interact": "Go down, or open a chest",
    "pack": "Your pack: drink, read, wear",
    "map": "The map",
}
WALKING = "Walk into a foe to strike it. The numpad works too. Hold a key to keep walking, or click to travel."
CASTING = "To cast, press the key again, or click. Move the aim with the walking keys, or Tab for the next foe."
ADVICE = (
    "Each floor hides a fragment of the sun, and its stairs open only once you hold it. The wolf has the fifth.",
    "Fire spreads, and thaws. Water puts it out, and carries sparks. Strike the frozen to shatter them.",
    "You mend while no foe is in sight. Point at anything to learn about it.",
)


class HelpPage(Page):
    is_overlay = True

    def lay_out(self) -> None:
        pen = self.pen
        left, top = (self.display.width - WIDTH) // 2, (self.display.height - HEIGHT) // 2
        pen.box((0, 0, self.display.width + 1, self.display.height + 1), VEIL)
        pen.panel((left, top, WIDTH, HEIGHT), PANEL[:3])
        pen.text(left + WIDTH // 2, top + 3, "How to play", GOLD, "center", 2)

        self._lay_out_commands(left + 12, top + 32)
        self._lay_out_spells(left + 226, top + 32)
        y = top + HEIGHT - 66
        for advice in ADVICE:
            y = pen.paragraph(left + 12, y, WIDTH - 24, advice, INK) + 1
        pen.button(left + WIDTH - 56, top + HEIGHT - 21, "Esc Back", self.app.pop)

    def on_key(self, key: str) -> None:
        if key in ("Escape", "Enter", "Space") or self.app.keys.command(key) == "help":
            self.app.pop()

    def _lay_out_commands(self, x: int, y: int) -> None:
        pen, keys = self.pen, self.app.keys
        for command, (dx, dy) in WALKS.items():
            label = " ".join(it for it in keys.of(command)[:2] if "Num" not in it)
            pen.text(x + 96 + 56 * dx, y + 13 - 15 * dy, label, GOLD, "center")
        pen.icon(x + 88, y + 11, "valkyrie")
        y = pen.paragraph(x, y + 44, 200, WALKING, FADED) + 4
        for command, meaning in COMMANDS.items():
            pen.text(x, y, keys.label(command), GOLD)
            pen.text(x + KEY_DOTS, y, meaning)
            y += LINE_DOTS + 1

    def _lay_out_spells(self, x: int, y: int) -> None:
        for spell, rule in SPELLS.items():
            self.pen.text(x, y, f"{self.app.keys.label(spell)} {spell.capitalize()}", GOLD)
            y = self.pen.paragraph(x + 50, y, 208, rule.meaning) + 2
        self.pen.paragraph(x, y + 3, 254, CASTING, FADED)
