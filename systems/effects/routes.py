"""The decision: from what a look needs to where it is drawn. No effect is named here."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rampfire.components import looks
from rampfire.systems.comfort import Comfort
from rampfire.systems.effects.showing import Showing

Route = Literal["in_place", "behind", "over"]
Outcome = Literal["drawn", "merged", "left_out"]
ICON_PLACES = 3

# By (needs_pass, uses_sprite).
_ROUTES: dict[tuple[bool, bool], tuple[Route, str]] = {
    (False, True): ("in_place", "changes only the sprite's own pixels, so it fits in the sprite's draw"),
    (False, False): ("in_place", "paints nothing of its own, so it fits in the sprite's draw"),
    (True, True): ("behind", "follows the sprite's shape but reaches past it, so it gets a pass behind the sprite"),
    (True, False): ("over", "brings its own pixels, so it gets a pass over the sprite"),
}
_ASKS_TO_BE_BEHIND: tuple[Route, str] = ("behind", "brings its own pixels and asks for its pass behind the sprite")
_SECOND_RAMP: tuple[Route, str] = ("over", "needs a ramp, and the sprite's draw has room for one, so it gets a pass")
_SHINES: tuple[Route, str] = ("over", "falls on what is around it, so it goes into the light pass")
# Any number of one of these come down to one.
_FOLDING = (looks.Tint, looks.Fade, looks.Motion, looks.Hold)


class Conditions(NamedTuple):
    comfort: Comfort
    is_lit: bool


@dataclass(frozen=True)
class Step:
    """One look of one effect, and the way it takes to the screen."""

    effect: str
    look: looks.Look
    route: Route
    uses_sprite: bool
    reason: str
    showing: Showing = field(repr=False, compare=False)
    index: int = field(repr=False, compare=False)
    """Its place in what `describe` returned."""
    outcome: Outcome = "drawn"

    def left_out(self, why: str) -> "Step":
        return replace(self, outcome="left_out", reason=f"{self.reason}; but {why}")


def route(showings: Iterable[Showing], conditions: Conditions) -> list[Step]:
    """Steps by stage, then priority, then class name: never by the order in which effects were added."""
    entries = [(showing, index, look) for showing in showings for index, look in enumerate(showing.looks)]
    entries.sort(key=lambda entry: (entry[2].stage, entry[0].precedence, entry[1]))

    steps = []
    firsts: dict[type, str] = {}
    for showing, index, wished in entries:
        look = conditions.comfort.look(wished)
        family = next((kind for kind in (*_FOLDING, looks.Recolor) if isinstance(look, kind)), None)
        way, why = _way_of(look, is_second_ramp=family is looks.Recolor and family in firsts)
        why += "" if look == wished else ", calmed by the comfort settings"
        step = Step(showing.name, look, way, look.uses_sprite, f"{type(look).__name__} {why}", showing, index)
        if family in _FOLDING and family in firsts:
            step = replace(step, outcome="merged", reason=f"{step.reason}, merged with that of {firsts[family]}")
        elif isinstance(look, looks.Light) and not conditions.is_lit:
            step = step.left_out("no light shines until the world has a TileMap with an ambient color")
        if family:
            firsts.setdefault(family, showing.name)
        steps.append(step)
    return _with_icons_seated(steps)


def _way_of(look: looks.Look, *, is_second_ramp: bool) -> tuple[Route, str]:
    if is_second_ramp:
        return _SECOND_RAMP
    if isinstance(look, looks.Light):
        return _SHINES
    if look.needs_pass and getattr(look, "behind", False):
        return _ASKS_TO_BE_BEHIND
    return _ROUTES[look.needs_pass, look.uses_sprite]


def _with_icons_seated(steps: list[Step]) -> list[Step]:
    """The highest priorities get the places. If any is left over, the last place goes to the overflow mark."""
    icons = [place for place, step in enumerate(steps) if isinstance(step.look, looks.Icon)]
    seated = list(dict.fromkeys(steps[place].look for place in reversed(icons)))
    seated = seated[: ICON_PLACES - 1] if len(seated) > ICON_PLACES else seated
    owners: dict[looks.Look, str] = {}
    for place in reversed(icons):
        step = steps[place]
        if step.look not in seated:
            steps[place] = step.left_out(f"the row has {ICON_PLACES} places, so the overflow mark stands for it")
        elif step.look in owners:
            steps[place] = replace(step, outcome="merged", reason=f"Icon is the same as that of {owners[step.look]}")
        owners.setdefault(step.look, step.effect)
    return steps
