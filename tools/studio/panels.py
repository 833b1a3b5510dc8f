"""The studio's interface, said afresh to a pen for each frame."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from rampfire.components import RampfireError
from rampfire.components.color import to_rgba
from rampfire.game.ui.lettering import LINE_DOTS, text_width, wrapped
from rampfire.game.ui.pen import CHOSEN, EDGE, FADED, GOLD, GREEN, INK, RED, Box, Pen
from rampfire.systems.shaders.source import DIRECTIONS
from rampfire.systems.transitions import kind_names
from rampfire.tools.studio.controls import (
    Control,
    burst_controls,
    effect_controls,
    field_controls,
    parse,
    transition_controls,
)
from rampfire.tools.studio.recipe import BACKDROPS, Recipe
from rampfire.tools.studio.session import Session

LEFT_DOTS, RIGHT_DOTS, BOTTOM_DOTS, ROW_DOTS, INDENT_DOTS = 112, 176, 124, 12, 8
TABS = ("effect", "sprite", "ramp", "burst", "transition", "cue")
Field = tuple[str, str, str]
"""A group, one of its members, and one of that one's fields."""


class Panels:
    def __init__(self, session: Session, pen: Pen) -> None:
        self._session, self._pen = session, pen
        self.tab = TABS[0]
        self._first_rows = dict.fromkeys((*TABS, "controls", "steps"), 0)
        self.dragging: Callable[[], object] | None = None
        self.typing: tuple[Field, str] | None = None

    @property
    def stage_box(self) -> Box:
        display = self._pen.display
        return LEFT_DOTS + 10, 24, display.width - LEFT_DOTS - RIGHT_DOTS - 20, display.height - BOTTOM_DOTS - 24

    def lay_out(self) -> None:
        pen, session, x = self._pen, self._session, 4
        pen.begin()
        for tab in TABS:
            x = pen.button(x, 4, f"{tab.capitalize()}s", partial(setattr, self, "tab", tab), is_on=tab == self.tab)
        x = pen.button(x + 12, 4, f"Backdrop: {session.recipe.backdrop}", partial(session.change, _next_backdrop))
        pen.button(pen.button(x + 12, 4, "Save GIF", session.export_gif), 4, "Save sheet", session.export_sheet)
        self._names()
        self._controls()
        self._time()
        self._steps()
        x, y, width, _ = self.stage_box
        for text, color in ((session.error, RED), (session.notice, GOLD)):
            if lines := wrapped(text, width - 8)[:8] * bool(text):
                pen.panel((x, y, width, len(lines) * LINE_DOTS + 5), (24, 10, 20, 235), color)
                y = pen.paragraph(x + 4, y + 2, width - 8, " ".join(lines), color) + 7

    def scroll(self, rows: int) -> None:
        x, _ = self._pen.display.pointer_dots
        part = (
            self.tab if x < LEFT_DOTS + 6 else "controls" if x > self._pen.display.width - RIGHT_DOTS - 6 else "steps"
        )
        self._first_rows[part] += rows

    def finish_typing(self) -> None:
        if self.typing:
            (field, text), self.typing = self.typing, None
            self._set(field, parse(text))

    def _shown(self, part: str, rows: list[Any], box: Box) -> Iterator[tuple[int, Any]]:
        """The rows that fit, each with its y."""
        x, y, width, height = box
        room = (height - 4) // ROW_DOTS
        first = self._first_rows[part] = max(min(self._first_rows[part], len(rows) - room), 0)
        self._pen.panel(box)
        if len(rows) > room:
            self._pen.box((x + width - 2, y + height * first // len(rows), 2, height * room // len(rows)), FADED)
        return ((y + 2 + place * ROW_DOTS, row) for place, row in enumerate(rows[first : first + room]))

    def _names(self) -> None:
        pen, recipe, preview = self._pen, self._session.recipe, self._session.preview
        chosen = recipe.effects if self.tab == "effect" else [getattr(recipe, self.tab)]
        plain_kinds = (name for name in kind_names() if name.rpartition("_")[2] not in DIRECTIONS)
        names = {
            "effect": [*preview.own_effects, *sorted(preview.kinds)],
            "sprite": [*_FIRST_SPRITES, *preview.stage.images.names()],
            "ramp": preview.stage.ramps.names(),
            "burst": ["shatter", "summon"],
            "transition": [*preview.transitions, *plain_kinds],
            "cue": [*preview.own_cues, *sorted(preview.cue_kinds)],
        }[self.tab]
        names = list(dict.fromkeys([*(it for it in chosen if it and it not in names), *names]))
        for y, name in self._shown(self.tab, names, (4, 24, LEFT_DOTS, pen.display.height - 28)):
            row = (5, y, LEFT_DOTS - 4, ROW_DOTS)
            pen.box(row, (*CHOSEN, 255 if name in chosen else 110 * pen.is_over(row)))
            pen.text(9, y, _cut(Path(name).name, LEFT_DOTS - 10), GOLD if name in chosen else INK)
            pen.hotspot(row, partial(self._session.change, partial(_toggle, self.tab, name)))

    def _controls(self) -> None:
        pen, recipe, preview = self._pen, self._session.recipe, self._session.preview
        groups = {("effect", name): effect_controls(effect) for name, effect in preview.effects.items()}
        if recipe.cue and preview.cue:
            groups = {("cue", recipe.cue): field_controls(preview.cue), **groups}
        if recipe.burst:
            groups["burst", recipe.burst] = burst_controls(recipe.values_of("burst", recipe.burst))
        if recipe.transition and preview.transition:
            values = recipe.values_of("transition", recipe.transition)
            groups["transition", recipe.transition] = transition_controls(preview.transition, values)
        rows = [(owner, control) for owner, controls in groups.items() for control in (None, *controls)]
        x = pen.display.width - RIGHT_DOTS - 4
        for y, (owner, control) in self._shown("controls", rows, (x, 24, RIGHT_DOTS, pen.display.height - 28)):
            if control:
                self._control(x + 4, y, (*owner, control.name), control)
            else:
                pen.text(x + 4, y, _cut(Path(owner[1]).name, RIGHT_DOTS - 8), GOLD)
        if not rows:
            pen.paragraph(
                x + 6,
                30,
                RIGHT_DOTS - 12,
                "Switch on an effect or a cue at the left, or drop a file on this window.",
                FADED,
            )

    def _control(self, x: int, y: int, field: Field, control: Control) -> None:
        pen, value, left = self._pen, control.value, x + 62
        pen.text(x + 4, y, _cut(control.name, 56), FADED)
        box = (left + 74, y, 32, ROW_DOTS - 1) if control.span else (left + 9, y, 88, ROW_DOTS - 1)
        if control.span and isinstance(value, int | float):
            share = (value - control.span[0]) / ((control.span[1] - control.span[0]) or 1)
            self._slider((left, y, 70, ROW_DOTS), share, lambda share: self._set(field, control.at(share)))
        for mark, way, mark_x in (("<", -1, left), (">", 1, left + 99)) if control.choices else ():
            pen.text(mark_x + 1, y, mark, GOLD)
            pen.hotspot((mark_x - 1, y, 10, ROW_DOTS), partial(self._set, field, control.stepped(way)))
        is_typing = self.typing and self.typing[0] == field
        text = f"{self.typing[1]}_" if self.typing and is_typing else str(value)
        pen.box(box, EDGE if is_typing else CHOSEN)
        pen.text(
            box[0] + 2, y, text[-(box[2] // 5) :] if is_typing else _cut(text, box[2] - 3), GOLD if is_typing else INK
        )
        pen.hotspot(box, partial(setattr, self, "typing", (field, "")))
        if control.name.endswith("color") and isinstance(value, str) and not is_typing:
            with suppress(RampfireError):
                pen.box((box[0] + box[2] - 10, y + 1, 9, 9), to_rgba(value))

    def _slider(self, box: Box, share: float, move: Callable[[float], object]) -> None:
        def follow() -> None:
            self.dragging = follow
            move(min(max((self._pen.display.pointer_dots[0] - box[0]) / box[2], 0), 1))

        x, y, width, height = box
        self._pen.box((x, y + height // 2 - 1, width, 2), EDGE)
        self._pen.box((x + round(min(max(share, 0), 1) * (width - 3)), y + 2, 3, height - 4), GOLD)
        self._pen.hotspot(box, follow)

    def _time(self) -> None:
        pen, session, (x, top, width, height) = self._pen, self._session, self.stage_box
        y, right = top + height + 4, x + width
        x = pen.button(
            x, y, "Pause", partial(setattr, session, "is_paused", not session.is_paused), is_on=session.is_paused
        )
        x = pen.button(
            x, y, "Reverse", partial(setattr, session, "direction", -session.direction), is_on=session.direction < 0
        )
        self._slider((x + 2, y, right - x - 36, 15), session.seconds / session.preview.loop_seconds, self._scrub)
        pen.text(right, y + 2, f"{session.seconds:.1f} s", FADED, "right")

    def _steps(self) -> None:
        """What `explain` says. A long reason goes on in further rows, which are indented."""
        pen, (x, top, width, height) = self._pen, self.stage_box
        rows: list[tuple[int, str, str, bool]] = []
        for step in self._session.preview.explain():
            head = f"{step.effect}, {step.route}, {step.outcome}:"
            for number, line in enumerate(wrapped(f"{head} {step.reason}", width - 12 - INDENT_DOTS)):
                rows.append((INDENT_DOTS * (number > 0), line[: len(head)], line[len(head) :], step.outcome == "drawn"))
                head = head[len(line) :].lstrip()
        box = (x, top + height + 24, width, BOTTOM_DOTS - 28)
        for y, (indent, head, reason, is_drawn) in self._shown("steps", rows, box):
            if head:
                pen.text(x + 4 + indent, y, head, GREEN if is_drawn else GOLD)
            if reason:
                pen.text(x + 4 + indent + (text_width(head) + 4) * bool(head), y, reason.lstrip(), INK)

    def _scrub(self, share: float) -> None:
        self._session.seconds, self._session.is_paused = min(share, 0.9999) * self._session.preview.loop_seconds, True

    def _set(self, field: Field, value: Any) -> None:
        if self._session.recipe.values_of(*field[:2]).get(field[2], ...) != value:
            self._session.change(lambda recipe: recipe.values_of(*field[:2]).update({field[2]: value}))


_FIRST_SPRITES = ("orc", "valkyrie", "skeleton", "rat", "slime", "sun_wolf")


def _toggle(tab: str, name: str, recipe: Recipe) -> None:
    if tab == "effect":
        recipe.effects = (
            [it for it in recipe.effects if it != name] if name in recipe.effects else [*recipe.effects, name]
        )
    else:
        setattr(recipe, tab, None if tab != "sprite" and getattr(recipe, tab) == name else name)
    if tab == "cue":
        recipe.burst = recipe.transition = None
    elif tab in ("burst", "transition"):
        recipe.cue = None


def _next_backdrop(recipe: Recipe) -> None:
    recipe.backdrop = BACKDROPS[(BACKDROPS.index(recipe.backdrop) + 1) % len(BACKDROPS)]


def _cut(text: str, width: int) -> str:
    if text_width(text) <= width:
        return text
    return next(
        (f"{text[:end]}.." for end in range(min(len(text), width // 2), 0, -1) if text_width(text[:end]) <= width - 4),
        "",
    )
