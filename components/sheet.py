"""An image file that is cut into a grid."""

import os
from dataclasses import KW_ONLY, dataclass, field

from rampfire.components import checks
from rampfire.components.color import Color, checked_color
from rampfire.components.errors import RampfireError


@dataclass(frozen=True)
class Sheet:
    """An image file cut into a grid. Frames are numbered from 0, row by row from the top left."""

    path: str | os.PathLike[str]
    """The image file."""
    frame_size: int | tuple[int, int] | None = None
    """A frame's width and height in pixels, or one number for both. `None` leaves the image whole."""
    _: KW_ONLY
    margin: int = 0
    """Pixels before the first row and column."""
    spacing: int = 0
    """Pixels between frames."""
    color_key: Color | None = None
    """A color that stands for clear."""
    ignore_leftovers: bool = field(default=False, compare=False, repr=False)
    """Pixels past the last whole frame are left out, with a warning if any are drawn. `True` gives no warning."""

    def __post_init__(self) -> None:
        if not isinstance(self.path, str | os.PathLike):
            raise RampfireError(f"Sheet.path must be a file path, not {self.path!r}")
        if (size := self.frame_size) is not None:
            sides = checks.pair("Sheet.frame_size", size) if isinstance(size, tuple | list) else (size, size)
            object.__setattr__(self, "frame_size", tuple(checks.whole("Sheet.frame_size", side, 1) for side in sides))
        if self.color_key is not None:
            object.__setattr__(self, "color_key", checked_color("Sheet.color_key", self.color_key))
        checks.whole("Sheet.margin", self.margin, 0)
        checks.whole("Sheet.spacing", self.spacing, 0)
