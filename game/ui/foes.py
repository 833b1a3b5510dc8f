"""The foes in sight: a list of them, the boss's bar, and an arrow to each one that cannot be seen."""

import math
from collections.abc import Callable
from functools import partial

from rampfire.game.rules.catalog import BOSS, catalog
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.show.scenery import TILE_PX
from rampfire.game.ui.camera import Focus
from rampfire.game.ui.display import USUAL_WIDTH, Display
from rampfire.game.ui.inspection import describe
from rampfire.game.ui.lettering import shortened
from rampfire.game.ui.pen import FADED, GOLD, INK, RED, Pen
from rampfire.game.ui.tips import Tip

ROW_DOTS, WIDE, NARROW, MOST_STATUSES, INSET = 21, 84, 48, 3, 6
"""The narrow list, which has no names, is for a screen on which they would hide the fight."""


def draw_foes(
    pen: Pen, game: Game, foes: list[Creature], rows: range, aimed_at: Spot | None, click: Callable[[Spot], object]
) -> Tip:
    """Down the right edge, within those `rows` of dots. Returns what to say about the one that is pointed at."""
    width, tip = WIDE if pen.display.width >= USUAL_WIDTH else NARROW, Tip()
    x, room = pen.display.width - width - 2, max(len(rows) // ROW_DOTS, 1)
    shown = foes if len(foes) <= room else foes[: max((len(rows) - 11) // ROW_DOTS, 1)]
    for foe, y in zip(shown, range(rows.start, pen.display.height, ROW_DOTS), strict=False):
        box = (x, y, width, ROW_DOTS + 1)
        pen.frame(box, "ui_plate" if foe.spot == aimed_at or pen.is_over(box) else "ui_tip")
        _draw_foe(pen, foe, x, y, width)
        pen.hotspot(box, partial(click, foe.spot))
        tip = describe(game, foe) if pen.is_over(box) else tip
    if more := len(foes) - len(shown):
        y = rows.start + len(shown) * ROW_DOTS
        pen.text(x + width - 2, y, f"+{more} more", FADED, "right", outlined=True)
    return tip


def draw_boss_bar(pen: Pen, share: float, left: int, right: int) -> None:
    width = min(right - left, 150)
    x = min(max((pen.display.width - width) // 2, left), right - width)
    pen.frame((x, 4, width, 17), "ui_plate")
    pen.bar((x + 3, 7, width - 6, 11), share, "fire")
    pen.text(x + width // 2, 7, catalog().creatures[BOSS].name.title(), INK, "center", outlined=True)
    for end in (x - 2, x + width - 5):
        pen.picture(end, 9, "ui_stud")


def place_of(display: Display, foe: Creature, focus: Focus) -> tuple[float, float]:
    """Where a foe is on the screen, in dots, when the camera is on `focus`."""
    return display.width / 2 + (foe.spot.x - focus[0]) * TILE_PX, display.height / 2 - (foe.spot.y - focus[1]) * TILE_PX


def draw_arrows(pen: Pen, foes: list[Creature], focus: Focus) -> None:
    """Draw an arrow to each foe that is off the screen or under the interface, when the camera is on `focus`."""
    width, height = pen.display.width, pen.display.height

    def is_clear(x: float, y: float, inset: int = INSET) -> bool:
        corners = ((x + dx, y + dy) for dx in (-inset, inset) for dy in (-inset, inset))
        return all(0 <= at[0] < width and 0 <= at[1] < height and not pen.covers(*at) for at in corners)

    for foe in foes:
        x, y = place_of(pen.display, foe, focus)
        dx, dy = x - width / 2, y - height / 2
        way = ((width / 2 + dx * step / 32, height / 2 + dy * step / 32) for step in range(32, 0, -1))
        if not is_clear(*next(way), INSET // 2) and (at := next((it for it in way if is_clear(*it)), None)):
            frame = round(math.atan2(-dy, dx) / math.tau * 8) % 8
            pen.picture(round(at[0]) - 4, round(at[1]) - 4, "ui_arrow", frame=frame)


def _draw_foe(pen: Pen, foe: Creature, x: int, y: int, width: int) -> None:
    species, room = foe.species, width - 25
    pen.icon(x + 3, y + 3, species.sprite, catalog().elites[foe.elite].ramp if foe.elite else species.ramp)
    pen.box((x + 20, y + 13, room + 2, 6), (7, 6, 15))
    pen.bar((x + 21, y + 14, room, 4), foe.health / foe.most_health, "ui_red")
    statuses = list(foe.statuses)[: MOST_STATUSES if width == WIDE else 2]
    for number, status in enumerate(statuses):
        pen.picture(x + width - 12 - 8 * number, y + 3, f"ui_{status}")
    if width == WIDE:
        name = (foe.threat.key if foe.threat else species.name).capitalize() + "!" * bool(foe.threat)
        color = RED if foe.threat else GOLD if foe.elite or foe.key == BOSS else INK
        pen.text(x + 21, y + 1, shortened(name, room + 1 - 8 * len(statuses)), color)
    if foe.threat:
        pen.frame((x - 21, y + 3, 22, 16), "ui_button_lit")
        pen.box((x - 19, y + 5, 18, 12), (176, 28, 40))
        pen.picture(x - 19, y + 6, "ui_threat")
        pen.text(x - 7, y + 5, str(foe.threat.rounds), INK)
