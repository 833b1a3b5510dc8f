"""Components that check and report their own writes, because esper tracks none and polling is slow."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from rampfire.components.errors import RampfireError

Check = Callable[[str, Any], Any]
"""Takes the name to blame and a value, and returns the value that is safe to keep."""
Journal = dict[str, dict[int, Any]]
"""By a field's name and then by a component's `id`, the value last written. It keeps no component alive."""

_UNSET = object()
# Any number between this and its negative is finite, even as a float32.
HUGE = 1e38
_NO_SHORTCUT: tuple[float, dict[int, Any]] = (HUGE, {})


class Checked:
    """A mutable object that refuses a bad value on the line that writes it."""

    field_checks: ClassVar[Mapping[str, Check]] = {}

    def __setattr__(self, name: str, value: Any) -> None:
        check = self.field_checks.get(name)
        object.__setattr__(self, name, check(f"{type(self).__name__}.{name}", value) if check else value)


class Tracked(Checked):
    """A component that notes its writes in a journal, which a direct subclass shares with all of its own."""

    least_numbers: ClassVar[Mapping[str, float]] = {}
    """The fields that any finite number from this one up suits. Such a write needs no call to a check."""
    journal: ClassVar[defaultdict[str, dict[int, Any]]]
    readers: ClassVar[list[Journal]]
    """Each watcher's own copy of the journal, which `hand_out` fills."""
    _shortcuts: ClassVar[dict[str, tuple[float, dict[int, Any]]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Tracked in cls.__bases__:
            cls.journal, cls.readers = defaultdict(dict), []
        # A field that a subclass has made a slot or a property cannot go straight into the instance's dict.
        plain = [name for name in cls.least_numbers if not hasattr(getattr(cls, name, None), "__set__")]
        cls._shortcuts = {name: (cls.least_numbers[name], cls.journal[name]) for name in plain}

    def __setattr__(self, name: str, value: Any) -> None:
        # A moving game runs these lines thousands of times in a frame.
        least, written = self._shortcuts.get(name, _NO_SHORTCUT)
        if (type(value) is float or type(value) is int) and least <= value < HUGE:
            self.__dict__[name] = written[id(self)] = value
            return
        if check := self.field_checks.get(name):
            try:
                value = check(name, value)
            except RampfireError as error:
                raise RampfireError(f"{type(self).__name__}.{error}") from None
        if getattr(self, name, _UNSET) != value:
            self.journal[name][id(self)] = value
        object.__setattr__(self, name, value)

    @classmethod
    def hand_out(cls) -> None:
        """Move what the journal holds to its readers."""
        for name, written in cls.journal.items():
            if written:
                for reader in cls.readers:
                    reader.setdefault(name, {}).update(written)
                written.clear()
