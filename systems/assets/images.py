"""Finds images by name or path."""

import math
import os
from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from PIL import Image

from rampfire.components import Clips, Font, RampfireError, Sheet, unknown_name
from rampfire.components.clips import FrameChoice, ImageSource, checked_image
from rampfire.components.ramp import RampSource
from rampfire.systems.assets.art import built_in_art
from rampfire.systems.assets.clips import read_clips, sources_of
from rampfire.systems.assets.files import Paths
from rampfire.systems.assets.fonts import read_font
from rampfire.systems.assets.picture import Picture
from rampfire.systems.assets.sheets import Frames, read_frames

FINER = "@2x"


class Images:
    """A library of images by name or path, as `stage.images` is.

    Each is decoded once, and forgotten when nothing shows it.
    """

    def __init__(self) -> None:
        self._named: dict[str, tuple[Frames, RampSource | None]] = dict(built_in_art())
        self._files: WeakValueDictionary[Path | Sheet | Font, Frames] = WeakValueDictionary()
        self._characters: WeakValueDictionary[Hashable, Frames] = WeakValueDictionary()
        # A key holds the `Frames` that its picture came from, so a file stays decoded while any part of it shows.
        self._cached: WeakValueDictionary[Hashable, Picture] = WeakValueDictionary()
        self._paths = Paths()
        self.redefinitions = 0
        """Counts the names that were taken away, or given to another image."""
        self.resolve_handle: Callable[[str], Path] | None = None
        """Finds a name such as ":resources:images/…". The stage sets it, since only it may import arcade."""

    def names(self) -> list[str]:
        """The names of the built-in and the added images, sorted."""
        return sorted(name for name in self._named if not name.endswith(FINER))

    def add(
        self,
        name: str,
        image: Image.Image | list[Image.Image] | ImageSource | Frames,
        *,
        ramp: RampSource | None = None,
    ) -> None:
        """Name a Pillow image, a list of them as frames, a file or a sheet, with the ramp that it shows in by default.

        A file is read afresh, and whatever already uses that name changes at the next update.
        """
        if isinstance(image, Image.Image | list):
            frames = Frames.of(name, Picture.from_images(image if isinstance(image, list) else [image], name))
        elif isinstance(image, Frames):
            frames = image
        else:
            source = checked_image(f"the image for {name!r}, if it is not a Pillow image,", image)
            frames = self._fresh(source)
        self.redefinitions += name in self._named or self._paths.locate(name) in self._files
        self._named[name] = (frames, ramp)
        if name in built_in_art():
            self._named.pop(name + FINER, None)

    def remove(self, name: str) -> None:
        """Free a name that `add` gave. Its pixels go once nothing shows them, and built-in art of that name returns."""
        art = built_in_art()
        if self._named.get(name) is art.get(name):
            raise unknown_name("added image", name, (it for it in self._named if self._named[it] is not art.get(it)))
        del self._named[name]
        self._named |= {it: art[it] for it in (name, name + FINER) if it in art}
        self.redefinitions += 1

    def get(self, source: ImageSource, frame: FrameChoice = None, fps: float | None = None) -> Picture:
        """The picture for one frame or one animation of an image. `fps` takes the place of an animation's own times."""
        frames = self.frames(source)
        clip = frames.resolve(frame)
        if fps is not None and not isinstance(clip, int):
            clip = replace(clip, seconds=(1 / fps,) * len(clip.frames)) if fps else clip.frames[0]
        return self.cached((frames, clip), lambda: frames.picture(clip))

    def frames(self, source: ImageSource) -> Frames:
        """All the frames and animations that a name or a file holds."""
        if isinstance(source, str) and source in self._named:
            return self._named[source][0]
        if isinstance(source, Clips):
            # By what its names and paths stand for now, and in one piece for as long as any of it shows.
            sources = {it: self.frames(it) for it in sources_of(source)}
            whole = source, *sources.values()
            return self._characters.get(whole) or self._characters.setdefault(whole, read_clips(source, sources))
        path = self._path_of(source.path if isinstance(source, Sheet | Font) else source)
        key = replace(source, path=path) if isinstance(source, Sheet | Font) else path
        return self._files.get(key) or self._files.setdefault(key, self._read(source))

    def is_built_in(self, source: ImageSource) -> bool:
        """Is this image built-in art, and so made for tiles of 16 pixels?"""
        return source in built_in_art() and self._named[str(source)] is built_in_art()[str(source)]

    def is_still_named(self, picture: Picture) -> bool:
        """Was this picture cut from a file, or from an image that still has a name?"""
        return picture.source in (*self._files.values(), *(frames for frames, _ in self._named.values()))

    def own_ramp(self, source: ImageSource) -> RampSource | None:
        """The ramp that a named image shows in by default. `Clips` have that of their first image."""
        source = sources_of(source)[0] if isinstance(source, Clips) else source
        return self._named[source][1] if isinstance(source, str) and source in self._named else None

    def finer_drawing(self, source: ImageSource) -> tuple[ImageSource, float]:
        """An image's finer drawing, "name@2x", and the width in pixels past which that one is the better fit.

        For an image that has none, they are the image itself and infinity.
        """
        finer = f"{source}{FINER}"
        return (finer, 1.5 * self.get(source).width) if finer in self._named else (source, math.inf)

    def cached(self, key: Hashable, make: Callable[[], Picture]) -> Picture:
        """The picture for a key. `make` is called only if nothing still holds a picture that was made for it."""
        return self._cached.get(key) or self._cached.setdefault(key, make())

    def _fresh(self, source: ImageSource) -> Frames:
        return self.frames(source) if source in self._named else self._read(source)

    def _read(self, source: ImageSource) -> Frames:
        if isinstance(source, Clips):
            return read_clips(source, {it: self._fresh(it) for it in sources_of(source)})
        if isinstance(source, Sheet):
            return read_frames(replace(source, path=self._path_of(source.path)))
        if isinstance(source, Font):
            return read_font(replace(source, path=self._path_of(source.path)))
        path = self._path_of(source)
        # An empty name would be the path of the working directory.
        if isinstance(source, str) and not path.suffix and not (source and path.exists()):
            raise unknown_name("image", source, self.names())
        return read_frames(path)

    def _path_of(self, source: str | os.PathLike[str]) -> Path:
        if not str(source).startswith(":"):
            return self._paths.locate(source)
        if self.resolve_handle is None:
            raise RampfireError(f"{source}: only a stage knows arcade's resources; give the file's own path")
        try:
            return self.resolve_handle(str(source))
        except (OSError, KeyError):
            raise RampfireError(f"{source}: arcade has no such resource") from None


def cell_size(font: Font) -> tuple[int, int]:
    """The width and height of a font's glyphs in pixels, as in `Stage(tile_size=cell_size(font))`."""
    if not isinstance(font, Font):
        raise RampfireError(f"cell_size takes a Font, not {font!r}")
    space = Images().get(font, " ")
    return space.width, space.height
