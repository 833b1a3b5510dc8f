"""A few lines beside the pointer."""

from rampfire.game.ui.lettering import LINE_DOTS, text_width, wrapped
from rampfire.game.ui.pen import Pen

TIP_WIDTH, BOTTOM_DOTS = 140, 28
Tip = list[tuple[str, tuple[int, int, int]]]


def draw_tip(pen: Pen, tip: Tip, x: int, y: int) -> None:
    """Beside that point, on whichever side has room."""
    lines = [(line, color) for text, color in tip for line in wrapped(text, TIP_WIDTH)]
    width, height = max(text_width(line) for line, _ in lines) + 9, len(lines) * LINE_DOTS + 6
    x = x + 12 if x + 14 + width < pen.display.width else max(x - 12 - width, 0)
    y = max(min(y - 8, pen.display.height - height - BOTTOM_DOTS), 2)
    pen.frame((x, y, width, height), "ui_tip", takes_clicks=False)
    for number, (line, color) in enumerate(lines):
        pen.text(x + 5, y + 2 + number * LINE_DOTS, line, color)
