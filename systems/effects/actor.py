"""What is kept about one entity, outside the world."""

import math
from collections.abc import Container
from typing import Any

from rampfire.components import Effect, Position, Sprite, looks
from rampfire.systems.comfort import CONTRAST_OUTLINE
from rampfire.systems.effects.override import Override
from rampfire.systems.effects.routes import Conditions, Step, route
from rampfire.systems.effects.showing import Described, Showing
from rampfire.systems.scene import Body


class Actor:
    __slots__ = ("body", "components", "described", "due", "entity", "override", "position", "showings", "sprite")

    def __init__(self, entity: int, body: Body) -> None:
        self.entity, self.body = entity, body
        self.components: tuple[Any, ...] = ()
        self.position: Position | None = None
        self.sprite: Sprite | None = None
        """These two are set only while they fill the body."""
        self.described: list[Described] = []
        """Its entity's effects, as they were last read."""
        self.override: Override | None = None
        self.showings: dict[type[Effect], Showing] = {}
        self.due = math.inf
        """When it must next be dressed though the world stands still."""

    @property
    def is_held(self) -> bool:
        return self.override is not None and self.override.held is not None

    def show(self, rewound: Container[int], now: float) -> None:
        """Start, change and end showings to match. `rewound` holds the ids of effects whose `seconds` was written."""
        described = self.described
        if self.override:
            described, rewound = self.override.in_place_of(described, rewound)
        present = {type(effect): (effect, worn) for effect, worn in described}
        for kind, (effect, worn) in present.items():
            showing = self.showings.get(kind) or self.showings.setdefault(kind, Showing(kind, now))
            if showing.effect is not effect or id(effect) in rewound:
                showing.enter(effect, now)
            showing.looks = worn
        for kind, showing in self.showings.items():
            if kind not in present:
                showing.leave(now)
        self.body.play(now)

    def forget_what_has_left(self, now: float) -> None:
        """An effect that timed out stays on record for as long as its component does."""
        self.showings = {kind: it for kind, it in self.showings.items() if it.effect is not None or not it.is_over(now)}

    def steps(self, conditions: Conditions, now: float) -> list[Step]:
        """Route the looks that show."""
        showings = [showing for showing in self.showings.values() if not showing.is_over(now)]
        if conditions.comfort.high_contrast and self.entity > 0 and not (self.sprite and self.sprite.remembered):
            showings.append(_CONTRAST)
        return route(showings, conditions) if showings else []

    def next_event(self, now: float) -> float:
        return min((it.next_event(now) for it in self.showings.values() if not it.is_over(now)), default=math.inf)


class HighContrast(Effect):
    """What the comfort setting of that name gives every creature."""

    entrance_seconds = 0

    def describe(self) -> list[looks.Look]:
        return [CONTRAST_OUTLINE]


_CONTRAST = Showing(HighContrast, 0)
_CONTRAST.enter(HighContrast(), 0)
_CONTRAST.looks = (CONTRAST_OUTLINE,)
