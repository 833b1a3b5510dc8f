"""What is kept about one entity, outside the world."""

import math
from collections.abc import Container, Iterable
from typing import Any

from rampfire.components import Effect, Position, Sprite
from rampfire.systems.bodies import Body
from rampfire.systems.effects.override import Override
from rampfire.systems.effects.showing import Described, Showing


class Actor:
    __slots__ = ("body", "components", "due", "entity", "override", "position", "showings", "sprite")

    def __init__(self, entity: int, body: Body) -> None:
        self.entity, self.body = entity, body
        self.components: tuple[Any, ...] = ()
        self.position: Position | None = None
        self.sprite: Sprite | None = None
        """These two are set only while they fill the body."""
        self.showings: dict[type[Effect], Showing] = {}
        self.due = math.inf
        """When its items next need rebuilding though the world stands still."""
        self.override: Override | None = None

    @property
    def is_held(self) -> bool:
        return self.override is not None and self.override.held is not None

    def match(self, described: Iterable[Described], rewound: Container[int], now: float) -> None:
        """Start, change and end showings to match. `rewound` holds the ids of effects whose `seconds` was written."""
        present = {type(effect): (effect, looks) for effect, looks in described}
        for kind, (effect, looks) in present.items():
            showing = self.showings.get(kind) or self.showings.setdefault(kind, Showing(kind, now))
            if showing.effect is not effect or id(effect) in rewound:
                showing.enter(effect, now)
            showing.looks = looks
        for kind, showing in self.showings.items():
            if kind not in present:
                showing.leave(now)

    def current_showings(self, now: float) -> list[Showing]:
        """Those with something to show. One that timed out stays on record for as long as its component does."""
        self.showings = {kind: it for kind, it in self.showings.items() if it.effect is not None or not it.is_over(now)}
        return [showing for showing in self.showings.values() if not showing.is_over(now)]
