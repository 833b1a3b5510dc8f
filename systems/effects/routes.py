"""The decision: from what a look needs to where it is drawn. No effect and no look is named here."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rampfire.components.looks.look import Decision, Look, Outcome, Peers, Route, Setting
from rampfire.systems.scene import EffectInstance

KEPT_ORDERS = 4096

# By (needs_pass, uses_sprite).
_USUAL = {
    (False, True): Decision("in_place", "changes only the sprite's own pixels, so it fits in the sprite's draw"),
    (False, False): Decision("in_place", "paints nothing of its own, so it fits in the sprite's draw"),
    (True, True): Decision(
        "behind", "follows the sprite's shape but reaches past it, so it gets a pass behind the sprite"
    ),
    (True, False): Decision("over", "brings its own pixels, so it gets a pass over the sprite"),
}


@dataclass(frozen=True)
class Step:
    """One line of what `explain` returns: a look of an effect, and the way that it takes to the screen."""

    effect: str
    """The effect's class name."""
    look: Look
    """The look."""
    route: Route
    """Where it is drawn: "in_place", "behind" or "over"."""
    uses_sprite: bool
    """Whether it is made from the sprite's own pixels."""
    reason: str
    """Why, in words."""
    outcome: Outcome = "drawn"
    """"drawn", "merged" or "left_out"."""


class Routed(NamedTuple):
    """One look of a body, by its place among the body's effects and in what `describe` returned, and its decision."""

    instance: int
    look: int
    decision: Decision


BuildOrder = tuple[list[Routed], list[Routed]]
"""The looks to build before a body's sprite, and those to build after it."""


def route(instances: Sequence[EffectInstance], setting: Setting) -> list[Routed]:
    """Decide each look of one body. They go by stage, then priority, then class name, and never by when they came."""
    entries = sorted(
        (getattr(look, "stage", 0), instance.precedence, index, place, look)
        for place, instance in enumerate(instances)
        for index, look in enumerate(instance.looks)
    )
    routed = []
    for entry in entries:
        *_, index, place, look = entry
        family = [it for it in entries if it is entry or (look.family and it[-1].family == look.family)]
        own = [it is entry for it in family].index(True)
        peers = Peers([it[-1] for it in family], [instances[it[-2]].name for it in family], own, setting)
        routed.append(Routed(place, index, look.decide(_USUAL[bool(look.needs_pass), bool(look.uses_sprite)], peers)))
    return routed


def stepped_back(forms: Sequence[EffectInstance], setting: Setting) -> list[Step]:
    """A step for each look that a body's budget leaves out, and that is not still fading."""
    loud = sorted((it for it in forms if it.clutter and not it.loud_looks), key=lambda it: -it.importance)
    names, steps = [it.name for it in loud], []
    spent = f"has gone to {', '.join(names)}, of more importance" if names else "is too small for it"
    for form in (it for it in forms if it.loud_looks and it.name not in names):
        for look in (it for it in form.loud_looks if it not in form.looks):
            usual = _USUAL[bool(look.needs_pass), bool(look.uses_sprite)]
            decision = look.decide(usual, Peers([look], [form.name], 0, setting))
            why = f"{type(look).__name__} is left out: the body's budget {spent}, so {form.name} steps back"
            steps.append(Step(form.name, look, decision.route, look.uses_sprite, why, "left_out"))
    return steps


class BuildOrders:
    """The looks to build for a body, before its sprite and after it. A crowd shares a few such orders."""

    def __init__(self) -> None:
        self._orders: dict[Hashable, BuildOrder] = {}

    def of(self, instances: Sequence[EffectInstance], setting: Setting) -> BuildOrder:
        """First what changes the sprite, and the passes behind it; then the passes over it."""
        keys: list[object] = [setting]
        for instance in instances:
            keys.append(instance.precedence)
            for look in instance.looks:
                keys.append(look.decision_key())
        if (order := self._orders.get(key := tuple(keys))) is None:
            if len(self._orders) >= KEPT_ORDERS:
                self._orders.clear()
            order = self._orders[key] = _build_order(instances, setting)
        return order


def _build_order(instances: Sequence[EffectInstance], setting: Setting) -> BuildOrder:
    def look_of(routed: Routed) -> Look:
        return routed.decision.stand_in or instances[routed.instance].looks[routed.look]

    built = [it for it in route(instances, setting) if it.decision.stand_in or it.decision.outcome != "left_out"]
    built.sort(key=lambda it: (look_of(it).needs_pass, look_of(it).stage))
    is_over = [look_of(it).needs_pass and it.decision.route == "over" for it in built]
    before, after = ([it for it, over in zip(built, is_over, strict=True) if over == side] for side in (False, True))
    return before, after
