"""The lowest level of an `.aseprite` file: little-endian fields, strings and zlib streams."""

import struct
import zlib
from typing import Any


class UnreadableError(Exception):
    """Why a file cannot be read, in words that follow its name."""


def damaged(cause: str) -> UnreadableError:
    """The error for a file that Aseprite cannot have written as it is."""
    return UnreadableError(f"the Aseprite file is damaged: {cause}")


class Cursor:
    """A place in some bytes, which moves on as they are read. It copies nothing, and never reads past their end."""

    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, count: int) -> memoryview:
        """The next `count` bytes."""
        if not 0 <= count <= len(self.rest):
            raise damaged("it is cut short")
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def fields(self, layout: str) -> tuple[Any, ...]:
        """The next numbers, given their layout in the notation of `struct`."""
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def text(self) -> str:
        """The next string."""
        return str(self.take(*self.fields("H")), "utf-8", "replace")


def inflated(data: memoryview, size: int) -> bytes:
    """The `size` bytes that a zlib stream should hold. It stops there, however many more the stream has."""
    try:
        # One more, to tell a longer stream, and because a limit of 0 would mean none.
        content = zlib.decompressobj().decompress(data, size + 1)
    except zlib.error as error:
        raise damaged(f"its pixels cannot be decompressed ({error})") from None
    if len(content) != size:
        raise damaged("an image in it does not have the size that it states")
    return content
