"""Writes small `.aseprite` files. Each function gives the bytes of one chunk, and `ase` those of a whole file."""

import struct
import zlib

import numpy as np

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def text(words):
    return struct.pack("<H", len(words.encode())) + words.encode()


def layer(name="Layer", flags=1, kind=0, level=0, mode=0, opacity=255, tileset=0):
    """The flags are 1 for visible, 8 for background and 64 for reference. Kind 1 is a group, and 2 a tilemap."""
    head = struct.pack("<HHH4xHB3x", flags, kind, level, mode, opacity)
    return chunk(0x2004, head + text(name) + (struct.pack("<I", tileset) if kind == 2 else b""))


def any_cel(number, kind, body, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", number, x, y, opacity, kind, z) + body)


def cel(number, rows, raw=False, **place):
    pixels = np.array(rows, np.uint8)
    size, data = struct.pack("<HH", *pixels.shape[1::-1]), pixels.tobytes()
    return any_cel(number, 0 if raw else 2, size + (data if raw else zlib.compress(data)), **place)


def link(number, frame, **place):
    return any_cel(number, 1, struct.pack("<H", frame), **place)


def tileset(tiles, flags=6):
    pixels = np.array(tiles, np.uint8)
    data, (count, height, width) = zlib.compress(pixels.tobytes()), pixels.shape[:3]
    head = struct.pack("<IIIHH16x", 0, flags, count, width, height) + text("Tiles") + bytes(8 * (flags & 1))
    return chunk(0x2023, head + struct.pack("<I", len(data)) + data)


FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def tilemap(number, rows, **place):
    grid = np.array(rows, "<u4")
    head = struct.pack("<HHH4I10x", *grid.shape[::-1], 32, FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL)
    return any_cel(number, 3, head + zlib.compress(grid.tobytes()), **place)


def palette(colors, first=0, name=None):
    entries = b"".join(struct.pack("<H4B", bool(name), *it) + (text(name) if name else b"") for it in colors)
    return chunk(0x2019, struct.pack("<III8x", max(first + len(colors), 4), first, first + len(colors) - 1) + entries)


def old_palette(*packets, kind=4):
    """A packet is how many colors to skip, and then its colors."""
    body = b"".join(bytes([skip, len(colors) % 256, *np.array(colors)[:, :3].flat]) for skip, colors in packets)
    return chunk(kind, struct.pack("<H", len(packets)) + body)


def tags(*spans):
    """A span is a name, a first frame, a last frame, a direction and a repeat count."""
    body = b"".join(struct.pack("<HHBH10x", *numbers) + text(name) for name, *numbers in spans)
    return chunk(0x2018, struct.pack("<H8x", len(spans)) + body)


def ase(*frames, size=(1, 1), bits=32, flags=1, clear_index=0, milliseconds=None, speed=100):
    """Each frame is a list of chunks."""
    parts = []
    for chunks, duration in zip(frames, milliseconds or [100] * len(frames), strict=True):
        body = b"".join(chunks)
        parts += [
            struct.pack("<IHHH2xI", len(body) + 16, 0xF1FA, min(len(chunks), 0xFFFF), duration, len(chunks)),
            body,
        ]
    body = b"".join(parts)
    head = struct.pack("<I5HIH8xB99x", len(body) + 128, 0xA5E0, len(frames), *size, bits, flags, speed, clear_index)
    return head + body


def everything(bits):
    """A file with a chunk of every kind."""
    dots = np.arange(1, 1 + 4 * bits // 8).reshape(2, 2, -1)
    layers = [layer(flags=9), layer(kind=1, opacity=200), layer(level=1, opacity=99), layer(kind=2, level=1)]
    colors = [old_palette((0, [RED] * 3)), palette([GREEN] * 5, name="green")]
    cels = [cel(0, dots, raw=True), cel(2, dots, x=-1, z=1), tilemap(3, [[1, 0], [1 | FLIP_DIAGONAL, 1 | FLIP_X]])]
    first = [*colors, tileset([dots * 0, dots]), *layers, tags(("go", 0, 1, 2, 3)), *cels]
    return ase(first, [link(2, 0), link(3, 0, y=1)], size=(4, 4), bits=bits, flags=3)
