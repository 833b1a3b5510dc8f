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
ADVICE = (
    "Each floor hides a fragment of the sun, and its stairs open only once you hold it. The wolf has the fifth.",
    "Fire spreads, and thaws. Water puts it out, and carries sparks. Strike the frozen to shatter them.",
    "You mend while no foe is in sight. Point at anything to learn about it.",
)


class HelpPage(Page):
    is_overlay = True

    def lay_out(self) -> None:
        pen, keys = self.pen, self.app.keys
        left, top = (self.display.width - WIDTH) // 2, (self.display.height - HEIGHT) // 2
        pen.box((0, 0, self.display.width + 1, self.display.height + 1), VEIL)
        pen.panel((left, top, WIDTH, HEIGHT), PANEL[:3])
        pen.text(left + WIDTH // 2, top + 3, "How to play", GOLD, "center", 2)

        x, y = left + 12, top + 32
        for command, (dx, dy) in WALKS.items():
            pen.text(
                x + 96 + 56 * dx,
                y + 13 - 13 * dy,
                " ".join(it for it in keys.of(command)[:2] if "Num" not in it),
                GOLD,
                "center",
            )
        pen.icon(x + 88, y + 10, "valkyrie")
        y = (
            pen.paragraph(
                x,
                y + 44,
                200,
                "Walk into a foe to strike it. The numpad works too. Hold a key to keep walking, or click to travel.",
                FADED,
            )
            + 4
        )
        for command, meaning in COMMANDS.items():
            pen.text(x, y, keys.label(command), GOLD)
            pen.text(x + KEY_DOTS, y, meaning)
            y += LINE_DOTS + 1

        x, y = left + 236, top + 32
        for spell, rule in SPELLS.items():
            pen.text(x, y, keys.label(spell), GOLD)
            y = pen.paragraph(x + 22, y, 226, rule.meaning) + 2
        pen.paragraph(
            x,
            y + 3,
            244,
            "To cast, press the key again, or click. Move the aim with the walking keys, or Tab for the next foe.",
            FADED,
        )

        y = top + HEIGHT - 66
        for advice in ADVICE:
            y = pen.paragraph(left + 12, y, WIDTH - 24, advice, INK) + 1
        pen.button(left + WIDTH - 56, top + HEIGHT - 21, "Esc Back", self.app.pop)

    def on_key(self, key: str) -> None:
        if key in ("Escape", "Enter", "Space") or self.app.keys.command(key) == "help":
            self.app.pop()
