"""A host game's own components, given a meaning here."""

from collections.abc import Container, Iterable
from itertools import compress, product, repeat
from operator import is_not
from typing import Any

from rampfire.components import Effect, RampfireError, unknown_name
from rampfire.systems.scene.listing import HostSprite
from rampfire.systems.scene.watch import WorldWatch


class HostComponents:
    """The host's own components that `adopt` and `bind` watch. They report no writes, so each update polls them."""

    def __init__(self, watch: WorldWatch) -> None:
        self._watch = watch
        self._attributes: dict[type, str] = {}
        self._effects: dict[tuple[type, type], Effect] = {}
        self._sprites: dict[int, tuple[Any, str, HostSprite]] = {}
        self._columns: list[list[Any]] | None = None
        """The same as three lists, which can be polled without a loop in Python."""

    def adopt(self, kind: type, attribute: str) -> list[int]:
        """Take sprites from this attribute of a kind of component. Returns the entities known to have one."""
        self._watch.add(_checked_class("adopt", kind))
        self._attributes[kind] = attribute
        return self._watch.entities_with(kind)

    def bind(self, kind: type, effect: Effect) -> list[int]:
        """Let a kind of component stand for an effect. Returns the entities known to have one."""
        if not isinstance(effect, Effect):
            raise RampfireError(f"bind takes an instance of an effect, such as Burning(), not {effect!r}")
        self._watch.add(_checked_class("bind", kind))
        self._effects[kind, type(effect)] = effect
        return self._watch.entities_with(kind)

    def effects_of(self, components: Iterable[Any]) -> list[Effect]:
        """The effects that are bound to any of these components."""
        bound = self._effects.items()
        return [effect for (kind, _), effect in bound if any(isinstance(it, kind) for it in components)]

    def sprite_of(self, entity: int, components: Iterable[Any]) -> HostSprite | None:
        """The sprite that one of an entity's components holds, which is polled from here on."""
        if self._sprites.pop(entity, None):
            self._columns = None
        for (kind, attribute), component in product(self._attributes.items(), components):
            if isinstance(component, kind):
                if not hasattr(component, attribute):
                    names = (name for name in dir(component) if not name.startswith("__"))
                    raise unknown_name(f"attribute of {kind.__name__}", attribute, names)
                if (sprite := getattr(component, attribute)) is not None and not hasattr(sprite, "texture"):
                    raise RampfireError(f"{kind.__name__}.{attribute} must hold an arcade sprite or None")
                self._sprites[entity], self._columns = (component, attribute, sprite), None
                return sprite
        return None

    def forget_sprites(self) -> None:
        """Stop polling the entities of a cleared world."""
        self._sprites.clear()
        self._columns = None

    def rebound(self, written: Container[int]) -> list[int]:
        """Entities whose bound effect was written to."""
        kinds = (kind for (kind, _), effect in self._effects.items() if id(effect) in written)
        return [entity for kind in kinds for entity in self._watch.entities_with(kind)]

    def swapped(self) -> list[int]:
        """Entities whose component holds another sprite now."""
        if not self._sprites:
            return []
        self._columns = self._columns or [list(column) for column in zip(*self._sprites.values(), strict=True)]
        components, attributes, sprites = self._columns
        held = map(getattr, components, attributes, repeat(None))
        return list(compress(self._sprites, map(is_not, held, sprites)))


def _checked_class(method: str, kind: Any) -> type:
    if not isinstance(kind, type):
        raise RampfireError(f"{method} takes a component class, not {kind!r}")
    return kind
