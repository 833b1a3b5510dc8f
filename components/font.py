"""A font, whose glyphs are the cells of a console, sprites, or the letters of a number."""

import os
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from rampfire.components import checks
from rampfire.components.errors import RampfireError

MAX_SIZE_PX = 256


@dataclass(frozen=True)
class Font:
    """A sheet of glyphs or a TrueType font, for consoles, sprites and numbers.

    As a sprite's image, its frames are its characters: `Sprite(font, frame="@")`.
    """

    path: str | os.PathLike[str]
    """An image, or a `.ttf`, `.otf`, `.ttc` or `.otc` file."""
    _: KW_ONLY
    layout: Literal["cp437", "tcod"] = "cp437"
    """How a sheet is laid out: 16 by 16 glyphs in the order of code page 437, or tcod's own 32 by 8."""
    size: int = 16
    """The size of a TrueType font, from 4 to 256 pixels."""

    def __post_init__(self) -> None:
        if not isinstance(self.path, str | os.PathLike):
            raise RampfireError(f"Font.path must be a file path, not {self.path!r}")
        checks.one_of("Font.layout", self.layout, ("cp437", "tcod"))
        checks.whole("Font.size", self.size, 4, MAX_SIZE_PX)
