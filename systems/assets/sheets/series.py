"""Reads frames' names: "run2.png" is also "run2", and with "run0" and "run1" it makes the animation "run"."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from string import digits
from unicodedata import normalize

from rampfire.systems.assets.image_files import SUFFIXES, natural_key
from rampfire.systems.assets.picture import DEFAULT_FPS, Timing
from rampfire.systems.assets.sheets.frames import ALL

Names = dict[int | str, int | Timing]
"""What each name stands for, as in `Frames.clips`."""
_SEPARATORS = " _-./\\(#"


def clips_by_name(names: Sequence[str], seconds: Sequence[float] | None = None) -> Names:
    """What the frames' names stand for: each a frame, with or without its file ending, and each series an animation.

    A name as it is written comes first, then one without its ending, and last a series' stem.
    """
    written = {name: number for number, name in enumerate(names) if name}
    typed = {as_typed(name): number for name, number in written.items()}
    bare = {_without_ending(name): number for name, number in typed.items()}
    implied: Names = {stem: in_a_row(frames, seconds) for stem, frames in _series(bare).items()}
    implied.update((bare | typed).items())
    clips: Names = {name: clip for name, clip in implied.items() if name not in ("", ALL)}
    clips.update(written.items())
    return clips


def as_typed(name: str) -> str:
    """A name as a keyboard gives it. macOS may store the "é" of a file's name as two characters."""
    return normalize("NFC", name)


def in_a_row(frames: Sequence[int], seconds: Sequence[float] | None = None) -> Timing:
    """A loop of these frames, at 12 a second unless `seconds` has the duration of every frame of the file."""
    return Timing(tuple(frames), tuple(seconds[number] if seconds else 1 / DEFAULT_FPS for number in frames))


def _without_ending(name: str) -> str:
    stem, dot, ending = name.rpartition(".")
    return stem if (dot + ending).lower() in SUFFIXES else name


def _series(frames: Mapping[str, int]) -> dict[str, list[int]]:
    """For each stem that two or more names share before their final number, their frames in natural order."""
    members = defaultdict(list)
    for name, frame in frames.items():
        # Windows numbers files as "run (1)".
        numbered = name.removesuffix(")")
        if (start := numbered.rstrip(digits)) != numbered:
            members[start.rstrip(_SEPARATORS)].append((natural_key(numbered[len(start) :]), frame))
    return {stem: [frame for _, frame in sorted(found)] for stem, found in members.items() if len(found) > 1}
