"""A creature's animations, by name."""

import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from rampfire.components import checks
from rampfire.components.errors import RampfireError
from rampfire.components.font import Font
from rampfire.components.sheet import Sheet

FileSource = str | os.PathLike[str] | Sheet | Font
"""A name, a `Sheet`, a `Font`, or the path of an image, a folder of frames, an atlas or a tileset."""

ALIASES = {
    "idle": ("idle", "stand", "standing", "rest", "default"),
    "walk": ("walk", "run", "move", "walking", "running", "moving", "step", "fly", "flying"),
    "attack": ("attack", "strike", "slash", "swing", "melee", "punch", "bite", "atk"),
    "cast": ("cast", "spell", "shoot", "throw", "magic", "zap", "ranged"),
    "hit": ("hit", "hurt", "takehit", "gethit", "damage", "damaged", "takedamage"),
    "die": ("die", "death", "dead", "dying", "defeat", "falldown"),
}
"""The clips that cues play, and the names that art packs give them, the likeliest first."""


@dataclass(frozen=True)
class Clip:
    """One animation of a creature: some frames of an image, and how they play."""

    image: FileSource | Sequence[FileSource]
    """The source of its frames, or a list of images that give one frame each."""
    frames: Sequence[int | str] | str | None = None
    """Numbers or names of frames, or a tag. By default the tag of the clip's own name, or else every frame."""
    _: KW_ONLY
    fps: float | None = None
    """Frames a second. By default it plays at the file's own times, or at 12."""
    seconds: Sequence[float] | None = None
    """How long each of its frames lasts, in place of `fps`."""
    loop: bool | None = None
    """Whether it repeats. By default an attack, a cast, a hit and a death play once, and any other clip loops."""
    hold: bool | None = None
    """Whether its last frame stays until the next clip, once it has played. By default only a death's does."""
    impact: int | None = None
    """The frame on which its blow lands, counted from 0 within the clip. By default the one that reaches farthest."""
    offset: tuple[int, int] = (0, 0)
    """Moves its frames by this many pixels, right and up."""

    def __post_init__(self) -> None:
        images = tuple(self.image) if isinstance(self.image, list | tuple) else self.image
        for image in images if isinstance(images, tuple) and images else [images]:
            _check_source("Clip.image", image)
        vars(self).update(image=images, frames=_checked_frames(self.frames))
        vars(self).update(offset=checks.whole_pair("Clip.offset", self.offset, -4096, 4096))
        if self.fps is not None:
            checks.number("Clip.fps", self.fps, 0.01, 1000)
        if self.seconds is not None:
            vars(self).update(seconds=tuple(checks.number("each of Clip.seconds", it, 0, 86400) for it in self.seconds))
        if self.impact is not None:
            checks.whole("Clip.impact", self.impact, 0)


@dataclass(frozen=True, init=False)
class Clips:
    """The named animations of one creature, to give to a `Sprite`. It idles, and cues play the rest.

    >>> Clips(idle="art/idle/", attack=Clip(Sheet("art/hero.png", 32), range(6, 12), fps=14)).names
    ('attack', 'idle')

    Args:
        image: A file or a folder whose own tags, or numbered series, are clips.
        **clips: Each keyword names a `Clip`, or an image whose frames all play.
    """

    image: FileSource | None
    clips: tuple[tuple[str, Clip], ...]
    faces: Literal["left", "right"] | None
    """The way that the art looks. With `None`, cues never turn it."""

    def __init__(
        self, image: FileSource | None = None, /, *, faces: Literal["left", "right"] | None = "right",
        **clips: Clip | FileSource | Sequence[FileSource],
    ) -> None:  # fmt: skip
        if image is not None:
            _check_source("Clips' image", image)
        elif not clips:
            raise RampfireError(
                "Clips was given no clips. If they come from a search for files, it found none, so check the folder. "
                "Clips needs a file with tags, or clips such as idle=Sheet('idle.png', 32)"
            )
        if faces not in ("left", "right", None):
            raise RampfireError(f"Clips.faces must be 'left', 'right' or None, not {faces!r}")
        named = tuple((name, it if isinstance(it, Clip) else Clip(it)) for name, it in clips.items())
        vars(self).update(image=image, clips=named, faces=faces)

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the clips that were given as keywords, sorted."""
        return tuple(sorted(name for name, _ in self.clips))


ImageSource = FileSource | Clips
"""Any picture: a built-in or added name, the path of a file or a folder, a `Sheet`, a `Font` or `Clips`."""

FrameChoice = int | str | None
"""A frame's number, or the name of a frame or an animation. "all" plays every frame."""


def checked_image(name: str, image: Any) -> ImageSource:
    if isinstance(image, str | os.PathLike | Sheet | Font | Clips):
        return image
    raise RampfireError(f"{name} must be an image's name, a file path, a Sheet, a Font or Clips, not {image!r}")


def checked_frame(name: str, frame: Any) -> FrameChoice:
    return frame if frame is None or isinstance(frame, str) else checks.whole(name, frame, 0)


def _check_source(name: str, image: Any) -> None:
    if not isinstance(image, str | os.PathLike | Sheet | Font):
        raise RampfireError(f"{name} must be an image's name, a path or a Sheet, not {image!r}")


def _checked_frames(frames: Any) -> Any:
    if frames is None or isinstance(frames, str):
        return frames
    if not hasattr(frames, "__len__") or not 0 < len(frames) <= 65536:
        raise RampfireError(f"Clip.frames must be a tag, or 1 to 65,536 frames such as range(6, 12), not {frames!r}")
    return tuple(it if isinstance(it, str) else checks.whole("each of Clip.frames", it, 0) for it in frames)
