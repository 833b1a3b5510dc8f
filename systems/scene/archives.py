"""The form in which a stage's parts are saved: a versioned NumPy archive, which is read without pickle."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError

Arrays = dict[str, NDArray[Any]]
MAX_BYTES = 1 << 30
"""The most that an archive may unpack to."""
_UNREADABLE = ValueError, TypeError, LookupError, OSError, EOFError, MemoryError, RuntimeError, BadZipFile, zlib.error


def packed(arrays: dict[str, Any], version: int) -> bytes:
    """Arrays and the version of their format, as the bytes of an archive."""
    np.savez_compressed(saved := io.BytesIO(), version=np.array(version), **arrays)
    return saved.getvalue()


@contextmanager
def unpacked(saved: bytes, newest: int, expected: str) -> Iterator[Arrays]:
    """An archive's arrays. Damage that is found here or in the block raises an error that says what was `expected`."""
    try:
        with ZipFile(io.BytesIO(saved)) as archive:
            if sum(it.file_size for it in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"it unpacks to over {MAX_BYTES >> 20} MB")
        with np.load(io.BytesIO(saved), allow_pickle=False) as file:
            arrays = dict(file)
        if (version := int(arrays["version"])) > newest:
            raise ValueError(f"it is of version {version}, but this rampfire reads up to {newest}")
        yield arrays
    except _UNREADABLE as error:
        raise RampfireError(f"not {expected}: {error}") from None
