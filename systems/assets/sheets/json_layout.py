"""The JSON that TexturePacker writes and Aseprite borrows, as models. Its frames are a hash or an array."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from rampfire.systems.assets.files import NotNegative, Positive, parse_json, read_text, validated
from rampfire.systems.assets.image_files import MAX_FRAMES
from rampfire.systems.assets.sheets.aseprite_tags import LAST_NUMBER, number_in
from rampfire.systems.assets.sheets.atlas import Region
from rampfire.systems.assets.sheets.tags import Tag

KIND = "an Aseprite or TexturePacker sheet"
MAX_PAGES = 256


class Size(Struct, kw_only=True):
    """A size in pixels."""

    w: Positive
    h: Positive


class Box(Size):
    """A rectangle in pixels, from the top left."""

    x: NotNegative
    y: NotNegative


class Entry(Struct, kw_only=True):
    """A frame's box in the sheet, its place in the untrimmed sprite, and its duration in milliseconds."""

    filename: str = ""
    frame: Box
    """Its width and height are those of the upright frame, even if it lies rotated."""
    rotated: bool = False
    place: Box | None = field(default=None, name="spriteSourceSize")
    full_size: Size | None = field(default=None, name="sourceSize")
    duration: Annotated[float, Meta(ge=0, le=86_400_000)] | None = None
    triangles: Any = None
    """The mesh of a frame that was packed as a polygon."""

    def region(self) -> Region:
        """Where it lies in its image."""
        box, place, size = self.frame, self.place, self.full_size or self.frame
        # Aseprite's "inner padding" makes the box larger than its place, by the same amount all round.
        pad_x, pad_y = ((box.w - place.w) // 2, (box.h - place.h) // 2) if place else (0, 0)
        pad = pad_x if pad_x == pad_y > 0 else 0
        width, height = (box.h, box.w) if self.rotated else (box.w, box.h)
        inner = (box.x + pad, box.y + pad, width - 2 * pad, height - 2 * pad)
        return Region(inner, self.rotated, (place.x, place.y) if place else (0, 0), (size.w, size.h))


Entries = Annotated[list[Entry], Meta(min_length=1, max_length=MAX_FRAMES)]


class Page(Struct, kw_only=True):
    """One image, and the frames in it."""

    image: str | None = None
    size: Size | None = None
    frames: Entries


class About(Struct, kw_only=True):
    """What a file says of the sheet as a whole."""

    app: str | None = None
    image: str | None = None
    size: Size | None = None
    tags: list[Tag] = field(default_factory=list, name="frameTags")


class Layout(Struct, kw_only=True):
    """The whole file, as Phaser lists an atlas of several images."""

    pages: Annotated[list[Page], Meta(min_length=1, max_length=MAX_PAGES)] = field(name="textures")
    meta: About = field(default_factory=About)
    animations: Any = None
    """Pixi's lists of frame names, by animation. Other programs keep other things under this key."""


class _OnePage(Struct, kw_only=True):
    """The whole file, for one image."""

    frames: Entries
    meta: About = field(default_factory=About)
    animations: Any = None


def read_layout(path: Path) -> tuple[Layout, bool]:
    """A file's content, and whether a formatter has sorted the names of its frames."""
    fields = parse_json(path, KIND, read_text(path))
    if isinstance(fields, dict) and "frames" not in fields and isinstance(pages := fields.get("textures"), list):
        for page in pages:
            _list_frames(page)
        return validated(path, KIND, fields, Layout), False
    is_sorted = _list_frames(fields)
    file = validated(path, KIND, fields, _OnePage)
    page = Page(image=file.meta.image, size=file.meta.size, frames=file.frames)
    return Layout(pages=[page], meta=file.meta, animations=file.animations), is_sorted


def _list_frames(fields: object) -> bool:
    """Turns a hash of frames into an array, in place, and says whether a formatter had sorted it."""
    if not (isinstance(fields, dict) and isinstance(frames := fields.get("frames"), dict)):
        return False
    # A formatter may have sorted the keys as text. Neighbors that differ in one number alone still tell their order.
    series = (sorted(run, key=number_in) for _, run in groupby(frames, lambda name: LAST_NUMBER.sub("#", name)))
    named = ((name, frames[name]) for run in series for name in run)
    fields["frames"] = [{**it, "filename": name} if isinstance(it, dict) else it for name, it in named]
    # Names may be in order by chance, but Aseprite writes each frame's box first, and a formatter moves that too.
    is_moved = any(next(iter(it), "") != "frame" for it in frames.values() if isinstance(it, dict))
    return is_moved and list(frames) == sorted(frames)
