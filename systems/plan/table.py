"""A growable array of rows whose numbers stay put, and in which each column has one writer."""

import struct
from array import array
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Layout = Mapping[str, Sequence[Any]]
"""The columns, as numpy declares fields, in a group for each writer."""

FIRST_CAPACITY = 512
_COMINGS_AND_GOINGS = ""


class Table:
    """Rows of numbers. Anyone may read a column, as `table["name"]`, but only its group's `Writer` can change it."""

    def __init__(self, layout: Layout, **defaults: Any) -> None:
        fields = [field for group in layout.values() for field in group]
        # A row is padded to whole vec4s, which is how the GPU reads it.
        self.layout, self.dtype = layout, np.dtype([*fields, ("padding", f"V{-np.dtype(fields).itemsize % 16}")])
        self.version = 0
        """Counts every change."""
        self.versions = defaultdict[str, int](int)
        """When rows last came or went, and when each group and each column was last written."""
        blank = np.zeros(1, self.dtype)
        for name, value in defaults.items():
            blank[name] = value
        self._blank, self._size, self._claimed = blank.tobytes(), self.dtype.itemsize, set[str]()
        # One row at a time, plain buffers are ten times as fast as numpy.
        self._bytes, self._is_live, self._written_at = bytearray(), bytearray(), array("q")
        self._free: list[int] = []
        self._grow()

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._columns[name]

    def __len__(self) -> int:
        return len(self._is_live) - len(self._free)

    def claim(self, group: str) -> "Writer":
        """The one writer of a group of columns."""
        assert group not in self._claimed, f"{group} has a writer already"
        self._claimed.add(group)
        return Writer(self, group)

    def add(self, like: int | None = None) -> int:
        """A new row, with the defaults or as a copy of another."""
        if not self._free:
            self._grow()
        row, size = self._free.pop(), self._size
        values = self._blank if like is None else self._bytes[like * size : (like + 1) * size]
        self._bytes[row * size : (row + 1) * size] = values
        self._is_live[row] = True
        self.version = self.versions[_COMINGS_AND_GOINGS] = self._written_at[row] = self.version + 1
        return row

    def remove(self, row: int) -> None:
        """Free a row for the next `add`."""
        self._is_live[row] = False
        self._free.append(row)
        self.version = self.versions[_COMINGS_AND_GOINGS] = self.version + 1

    def _grow(self) -> None:
        old = len(self._is_live)
        added = max(old, FIRST_CAPACITY)
        self._bytes, self._is_live = self._bytes + bytes(added * self._size), self._is_live + bytes(added)
        self._written_at = self._written_at + array("q", bytes(8 * added))
        self._free.extend(reversed(range(old, old + added)))
        self.live, self.written_at = np.frombuffer(self._is_live, bool), np.frombuffer(self._written_at, np.int64)
        self.rows = np.frombuffer(memoryview(self._bytes).toreadonly(), self.dtype)
        self._writable = np.frombuffer(self._bytes, self.dtype)
        self._columns = {name: self.rows[name] for name in self.dtype.names or ()}


