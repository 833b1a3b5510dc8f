"""A growable array of rows whose numbers stay put."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

FIRST_CAPACITY = 256


class Table:
    """Read a column as `table["name"]`. Write through the methods, so that `version` tells readers of the change."""

    def __init__(self, dtype: np.dtype[np.void], **defaults: Any) -> None:
        self.version = self.adjustments = 0
        self.rows = np.zeros(0, dtype)
        self.live = np.zeros(0, bool)
        self._free: list[int] = []
        blank = np.zeros(1, dtype)
        for name, value in defaults.items():
            blank[name] = value
        self._blank = blank.view(np.uint8)
        self._grow()

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._columns[name]

    def add(self, **fields: Any) -> int:
        return self._insert(self._blank, fields)

    def copy(self, row: int, **fields: Any) -> int:
        return self._insert(self._bytes[row], fields)

    def write(self, rows: Any, **fields: Any) -> None:
        """Set fields of one row, or of an array of rows."""
        self._set(rows, fields)
        self.version += 1

    def adjust(self, rows: Any, **fields: Any) -> None:
        """Write fields that have no bearing on what is drawn or in what order, which spares the renderer a sort."""
        self._set(rows, fields)
        self.adjustments += 1

    def __len__(self) -> int:
        return len(self.rows) - len(self._free)

    def remove(self, row: int) -> None:
        self.live[row] = False
        self._free.append(row)
        self.version += 1

    def _set(self, rows: Any, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            self._columns[name][rows] = value

    def _insert(self, template: NDArray[np.uint8], fields: dict[str, Any]) -> int:
        if not self._free:
            self._grow()
        row = self._free.pop()
        self._bytes[row] = template
        self.live[row] = True
        self.write(row, **fields)
        return row

    def _grow(self) -> None:
        old = len(self.rows)
        added = max(old, FIRST_CAPACITY)
        self.rows = np.concatenate([self.rows, np.zeros(added, self.rows.dtype)])
        self.live = np.concatenate([self.live, np.zeros(added, bool)])
        self._free.extend(reversed(range(old, old + added)))
        # Copying a row as bytes is ten times faster than as a record.
        self._bytes = self.rows.view(np.uint8).reshape(len(self.rows), -1)
        self._columns = {name: self.rows[name] for name in self.rows.dtype.names or ()}
