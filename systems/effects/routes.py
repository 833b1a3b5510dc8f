"""The decision: from what a look needs to where it is drawn. No effect is named here."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rampfire.components.looks import Look, Recolor
from rampfire.systems.effects.showing import Showing

Route = Literal["in_place", "behind", "over"]

# By (needs_pass, uses_sprite).
_ROUTES: dict[tuple[bool, bool], tuple[Route, str]] = {
    (False, True): ("in_place", "changes only the sprite's own pixels, so it fits in the sprite's draw"),
    (False, False): ("in_place", "paints nothing of its own, so it fits in the sprite's draw"),
    (True, True): ("behind", "follows the sprite's shape but reaches past it, so it gets a pass behind the sprite"),
    (True, False): ("over", "brings its own pixels, so it gets a pass over the sprite"),
}
_ASKS_TO_BE_BEHIND: tuple[Route, str] = ("behind", "brings its own pixels and asks for its pass behind the sprite")
_SECOND_RAMP: tuple[Route, str] = ("over", "needs a ramp, and the sprite's draw has room for one, so it gets a pass")


@dataclass(frozen=True)
class Step:
    """One look of one effect, and the way it takes to the screen."""

    effect: str
    look: Look
    route: Route
    uses_sprite: bool
    reason: str
    showing: Showing = field(repr=False, compare=False)
    index: int = field(repr=False, compare=False)
    """Its place in what `describe` returned."""


def route(showings: Iterable[Showing]) -> list[Step]:
    """Steps by stage, then priority, then class name: never by the order in which effects were added."""
    looks = [(showing, index, look) for showing in showings for index, look in enumerate(showing.looks)]
    looks.sort(key=lambda entry: (entry[2].stage, entry[0].precedence, entry[1]))

    steps = []
    has_recolor = False
    for showing, index, look in looks:
        way, why = _ROUTES[look.needs_pass, look.uses_sprite]
        if look.needs_pass and getattr(look, "behind", False):
            way, why = _ASKS_TO_BE_BEHIND
        if isinstance(look, Recolor):
            way, why = _SECOND_RAMP if has_recolor else (way, why)
            has_recolor = True
        steps.append(Step(showing.name, look, way, look.uses_sprite, f"{type(look).__name__} {why}", showing, index))
    return steps
