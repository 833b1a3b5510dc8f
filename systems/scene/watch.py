"""The adapter to esper, which has no hooks: structure is found by comparing queries, and writes by journals.

No public call tells of a deferred delete or of `clear_database`, so this file, and no other, reads two private names.
"""

import weakref
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import esper

from rampfire.components.tracking import Journal, Tracked
from rampfire.systems.scene.collector import pause_collector


class _Nobody:
    """No entity has this, so querying it is free. Its list is a new object whenever esper drops its caches."""


class WorldChanges(NamedTuple):
    """What happened in a world between two polls."""

    restructured: set[int]
    """Entities that gained, lost or replaced a watched component, or were deleted."""
    written: dict[type, Journal]
    """For each family of components that report their writes."""


class WorldWatch:
    """Watches these kinds of component, in the world that is current when it is made."""

    def __init__(self, *kinds: type) -> None:
        self.name: str = esper.current_world
        self._roots = list(kinds)
        self._components: dict[type, dict[int, Any]] = {}
        # Kept so that the old rows are freed as the new are made, and the collector sees no growth to look into.
        self._last_rows: dict[type, object] = {}
        self.held: dict[int, tuple[Any, set[int]]] = {}
        """By id, a component and its entities. It is kept alive, so no other object can take its id."""
        self._journals: dict[type[Tracked], Journal] = {kind: {} for kind in kinds if issubclass(kind, Tracked)}
        for kind, journal in self._journals.items():
            kind.readers.append(journal)
        self.close = weakref.finalize(self, _unsubscribe, self._journals)
        self._cache_marker: object = None
        self._dead: set[int] = set()
        self._id_source = esper._entity_count

    @property
    def is_current(self) -> bool:
        """Is its world esper's current one?"""
        return esper.current_world == self.name

    def add(self, kind: type) -> None:
        """Watch a component class and its subclasses, those defined later too."""
        if kind not in self._roots:
            self._roots.append(kind)
            self._cache_marker = None

    def take_restart(self) -> bool:
        """Has the world been cleared since the last call? Its ids then name new entities, and polling starts afresh."""
        if esper._entity_count is self._id_source:
            return False
        self._id_source = esper._entity_count
        self._components, self._last_rows, self.held, self._cache_marker = {}, {}, {}, None
        return True

    def poll(self) -> WorldChanges | None:
        """What changed since the last poll, if anything may have."""
        for kind in self._journals:
            if any(kind.journal.values()):
                kind.hand_out()
        # A deferred delete drops no cache.
        marker, dead = esper.get_component(_Nobody), esper._dead_entities
        if marker is self._cache_marker and dead == self._dead and not any(self._journals.values()):
            return None
        changes = WorldChanges(dead ^ self._dead, {kind: journal.copy() for kind, journal in self._journals.items()})
        self._dead = dead.copy()
        for journal in self._journals.values():
            journal.clear()
        if marker is not self._cache_marker:
            self._cache_marker, resume_collector = marker, pause_collector()
            try:
                for kind in {kind for root in self._roots for kind in family(root)} | self._components.keys():
                    changes.restructured.update(self._requery(kind))
            finally:
                resume_collector()
        return changes

    def owners(self, component_id: int) -> Collection[int]:
        """The entities that held this component at the last poll. Several may share one."""
        return self.held.get(component_id, (None, ()))[1]

    def is_unchanged(self, before: Sequence[object], now: Sequence[object]) -> bool:
        """Are these the same components, with none written to since the last poll?"""
        ids = list(map(id, now))
        written = (it for kind, journal in self._journals.items() for it in (*kind.journal.values(), *journal.values()))
        return ids == list(map(id, before)) and all(by_id.keys().isdisjoint(ids) for by_id in written if by_id)

    def entities_with(self, kind: type) -> list[int]:
        """The entities that held a `kind` at the last poll."""
        return [entity for member in family(kind) for entity in self._components.get(member, ())]

    def newest(self, kind: type) -> list[Any]:
        """The components of a kind right now, or none if nothing has been added to the world since the last poll."""
        if esper.get_component(_Nobody) is self._cache_marker:
            return []
        rows: Iterable[tuple[int, Any]] = chain.from_iterable(map(esper.get_component, family(kind)))
        return [it for entity, it in rows if esper.entity_exists(entity)]

    @staticmethod
    def components(entity: int, *, even_if_dying: bool = False) -> tuple[Any, ...]:
        """An entity's components right now. One that is deleted has none, whether or not esper has reaped it."""
        if esper.entity_exists(entity) or (even_if_dying and entity in esper._dead_entities):
            return esper.components_for_entity(entity)
        return ()

    def _requery(self, kind: type) -> list[int]:
        rows: list[tuple[int, Any]] = esper.get_component(kind)
        self._last_rows[kind] = rows
        known = self._components.setdefault(kind, {})
        before = known.get
        changed = [(entity, component) for entity, component in rows if before(entity) is not component]
        for entity, component in changed:
            self._disown(known, entity)
            known[entity] = component
            self.held.setdefault(id(component), (component, set()))[1].add(entity)

        lost = known.keys() - dict(rows).keys() if len(known) > len(rows) else set()
        for entity in lost:
            self._disown(known, entity)
        if not known:
            del self._components[kind], self._last_rows[kind]
        return [*lost, *(entity for entity, _ in changed)]

    def _disown(self, known: dict[int, Any], entity: int) -> None:
        if entity in known:
            key = id(known.pop(entity))
            self.held[key][1].remove(entity)
            if not self.held[key][1]:
                del self.held[key]


def family(kind: type) -> Iterator[type]:
    """A class and all of its subclasses."""
    yield kind
    subclasses: list[type] = type.__subclasses__(kind)
    for subclass in subclasses:
        yield from family(subclass)


def _unsubscribe(journals: dict[type[Tracked], Journal]) -> None:
    for kind, journal in journals.items():
        # By identity, because all empty journals are equal.
        kind.readers[:] = [other for other in kind.readers if other is not journal]
