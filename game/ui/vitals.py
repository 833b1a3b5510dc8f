"""The top left corner: the sun, her health, her statuses and her boons."""

from rampfire.game.rules.catalog import Status, catalog
from rampfire.game.rules.state import FRAGMENTS
from rampfire.game.rules.statuses import RULES
from rampfire.game.show.scene import Scene
from rampfire.game.ui.pen import FADED, GOLD, GREEN, INK, RED, Box, Pen
from rampfire.game.ui.tips import Tip

SUN_BOX: Box = (5, 5, 31, 31)
LEFT, RIGHT, CHIP_WIDTH, CHIP_HEIGHT, CHIPS_ACROSS = 41, 119, 13, 19, 6
HELPFUL = ("hasted", "shielded", "healing", "enraged", "invisible", "wet")
LOW_HEALTH = 0.35


def draw_vitals(pen: Pen, scene: Scene) -> Tip:
    """Returns what to say about the part that is pointed at. The sun itself is a widget, drawn over its ring."""
    readings, tip = scene.readings, Tip()
    health = max(readings.health, 0)
    share = health / readings.most_health
    pen.frame(plate := (33, 4, RIGHT - 33, 17), "ui_plate")
    pen.bar((38, 7, RIGHT - 41, 11), share, "ui_red" if share <= LOW_HEALTH else "emerald")
    pen.text((LEFT + RIGHT) // 2 - 2, 7, f"{health}/{readings.most_health}", INK, "center", outlined=True)
    pen.picture(1, 1, "ui_ring")
    pen.hotspot(ring := (1, 1, 39, 39), None)
    if pen.is_over(ring):
        tip = [(f"{readings.fragments} of the sun's {FRAGMENTS} fragments", GOLD)]
        tip += [("Each adds health, power and a boon.", INK)]
    elif pen.is_over(plate):
        tip = [("Health", GOLD), ("You mend while no foe is after you.", INK)]

    for number, (status, rounds) in enumerate(readings.statuses.items()):
        x, y = LEFT + number % CHIPS_ACROSS * CHIP_WIDTH, 22 + number // CHIPS_ACROSS * CHIP_HEIGHT
        pen.frame(box := (x, y, CHIP_WIDTH, CHIP_HEIGHT), "ui_tip")
        pen.picture(x + 2, y + 2, f"ui_{status}")
        pen.digits(x + CHIP_WIDTH // 2, y + 11, min(rounds, 99), GREEN if status in HELPFUL else RED)
        tip = [*status_tip(status), (f"{turns(rounds)} left.", FADED)] if pen.is_over(box) else tip

    boons = [(key, boon) for key in scene.game.boons if not (boon := catalog().boons[key]).teaches]
    for number, (key, boon) in enumerate(boons):
        pen.frame(box := (2 + number % 2 * 19, 42 + number // 2 * 19, 20, 20), "ui_tip")
        pen.picture(box[0] + 2, box[1] + 2, f"ui_boon_{key}", boon.ramp)
        tip = [(boon.name, GOLD), (boon.lore, INK)] if pen.is_over(box) else tip
    return tip


def status_tip(status: Status) -> Tip:
    return [(f"{status.capitalize()}: {RULES[status].meaning}", GREEN if status in HELPFUL else RED)]


def turns(count: int) -> str:
    return f"{count} turn{'s' * (count != 1)}"
