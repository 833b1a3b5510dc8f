"""Health, spells and the log, drawn over the scene in plain arcade."""

import arcade
from arcade.types import Color, RGBOrA255
from pyglet.graphics import Batch

from rampfire.game.log import LINES
from rampfire.game.rules.turn import COOLDOWN_TURNS, Spell
from rampfire.game.scene import Scene

WIDTH, HEIGHT = 480, 270
"""The least room that it needs, in its own pixels. The screen scales it up by a whole number."""

SPELLS: dict[Spell, tuple[str, RGBOrA255]] = {
    "fire": ("F  Fire", (255, 132, 24)),
    "frost": ("C  Cold", (108, 180, 236)),
    "wolf": ("S  Summon", (104, 224, 200)),
    "tower": ("T  Tower", (212, 164, 252)),
}
ENDINGS = {"won": "The barrow king is dust", "died": "The barrow keeps you"}
PANEL, TROUGH, BLOOD = (14, 12, 26, 215), (44, 40, 66), (214, 52, 60)
HINT_TURNS = 20
INK, FADED_INK = (240, 232, 212), (176, 174, 196)
MARGIN, BUTTON_WIDTH, BUTTON_HEIGHT, LINE_HEIGHT = 6, 58, 18, 10


class Hud:
    def __init__(self, width: int, height: int, scale: int) -> None:
        arcade.load_font(":system:fonts/ttf/Kenney/Kenney_Mini_Square.ttf")
        self._scale, self._batch, self._boxes = scale, Batch(), arcade.SpriteList[arcade.Sprite]()
        width, top = width // scale, height // scale - MARGIN

        self._panel(MARGIN, top - 22, 108, 22)
        self._box(MARGIN + 4, top - 18, 100, 4, TROUGH)
        self._health_bar = self._box(MARGIN + 4, top - 18, 100, 4, BLOOD)
        self._health = self._text(MARGIN + 4, top - 11)
        self._pointed = self._text(width - MARGIN, top - 11, anchor_x="right")

        self._spells = {}
        for number, (spell, (label, color)) in enumerate(SPELLS.items()):
            left = MARGIN + number * (BUTTON_WIDTH + 3)
            self._panel(left, MARGIN, BUTTON_WIDTH, BUTTON_HEIGHT)
            self._box(left + 4, MARGIN + 3, BUTTON_WIDTH - 8, 2, TROUGH)
            charge = self._box(left + 4, MARGIN + 3, BUTTON_WIDTH - 8, 2, color)
            self._spells[spell] = (charge, self._text(left + 4, MARGIN + 8, label))
        hints = ("Space: wait    Esc: quit", "Arrows, numpad or click: walk and fight")
        self._hints = [
            self._text(width - MARGIN, MARGIN + 2 + line * LINE_HEIGHT, hint, FADED_INK, "right")
            for line, hint in enumerate(hints)
        ]
        self._log = [self._text(MARGIN + 1, MARGIN + BUTTON_HEIGHT + 6 + line * LINE_HEIGHT) for line in range(LINES)]

        # Dark strips keep loose text readable over walls.
        self._plates = [
            self._box(0, int(it.y) // scale - 2, 1, LINE_HEIGHT, PANEL) for it in (*self._log, *self._hints)
        ]

        self._banner = self._box(0, top - 82, width + 1, 50, PANEL)
        self._ending = self._text(width // 2, top - 56, color=(252, 216, 96), anchor_x="center", size=2)
        self._again = self._text(width // 2, top - 73, anchor_x="center")

    def draw(self, scene: Scene, pointed_at: str) -> None:
        game = scene.game
        most = game.hero.species.health
        self._fill(self._health_bar, 100 * scene.hero_health / most)
        _say(self._health, f"Valkyrie   {scene.hero_health} / {most}")
        _say(self._pointed, pointed_at)
        for spell, (charge, label) in self._spells.items():
            turns = game.cooldowns.get(spell, 0)
            self._fill(charge, (BUTTON_WIDTH - 8) * (1 - turns / COOLDOWN_TURNS[spell]))
            _say(label, label.text, FADED_INK if turns else INK)
        for age, (text, line) in enumerate(zip(self._log, reversed(scene.log.lines), strict=False)):
            _say(text, line, FADED_INK if age else INK)

        for plate, text in zip(self._plates, (*self._log, *self._hints), strict=True):
            plate.visible = text.visible = bool(text.text) and (text in self._log or game.turns < HINT_TURNS)
            plate.width, plate.center_x = text.content_width + 4 * self._scale, (text.left + text.right) / 2

        ending = "" if scene.busy else ENDINGS.get(game.outcome, "")
        self._banner.visible = bool(ending)
        _say(self._ending, ending)
        _say(self._again, ending and "Press Enter for a new barrow")
        self._boxes.draw(pixelated=True)
        self._batch.draw()

    def _panel(self, left: int, bottom: int, width: int, height: int) -> None:
        self._box(left - 1, bottom - 1, width + 2, height + 2, TROUGH)
        self._box(left, bottom, width, height, PANEL[:3])

    def _box(self, left: int, bottom: int, width: int, height: int, color: RGBOrA255) -> arcade.Sprite:
        box = arcade.SpriteSolidColor(width * self._scale, height * self._scale, color=Color.from_iterable(color))
        box.position = ((left + width / 2) * self._scale, (bottom + height / 2) * self._scale)
        self._boxes.append(box)
        return box

    def _fill(self, bar: arcade.Sprite, width: float) -> None:
        left = bar.center_x - bar.width / 2
        bar.width = round(width) * self._scale
        bar.center_x = left + bar.width / 2

    def _text(
        self, x: int, y: int, text: str = "", color: RGBOrA255 = INK, anchor_x: str = "left", size: int = 1
    ) -> arcade.Text:
        # At 6 points, one pixel of this font is one pixel on screen.
        x, y, points = x * self._scale, y * self._scale, 6 * size * self._scale
        return arcade.Text(
            text, x, y, color, points, font_name="Kenney Mini Square", anchor_x=anchor_x, batch=self._batch
        )


def _say(text: arcade.Text, words: str, color: RGBOrA255 | None = None) -> None:
    """Laying text out is slow, so leave it alone unless it changes."""
    if text.text != words:
        text.text = words
    if color and text.color[:3] != color:
        text.color = color
