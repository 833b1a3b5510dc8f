"""Pools of transitions to pick from, by occasion."""

from collections.abc import Iterable
from random import Random

from rampfire.components import RampfireError, checks, unknown_name
from rampfire.systems.assets.files import built_in_table
from rampfire.systems.transitions.transition import Transition, TransitionSource, transition_of


class Pools:
    """Picks a transition at random for an occasion, such as "stairs".

    It has a random generator of its own, so picking never disturbs a game's random numbers.

    Args:
        seed: Seeds its picks.
    """

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(checks.whole("seed", seed))
        self._pools: dict[str, list[Transition]] = {}
        self._last: dict[str, Transition] = {}
        for occasion, pool in built_in_table("pools.toml").items():
            settings = {name: value for name, value in pool.items() if name != "kinds"}
            self.add(occasion, [Transition(kind, **settings) for kind in pool["kinds"]])

    def names(self) -> list[str]:
        """The occasions that have a pool, sorted."""
        return sorted(self._pools)

    def add(self, occasion: str, transitions: Iterable[TransitionSource]) -> None:
        """Give an occasion its pool of transitions, in place of any that it had."""
        if isinstance(transitions, str) or not (pool := [transition_of(source) for source in transitions]):
            raise RampfireError(f"the pool {occasion!r} needs a list of one or more transitions")
        self._pools[occasion] = pool

    def pick(self, occasion: str) -> Transition:
        """A transition from an occasion's pool, with a fresh seed. It is not the last pick, if there is another."""
        if occasion not in self._pools:
            raise unknown_name("occasion", occasion, self._pools)
        pool = self._pools[occasion]
        self._last[occasion] = self._random.choice([it for it in pool if it is not self._last.get(occasion)] or pool)
        return self._last[occasion].reseeded(self._random.getrandbits(24))
