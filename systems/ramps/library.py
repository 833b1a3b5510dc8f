"""Finds ramps by name or path."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Color, Ramp, RampBlend, RampCycle, RampfireError, unknown_name
from rampfire.components.ramp import RampSource, ResolvedRamp, StillRamp
from rampfire.systems.assets.files import Paths, built_in_table
from rampfire.systems.ramps.files import read_ramps

LIGHT_LEVEL = 165


class Ramps:
    """A library of ramps by name, as `stage.ramps` is: the built-in ones and your own.

    A name costs nothing, since a ramp takes a texture row only while it is drawn.
    """

    def __init__(self) -> None:
        self._built_in = built_in_table("ramps.toml")
        self._added: dict[str, Ramp] = {}
        self._files: dict[Path, dict[str, Ramp]] = {}
        self._paths = Paths()
        self.redefinitions = 0

    def names(self) -> list[str]:
        """The names of the built-in and the added ramps, sorted."""
        return sorted(self._built_in | self._added)

    def add(self, name: str, ramp: StillRamp | Sequence[Color] | Mapping[float, Color]) -> None:
        """Name a ramp, a file's ramp or a list of stops. Whatever already uses that name changes at the next update."""
        self._files.clear()  # so that a file that was edited is read afresh
        resolved = self.get(ramp) if isinstance(ramp, Ramp | str | os.PathLike) else Ramp.from_stops(ramp)
        self.redefinitions += name in self._added or name in self._built_in or file_and_row(name)[0].is_file()
        self._added[name] = resolved

    def remove(self, name: str) -> None:
        """Free a name that `add` or `load` gave. A built-in ramp of that name returns."""
        if self._added.pop(name, None) is None:
            raise unknown_name("added ramp", name, self._added)
        self.redefinitions += 1

    def load(self, path: str | os.PathLike[str]) -> list[str]:
        """Add every ramp in an atlas or a palette file, and return their names."""
        ramps = read_ramps(path)
        for name, ramp in ramps.items():
            self.add(name, ramp)
        return list(ramps)

    def get(self, source: StillRamp) -> Ramp:
        """The ramp that a name, a file or "atlas.png#row" stands for. A `Ramp` is returned as it is."""
        if isinstance(source, Ramp):
            return source
        if isinstance(source, str) and (source in self._added or source in self._built_in):
            return self._added.get(source) or _ramp_of(self._built_in[source])
        path, row = file_and_row(source)
        if isinstance(source, str) and not path.suffix:
            raise unknown_name("ramp", source, self.names())
        return self._from_file(path, row)

    def resolve(self, source: RampSource) -> ResolvedRamp:
        """The same ramp, cycle or blend, with a `Ramp` in place of every name and path in it."""
        if isinstance(source, RampBlend):
            return replace(source, ramp=self._resolve_side(source.ramp), other=self._resolve_side(source.other))
        return self._resolve_side(source)

    def light_of(self, source: RampSource) -> NDArray[np.float32]:
        """The RGB, from 0 to 1, of the light that something in this ramp gives off. A blend goes by its first side."""
        ramp: Any = self.resolve(source)
        while not isinstance(ramp, Ramp):
            ramp = ramp.ramp
        color = ramp.table[LIGHT_LEVEL, :3].astype(np.float32)
        return np.asarray(color / max(color.max(), 1))

    def first_of(self, *sources: RampSource | None) -> ResolvedRamp | None:
        """Resolve the first source that is not `None`, such as a ramp that was asked for, or else an image's own."""
        for source in sources:
            if source is not None:
                return self.resolve(source)
        return None

    def _resolve_side(self, source: StillRamp | RampCycle) -> Ramp | RampCycle:
        return replace(source, ramp=self.get(source.ramp)) if isinstance(source, RampCycle) else self.get(source)

    def _from_file(self, path: Path, row: str | None) -> Ramp:
        key = self._paths.locate(path)
        ramps = self._files.get(key) or self._files.setdefault(key, read_ramps(key))
        names = list(ramps)
        if row is None and len(names) > 1:
            raise RampfireError(f"{path} holds {len(names)} ramps; choose one, as in '{path}#{names[0]}'")
        if row is None or row in ramps:
            return ramps[names[0] if row is None else row]
        if row.isdecimal() and len(row) < 9 and int(row) < len(names):
            return ramps[names[int(row)]]
        raise RampfireError(f"{path}: {unknown_name('ramp', row, names)}")


def file_and_row(source: str | os.PathLike[str]) -> tuple[Path, str | None]:
    """Split "atlas.png#row" into its path and its row, which is `None` if it names none."""
    chosen = re.fullmatch(r"(?is)(.*?\.png)#(.*)", os.fspath(source))
    return (Path(chosen[1]), chosen[2]) if chosen else (Path(source), None)


@cache
def _ramp_of(colors: str) -> Ramp:
    """A built-in ramp, which is blended only when it is first used."""
    return Ramp.from_stops(colors.split())
