"""Palette files, each read as a list of RGBA colors in the file's order."""

import re
from pathlib import Path

from rampfire.components import RampfireError
from rampfire.systems.ramps.lines import read_lines

Colors = list[list[int]]


def read_gimp_palette(path: Path) -> Colors:
    """Read a `.gpl` file, as GIMP, Krita, Inkscape and Aseprite write it. Aseprite's may say "Channels: RGBA"."""
    colors, channels = [], 3
    for line in read_lines(path, comment="#", header="GIMP Palette"):
        if setting := re.match(r"(name|columns|channels)\s*:\s*(.*)", line.text, re.IGNORECASE):
            if setting[1].lower() == "channels" and setting[2].upper() == "RGBA":
                channels = 4
        else:
            colors.append([*line.whole_numbers(channels, 255, f"{channels} numbers from 0 to 255"), 255][:4])
    return colors


def read_jasc_palette(path: Path) -> Colors:
    """Read a `.pal` file: a header, a version, a count, and that many colors. A fourth number is alpha."""
    lines = read_lines(path, header="JASC-PAL")
    if len(lines) < 2:
        raise RampfireError(f"{path} ends before its count of colors")
    version, count, *entries = lines
    if version.text != "0100":
        raise version.error("the version 0100")
    if count.whole_numbers(1, 10**9, "the count of colors") != [len(entries)]:
        raise count.error(f"{len(entries)}, the count of the colors below")
    expected = "3 or 4 numbers from 0 to 255"
    return [[*line.whole_numbers(max(3, min(len(line.text.split()), 4)), 255, expected), 255][:4] for line in entries]


def read_paint_net_palette(path: Path) -> Colors:
    """Read Paint.NET's `.txt` file, which has an AARRGGBB color on each line."""
    return [[*color[1:], color[0]] if len(color) == 4 else [*color, 255] for color in _hex_lines(path, "AARRGGBB")]


def read_lospec_palette(path: Path) -> Colors:
    """Read Lospec's `.hex` file, which has an RRGGBB or RRGGBBAA color on each line."""
    return [[*color, 255][:4] for color in _hex_lines(path, "RRGGBB")]


def _hex_lines(path: Path, form: str) -> Colors:
    colors = []
    for line in read_lines(path, comment=";"):
        digits = re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{8})\s*(;.*)?", line.text, re.IGNORECASE)
        if not digits:
            raise line.error(f"a color as {form}, in UTF-8")
        colors.append(list(bytes.fromhex(digits[1])))
    return colors
