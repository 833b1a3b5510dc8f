"""What the timeline shows of one actor in place of what the world holds."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from rampfire.components import Effect
from rampfire.components.effect import looks_of
from rampfire.systems.effects.showing import Described


@dataclass
class Override:
    """An actor has one for as long as any cue keeps it."""

    keepers: int = 0
    components: tuple[Any, ...] = ()
    """Those to show it by once its entity is gone."""
    holders: int = 0
    held: dict[type[Effect], Described] | None = None
    """While there are holders, the effects that show."""
    lent: dict[type[Effect], Effect] = field(default_factory=dict)
    _rewound: set[int] = field(default_factory=set)

    def in_place_of(self, described: list[Described], rewound: Container[int]) -> tuple[list[Described], set[int]]:
        """The effects to show, and the ids of those that start over. One that is held starts over when let go."""
        self._rewound |= {id(effect) for effect, _ in described if id(effect) in rewound}
        lent = [(effect, looks_of(effect)) for effect in self.lent.values()]
        if self.held is not None:
            return [*self.held.values(), *lent], set()
        rewound, self._rewound = self._rewound, set()
        return [*described, *lent], rewound
