"""Small numbers for images, ramps and shaders, which is how the plan's rows name them."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from rampfire.systems.plan.table import Table

Entry = TypeVar("Entry", bound=Hashable)
SLACK = 256


class Numbering(Generic[Entry]):
    """Gives an entry a number on first use, which it keeps until a sweep finds that no row names it.

    Numbers live only in the `users` columns, so nothing counts references.
    """

    def __init__(self, users: Sequence[tuple[Table, str]], weigh: Callable[[Collection[Entry]], float] = len) -> None:
        self.entries: dict[int, Entry] = {}
        self.sweeps = 0
        """After each, a number may come to mean another entry."""
        self._numbers: dict[Entry | None, int] = {None: -1}
        self._free: list[int] = []
        self._users, self._weigh = users, weigh
        self._count_weighed, self._most = 0, float(SLACK)

    def number(self, entry: Entry | None) -> int:
        """The entry's number. That of `None` is -1."""
        if (number := self._numbers.get(entry)) is None:
            assert entry is not None
            number = self._numbers[entry] = self._free.pop() if self._free else len(self.entries)
            self.entries[number] = entry
        return number

    def sweep_if_grown(self) -> None:
        """Sweep each time the entries have doubled: memory stays bounded, and what comes and goes stays loaded."""
        if len(self.entries) != self._count_weighed:
            if self._weigh(self.entries.values()) > self._most:
                self.sweep()
            self._count_weighed = len(self.entries)

    def sweep(self) -> None:
        """Forget the entries that no row names."""
        named = np.unique(np.concatenate([table[column][table.live].astype(int) for table, column in self._users]))
        unused = self.entries.keys() - named.tolist()
        for number in unused:
            del self._numbers[self.entries.pop(number)]
        self._free += unused
        self.sweeps += bool(unused)
        self._most = SLACK + 2 * self._weigh(self.entries.values())
