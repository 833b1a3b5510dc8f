"""Images by name or path."""

from collections.abc import Callable, Hashable
from pathlib import Path
from weakref import WeakValueDictionary

from PIL import Image

from rampfire.components import RampfireError
from rampfire.components.body import ImageSource
from rampfire.components.errors import unknown_name
from rampfire.systems.images.art import built_in_art
from rampfire.systems.images.files import read_picture
from rampfire.systems.images.picture import Picture

FINER = "@2x"


class Images:
    """Finds built-in art, added images and files. Each is decoded once, and forgotten when nothing shows it."""

    def __init__(self) -> None:
        self._named = dict(built_in_art())
        self._made: WeakValueDictionary[Hashable, Picture] = WeakValueDictionary()
        self.redefinitions = 0

    def names(self) -> list[str]:
        return sorted(name for name in self._named if not name.endswith(FINER))

    def add(self, name: str, image: Image.Image) -> None:
        """Name a copy of a Pillow image. Whatever already uses that name changes at the next update."""
        if not isinstance(image, Image.Image):
            raise RampfireError(f"{name}: images.add takes a Pillow image, not {type(image).__name__}")
        picture = Picture.from_image(image, name)
        self.redefinitions += name in self._named or Path(name).absolute() in self._made
        self._named[name] = picture
        self._named.pop(name + FINER, None)

    def get(self, source: ImageSource) -> Picture:
        if isinstance(source, str) and source in self._named:
            return self._named[source]
        return self.cached(Path(source).absolute(), lambda: self._read(source))

    def frame(self, source: ImageSource, index: int) -> Picture:
        picture = self.get(source)
        count = len(picture.frames)
        if index >= count:
            raise RampfireError(f"{source} has no frame {index}: its frames are 0 to {count - 1}")
        if count == 1:
            return picture
        return self.cached((picture, index), lambda: Picture(picture.frames[index : index + 1], picture.ramp))

    def nearest_in_size(self, source: ImageSource, width_px: float) -> Picture:
        """The image, or its finer drawing "name@2x" if that is nearer to the width it will be stretched to."""
        picture = self.get(source)
        if width_px > 1.5 * picture.width:
            return self._named.get(f"{source}{FINER}", picture)
        return picture

    def cached(self, key: Hashable, make: Callable[[], Picture]) -> Picture:
        picture = self._made.get(key)
        if picture is None:
            picture = self._made[key] = make()
        return picture

    def _read(self, source: ImageSource) -> Picture:
        path = Path(source)
        if str(source).startswith(":"):
            raise RampfireError(f"{source}: pass arcade.resources.resolve({source!r}) for one of arcade's resources")
        if source == path.stem and not path.is_file():
            raise unknown_name("image", path.stem, self.names())
        return read_picture(path)
