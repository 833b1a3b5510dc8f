"""What the user has chosen. It holds only names and plain values, so it outlives every reload."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rampfire.systems.assets.sheets import SUFFIXES as SHEET_SUFFIXES

RAMP_SUFFIXES = (".ggr", ".gpl", ".pal", ".hex", ".txt")
BACKDROPS = ("dark", "light", "lit room")


@dataclass
class Recipe:
    file: Path | None = None
    sprite: str = "orc"
    ramp: str | None = None
    effects: list[str] = field(default_factory=list)
    burst: str | None = None
    transition: str | None = None
    cue: str | None = None
    """It plays in a room of its own, and so in place of a burst, a transition and the backdrop."""
    backdrop: str = BACKDROPS[0]
    values: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)
    """The fields that were changed, by ("effect", "burning") and the like."""

    def values_of(self, group: str, name: str) -> dict[str, Any]:
        return self.values.setdefault((group, name), {})

    def take(self, path: Path) -> bool:
        """Use a file for whatever its kind is for, or a folder as the sprite's frames. False if it is for nothing."""
        if path.is_dir():
            self.sprite = str(path)
            return True
        suffix = path.suffix.lower()
        if suffix == ".py":
            self.file = path
        elif suffix in SHEET_SUFFIXES:
            self.sprite = str(path)
        elif suffix in RAMP_SUFFIXES:
            self.ramp = str(path)
        elif suffix == ".glsl":
            self.transition, self.cue = str(path), None
        return suffix in (".py", ".glsl", *SHEET_SUFFIXES, *RAMP_SUFFIXES)