class Writer:
    """Writes one group of a table's columns."""

    def __init__(self, table: Table, group: str) -> None:
        self._table, self._key, self._fields = table, f"{group} group", np.dtype(list(table.layout[group]))
        kinds = {name: self._fields[name] for name in self._fields.names or ()}
        self._names_by_byte = np.repeat(list(kinds), [kind.itemsize for kind in kinds.values()])
        self._offset, self._size = dict(table.dtype.fields or {})[next(iter(kinds))][1], table.dtype.itemsize
        codes = "".join(f"{int(np.prod(it.shape))}{'q' if it.base == 'i8' else it.base.char}" for it in kinds.values())
        # Native packing is twice as fast, and serves wherever it would add no padding.
        packer = struct.Struct(min(f"@{codes}", f"={codes}", key=struct.calcsize))
        self._pack, self._pack_into, self._staged = packer.pack, packer.pack_into, dict[int, bytes]()

    def add(self, values: Sequence[Any]) -> int:
        """A new row with these values in the group, flat and in the layout's order."""
        row = self._table.add()
        self._pack_into(self._table._bytes, row * self._size + self._offset, *values)
        return row

    def copier(self, *names: str) -> Callable[..., int]:
        """A function that adds a row like a given one, but for the numbers that it is given for these columns."""
        table, size, fields = self._table, self._size, dict(self._table.dtype.fields or {})
        packers = [(struct.Struct(self._fields[name].char).pack_into, fields[name][1]) for name in names]

        def copy(row: int, *values: float) -> int:
            twin = table.add(row)
            for (pack_into, offset), value in zip(packers, values, strict=False):
                pack_into(table._bytes, twin * size + offset, value)
            return twin

        return copy

    def put(self, row: int, values: Sequence[Any]) -> None:
        """Set the whole group in one row."""
        table = self._table
        self._pack_into(table._bytes, row * self._size + self._offset, *values)
        table.version = table.versions[self._key] = table._written_at[row] = table.version + 1

    def put_one(self, row: int, name: str, value: float) -> None:
        """Set one number in one row, far faster than `write` does."""
        table = self._table
        assert name in (self._fields.names or ()), f"{name} has another writer"
        if table[name].item(row) != value:
            table._writable[name][row] = value
            table.version = table.versions[name] = table._written_at[row] = table.version + 1

    def stage(self, row: int, values: Sequence[Any]) -> None:
        """Like `put`, but it waits for `flush`, which tells readers of just the columns that differ."""
        self._staged[row] = self._pack(*values)

    def flush(self) -> None:
        """Write all the rows that are staged."""
        if self._staged:
            rows, new = np.array(list(self._staged)), np.frombuffer(b"".join(self._staged.values()), self._fields)
            old = self._table.rows.view(np.uint8).reshape(-1, self._size)[rows, self._offset :][:, : new.itemsize]
            differs = (old != new.view(np.uint8).reshape(old.shape)).any(axis=0)
            self.write(rows, **{name: new[name] for name in set(self._names_by_byte[differs].tolist())})
            self._staged.clear()

    def write(self, rows: Any, **columns: Any) -> None:
        """Set some columns in one row, or in an array of rows. Writing what a column holds is no change."""
        table = self._table
        for name, values in columns.items():
            assert name in (self._fields.names or ()), f"{name} has another writer"
            column = table._writable[name]
            if count := np.count_nonzero(differs := column[rows] != (values := np.asarray(values, column.dtype))):
                column[rows] = values
                # Only the rows that differ count as written, or readers that write would pass a row round for ever.
                written = rows if count == differs.size or not np.ndim(rows) else rows[differs.nonzero()[0]]
                table.version = table.versions[name] = table.written_at[written] = table.version + 1


class Changes:
    """One reader's way to learn that some columns have changed, or that rows have come or gone."""

    def __init__(self, table: Table, *columns: str) -> None:
        assert set(columns) <= table._columns.keys()
        groups = {f"{it} group" for it, fields in table.layout.items() if any(name in columns for name, *_ in fields)}
        self._table, self._keys = table, [_COMINGS_AND_GOINGS, *groups, *columns]
        self._asked_at = self._version = self._taken = 0

    @property
    def version(self) -> int:
        """The table's version when one of these columns last changed."""
        table = self._table
        if self._asked_at != table.version:
            self._asked_at, self._version = table.version, max(map(table.versions.__getitem__, self._keys))
        return self._version

    def take(self) -> Rows | None:
        """The rows written since the last call, or `None` if none of it was in these columns."""
        table, since = self._table, self._taken
        if since == table.version:
            return None
        self._taken = table.version
        return np.flatnonzero((table.written_at > since) & table.live) if self.version > since else None
