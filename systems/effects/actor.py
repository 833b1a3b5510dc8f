"""What is kept about one entity, outside the world."""

import math
from collections.abc import Container, Iterable
from typing import Any

from rampfire.components import Effect, Position
from rampfire.components.effect import looks_of
from rampfire.systems.bodies import Body
from rampfire.systems.effects.showing import Showing


class Actor:
    __slots__ = ("blend_rows", "body", "components", "due", "position", "showings")

    def __init__(self, body: Body) -> None:
        self.body = body
        self.components: tuple[Any, ...] = ()
        self.position: Position | None = None
        """Set only while it places the body."""
        self.showings: dict[type[Effect], Showing] = {}
        self.blend_rows: list[int] = []
        self.due = math.inf
        """When its items next need rebuilding though the world stands still."""

    def is_same_entity(self, components: Iterable[Any]) -> bool:
        """Ids start again after `clear_database`, so an entity is known by any component that it has kept."""
        return not set(map(id, self.components)).isdisjoint(map(id, components))

    def show(self, effects: Iterable[Effect], rewound: Container[int], now: float) -> None:
        """Start, change and end showings to match. `rewound` holds the ids of effects whose `seconds` was written."""
        present = {type(effect): effect for effect in effects}
        for kind, effect in present.items():
            looks = looks_of(effect)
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
