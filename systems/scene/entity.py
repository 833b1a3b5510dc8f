"""What is kept about one entity, outside the world."""

import math
from collections.abc import Container, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rampfire.components import Effect, Position, Sprite
from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.figures import Figure
from rampfire.systems.plan import Table
from rampfire.systems.scene.clock import Clock
from rampfire.systems.scene.instance import Described, EffectInstance


class Action(NamedTuple):
    """A clip that a body plays for a while, in place of its rest. Its last four fields are columns of the plan."""

    name: str
    """With none, it is the animation that it rests in."""
    is_leftward: bool
    start: float
    end: float
    age: float
    rate: float


class Override:
    """What the timeline shows of an entity in place of what the world holds. It lasts while any cue keeps it."""

    holders = 0
    held: dict[type[Effect], Described] | None = None
    """While there are holders, the effects that show."""
    is_behind = False
    """Has the world changed the entity meanwhile?"""

    def __init__(self, components: tuple[Any, ...]) -> None:
        self.components = components
        """Those to show it by once its entity is gone."""
        self.rewound: set[int] = set()
        """The ids of the world's effects that start over when it is let go."""


@dataclass(eq=False, slots=True, weakref_slot=True)
class RenderEntity:
    """An entity as it is shown. The timeline's props, and the snapshots that shatter, are render entities too."""

    id: int
    """That of its esper entity. A prop's is negative."""
    row: int
    """Its row of the plan's bodies, or -1 once it has been removed."""
    components: tuple[Any, ...] = ()
    position: Position | None = None
    sprite: Sprite | None = None
    """These two are set only while they are what its body is made from."""
    is_placed: bool = False
    figure: Figure | None = None
    """`None` if it has no body."""
    ramp: ResolvedRamp | None = None
    chosen_clip: str | None = None
    source: tuple[Any, ...] = ()
    """What those three were loaded from."""
    shows_sprite: bool = True
    """If not, its figure only gives its looks their size."""
    liveliness: float = 0
    """The strength of its `Lively`, or 0."""
    recipe: Hashable = None
    """All that a prop was made from. Props with equal recipes get the same rows.

    They wear at most one effect, of passes alone.
    """
    span: tuple[float, float] = (1, 1)
    seed: int = 0
    playing_since: float = 0
    stopped_at: float = math.inf
    """When its figure's animation began, and when a look stopped it."""
    action: Action | None = None
    """The last clip that a cue played on it."""
    frozen_at: float | None = None
    """For a snapshot, the moment that it keeps."""
    described: dict[type[Effect], Described] = field(default_factory=dict)
    """Its entity's effects, as they were last read."""
    override: Override | None = None
    instances: dict[type[Effect], EffectInstance] = field(default_factory=dict)
    # These three belong to the effects system.
    rows: list[tuple[Table, int]] = field(default_factory=list)
    assets: dict[Hashable, Any] = field(default_factory=dict)
    due: float = math.inf
    """When time alone will next change its rows, as when an effect runs out."""

    def is_held_still(self, now: float) -> bool:
        """Does a look stop its animation?"""
        return any(look.holds_still for it in self.instances.values() if now < it.gone_at for look in it.looks)

    def show(self, rewound: Container[int], clock: Clock) -> None:
        """Start, change and end its effect instances to match. `rewound` holds the ids of effects that start over."""
        shown: Iterable[Described] = self.described.values()
        if override := self.override:
            override.rewound.update(id(effect) for effect, _ in shown if id(effect) in rewound)
            if override.held is None:
                rewound, override.rewound = override.rewound, set()
            else:
                rewound, shown = (), override.held.values()
        present, instances = {type(described[0]): described for described in shown}, self.instances
        for kind, (effect, looks) in present.items():
            instance = instances.get(kind) or instances.setdefault(kind, EffectInstance(kind, clock.now))
            if instance.effect is not effect or id(effect) in rewound:
                instance.enter(effect, clock)
            instance.looks = looks
        for kind in instances.keys() - present.keys():
            instances[kind].leave(clock.now)
