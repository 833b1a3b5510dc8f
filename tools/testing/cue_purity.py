"""Checks that a cue's description depends on its fields alone. It needs no stage."""

import builtins
import random
import re
import sys
from collections.abc import Iterator
from typing import Any
from unittest import mock

import numpy as np

from rampfire.components import cues
from rampfire.tools.cue_room.parts import with_each_part
from rampfire.tools.testing.breach import Breach

TRIES = 6


def purity_breaches(cue: cues.Cue) -> Iterator[Breach]:
    """What describing the cue several times shows."""
    real_hash, hashed, before = builtins.hash, list[object](), _random_states()

    def noted_hash(value: object) -> int:
        # A dict may hash its keys, and rampfire's checks hash a value to learn whether it can be cached.
        caller = sys._getframe(1)
        if caller.f_code.co_name != "__hash__" and not caller.f_globals.get("__name__", "").startswith("rampfire."):
            hashed.append(value)
        return real_hash(value)

    with mock.patch.object(builtins, "hash", noted_hash):
        texts = {_text_of(with_each_part(cue, lambda it: it)) for _ in range(TRIES)}
    if _random_states() != before:
        yield Breach(7, "describe() draws from the game's random numbers; use random.Random(seed), with a seed field")
    if len(texts) > 1:
        yield Breach(1, "describe() gives other cues each time; it may depend on the fields alone, so add a seed field")
    if hashed:
        yield Breach(1, "describe() calls hash(), which differs from run to run; use a seed field, or zlib.crc32")


def _random_states() -> tuple[Any, ...]:
    return random.getstate(), [np.asarray(it).tolist() for it in np.random.get_state()]


def _text_of(cue: cues.Cue) -> str:
    """The cue and all that it describes. A new function for a `Call` is no difference, so addresses are left out."""
    fields = vars(cue) if isinstance(cue, cues.Cue) else {}
    inner = fields["describe"]() if "describe" in fields else fields.get("cues", ())
    own = {name: it for name, it in fields.items() if name not in ("describe", "cues")}
    parts = [_text_of(it) for it in inner if it is not cue] if isinstance(inner, list | tuple) else inner
    return re.sub(r" at 0x\w+", "", f"{type(cue).__name__}({own}, {', '.join(parts)})")
