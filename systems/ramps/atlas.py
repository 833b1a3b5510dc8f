"""The ramp atlas: a plain PNG, 256 wide, a ramp to a row, with the rows' names in a text chunk."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from msgspec import Struct

from rampfire.components import Ramp, RampfireError
from rampfire.components.ramp import LEVELS
from rampfire.systems.assets import parse_versioned, write_whole
from rampfire.systems.assets.image_files import encode_png, read_note, read_picture
from rampfire.systems.assets.picture import MAX_SIDE_PX

NOTE_KEY = "rampfire.ramps"
VERSION = 1


class _Note(Struct):
    """The JSON in an atlas's text chunk."""

    names: list[str]


def save_atlas(path: str | os.PathLike[str], ramps: Mapping[str, Ramp]) -> None:
    """Write ramps and their names to an atlas file. The first ramp is the top row."""
    write_whole(Path(path), encode_atlas(ramps))


def encode_atlas(ramps: Mapping[str, Ramp]) -> bytes:
    """The bytes of an atlas file that holds these ramps and their names."""
    if not 0 < len(ramps) <= MAX_SIDE_PX:
        raise RampfireError(f"an atlas holds from 1 to {MAX_SIDE_PX} ramps, not {len(ramps)}")
    note = json.dumps({"version": VERSION, "names": list(ramps)})
    return encode_png(np.array([ramp.table for ramp in ramps.values()]), {NOTE_KEY: note})


def read_atlas(path: str | os.PathLike[str]) -> dict[str, Ramp]:
    """Read an atlas file's ramps, by name.

    Rows that have no name, as after editing in a paint program, are called "stem-row".
    """
    path = Path(path)
    rows, names = read_picture(path).frames[0], []
    if (note := read_note(path, NOTE_KEY)) is not None:
        names = parse_versioned(path, "a ramp atlas", note, _Note, VERSION).names
    if rows.shape[1] != LEVELS:
        raise RampfireError(f"{path}: a ramp atlas is {LEVELS} pixels wide, not {rows.shape[1]}")
    if len(names) > len(rows):
        raise RampfireError(f"{path} names {len(names)} ramps but has {len(rows)} rows, so they cannot be matched")
    names += [f"{path.stem}-{row}" for row in range(len(names), len(rows))]
    return dict(zip(distinct(names), map(Ramp.from_table, rows), strict=True))


def distinct(names: Iterable[str]) -> list[str]:
    """The names in their order, with a number after each repeat.

    >>> distinct(["red", "blue", "red"])
    ['red', 'blue', 'red-2']
    """
    taken: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in taken:
            taken[name] += 1
            unique = f"{name}-{taken[name]}"
        taken[unique] = 1
    return list(taken)
