"""Small numbers for images and ramps, which is how the plan's rows name them."""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from rampfire.systems.plan.table import Table

Entry = TypeVar("Entry", bound=Hashable)


class Numbering(Generic[Entry]):
    """An entry gets a number on first use, and keeps it until a sweep finds that no row names it.

    Numbers live only in the `users` columns, so a sweep can renumber freely and nothing counts references.
    """

    def __init__(self, users: Sequence[tuple[Table, str]]) -> None:
        self.entries: list[Entry] = []
        self.sweeps = 0
        self._numbers: dict[Entry, int] = {}
        self._users = users

    @property
    def version(self) -> tuple[int, int]:
        return self.sweeps, len(self.entries)

    def number(self, entry: Entry | None) -> int:
        """`None` is -1."""
        if entry is None:
            return -1
        if entry not in self._numbers:
            self._numbers[entry] = len(self.entries)
            self.entries.append(entry)
        return self._numbers[entry]

    def sweep(self) -> None:
        named = [table[column][table.live].astype(int) for table, column in self._users]
        used = np.unique(np.concatenate(named))
        used = used[used >= 0]
        # One spare place at the end, where -1 finds itself.
        renumbered = np.full(len(self.entries) + 1, -1)
        renumbered[used] = np.arange(len(used))
        for (table, column), numbers in zip(self._users, named, strict=True):
            table.write(table.live, **{column: renumbered[numbers]})
        self.entries = [self.entries[number] for number in used]
        self._numbers = {entry: number for number, entry in enumerate(self.entries)}
        self.sweeps += 1
