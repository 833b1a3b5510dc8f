"""Health, the sun, statuses, spells and the log."""

from collections.abc import Callable
from functools import partial

from rampfire.game.keys import Keys
from rampfire.game.rules.catalog import Spell
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.spells import SPELLS
from rampfire.game.rules.state import Game
from rampfire.game.rules.statuses import RULES
from rampfire.game.show.scene import Scene
from rampfire.game.ui.lettering import LINE_DOTS, text_width, wrapped
from rampfire.game.ui.pen import CHOSEN, EDGE, FADED, GOLD, GREEN, INK, PANEL, RED, VEIL, Pen, button_width

MARGIN, SUN_DOTS, SPELL_WIDTH, SPELL_HEIGHT, TIP_WIDTH = 6, 48, 62, 22, 170
SPELL_ICONS: dict[Spell, tuple[str, str | None]] = {
    "fire": ("blaze", "fire"),
    "frost": ("snowflake", "frostfire"),
    "spark": ("icon_bolt", "holy"),
    "wolf": ("wolf", "spirit_wolf"),
    "wall": ("rune_wall", None),
    "brazier": ("brazier", None),
}
BOONS = ("hasted", "shielded", "healing", "enraged", "invisible", "wet")
Tip = list[tuple[str, tuple[int, int, int]]]


def draw_hud(pen: Pen, scene: Scene, keys: Keys, aiming: Spell | None, do: Callable[[str], object]) -> Tip:
    """Returns what to say about the part that is pointed at."""
    tip = _vitals(pen, scene) or []
    tip = _spells(pen, scene, keys, aiming, do) or tip
    commands = [(f"{keys.label(it)} {it.capitalize()}", it) for it in ("explore", "pack", "map", "help")]
    commands.append(("Esc Menu", "menu"))
    x = pen.display.width - sum(button_width(label) for label, _ in commands)
    for label, command in commands:
        x = pen.button(x, MARGIN, label, partial(do, command))

    for age, line in enumerate(reversed(scene.news())):
        y = pen.display.height - 2 * MARGIN - SPELL_HEIGHT - (age + 1) * LINE_DOTS
        pen.box((MARGIN - 1, y, text_width(line) + 5, LINE_DOTS), VEIL)
        pen.text(MARGIN + 1, y, line, FADED if age else INK)
    if (share := scene.readings.boss_share) is not None:
        middle = pen.display.width // 2 + 30
        pen.panel((middle - 85, 30, 170, 21))
        pen.text(middle, 31, "The Sun Wolf", GOLD, "center")
        pen.bar((middle - 81, 43, 162, 5), share, (255, 168, 48))
    return tip


def draw_tip(pen: Pen, tip: Tip, x: int, y: int) -> None:
    """Beside that point, on whichever side has room."""
    lines = [(line, color) for text, color in tip for line in wrapped(text, TIP_WIDTH)]
    width, height = max(text_width(line) for line, _ in lines) + 8, len(lines) * LINE_DOTS + 5
    x = x + 14 if x + 16 + width < pen.display.width else x - 14 - width
    y = max(min(y - 8, pen.display.height - height - 2 * MARGIN - SPELL_HEIGHT), 2)
    pen.box((x - 1, y - 1, width + 2, height + 2), EDGE)
    pen.box((x, y, width, height), PANEL[:3])
    for number, (line, color) in enumerate(lines):
        pen.text(x + 4, y + 2 + number * LINE_DOTS, line, color)


def draw_prompt(pen: Pen, prompt: str) -> None:
    """In a corner, where it hides no foe."""
    right, y = pen.display.width - MARGIN, pen.display.height - 2 * MARGIN - SPELL_HEIGHT - LINE_DOTS - 2
    pen.box((right - text_width(prompt) - 10, y - 1, text_width(prompt) + 10, LINE_DOTS + 3), PANEL)
    pen.text(right - 5, y, prompt, GOLD, "right")


def draw_landmarks(pen: Pen, game: Game, dots_of: Callable[[Spot], tuple[int, int]]) -> None:
    """Labels for the map, whose sprites are too small to find."""
    level = game.level
    chests = [("Chest", it.spot, INK) for it in level.containers if it.kind == "chest" and it.was_seen and it.stacks]
    goals = [("Way down", level.stairs, GOLD), ("Fragment", level.fragment, GOLD), ("You", game.hero.spot, GREEN)]
    for label, spot, color in [*chests, *goals]:
        if spot and level.explored[spot.cell]:
            x, y = dots_of(spot)
            pen.box((x, y - 9, 1, 6), color)
            pen.box((x - text_width(label) // 2 - 2, y - 20, text_width(label) + 4, LINE_DOTS), PANEL)
            pen.text(x, y - 20, label, color, "center")


def _vitals(pen: Pen, scene: Scene) -> Tip | None:
    readings, left, tip = scene.readings, MARGIN + SUN_DOTS + 6, None
    pen.panel(box := (MARGIN, MARGIN, SUN_DOTS + 128, SUN_DOTS + 2))
    if pen.is_over(box):
        tip = [
            (f"{readings.fragments} of the sun's fragments", GOLD),
            ("Each adds health, and power to blows and spells.", INK),
        ]
    depth = scene.game.level.depth
    pen.text(left, MARGIN + 3, scene.game.level.floor.name, GOLD)
    pen.text(left, MARGIN + 14, f"Floor {depth}" if depth else "Find the barrow", FADED)
    share = readings.health / readings.most_health
    pen.bar((left, MARGIN + 30, 117, 14), share, (64, 160, 72) if share > 0.4 else (204, 48, 56))
    pen.text(left + 58, MARGIN + 31, f"{readings.health} / {readings.most_health}", INK, "center")
    for number, (status, rounds) in enumerate(readings.statuses.items()):
        label = f"{status.capitalize()} {rounds}"
        pen.panel(box := (MARGIN, MARGIN + SUN_DOTS + 7 + 15 * number, text_width(label) + 7, 12))
        pen.text(MARGIN + 4, box[1], label, GREEN if status in BOONS else RED)
        tip = [(RULES[status].meaning, INK)] if pen.is_over(box) else tip
    return tip


def _spells(pen: Pen, scene: Scene, keys: Keys, aiming: Spell | None, do: Callable[[str], object]) -> Tip | None:
    tip, y = None, pen.display.height - MARGIN - SPELL_HEIGHT
    for number, (spell, rule) in enumerate(SPELLS.items()):
        x, turns = MARGIN + number * (SPELL_WIDTH + 4), scene.game.cooldowns.get(spell, 0)
        box = (x, y, SPELL_WIDTH, SPELL_HEIGHT)
        pen.panel(box, CHOSEN if pen.is_over(box) or spell == aiming else PANEL, GOLD if spell == aiming else EDGE)
        pen.icon(x + 2, y + 2, *SPELL_ICONS[spell], color=(110, 110, 130) if turns else (255, 255, 255))
        pen.text(x + 21, y, spell.capitalize(), FADED if turns else INK)
        pen.text(x + 21, y + 9, f"{turns} more" if turns else keys.label(spell), FADED if turns else GOLD)
        pen.bar((x, y + SPELL_HEIGHT - 1, SPELL_WIDTH, 1), max(1 - turns / rule.cooldown, 0), GOLD)
        pen.hotspot(box, partial(do, spell))
        tip = [(rule.meaning, INK), (f"It recharges in {rule.cooldown} turns.", FADED)] if pen.is_over(box) else tip
    return tip
