"""Components that check and report their own writes, because esper tracks none and polling is slow."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

Check = Callable[[str, Any], Any]
Journal = dict[int, set[str]]
"""The names written, by the `id` of each component. It keeps no component alive."""


class Tracked:
    """Base of the mutable components. A direct subclass and all of its own subclasses share `journals`."""

    journals: ClassVar[list[Journal]]
    field_checks: ClassVar[Mapping[str, Check]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Tracked in cls.__bases__:
            cls.journals = []

    def __setattr__(self, name: str, value: Any) -> None:
        if check := self.field_checks.get(name):
            value = check(f"{type(self).__name__}.{name}", value)
        object.__setattr__(self, name, value)
        for journal in self.journals:
            journal.setdefault(id(self), set()).add(name)
