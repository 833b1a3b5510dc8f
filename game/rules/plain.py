"""The state as the lists, dicts, numbers and text that JSON holds."""

from random import Random
from typing import Any, TypeVar

import msgspec
import numpy as np

State = TypeVar("State")


def to_plain(state: object) -> Any:
    return msgspec.to_builtins(state, enc_hook=_encode)


def from_plain(plain: object, kind: type[State]) -> State:
    return msgspec.convert(plain, kind, dec_hook=_decode)


def _encode(value: Any) -> object:
    if isinstance(value, Random):
        return value.getstate()[1]
    # A row of a grid is a line of text, with "a" for 0, "b" for 1, and so on.
    text, width = (value + ord("a")).tobytes().decode(), value.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]


def _decode(kind: type, plain: Any) -> object:
    if kind is Random:
        (random := Random()).setstate((3, tuple(plain), None))
        return random
    return np.array([list(row.encode()) for row in plain], np.uint8) - ord("a")
