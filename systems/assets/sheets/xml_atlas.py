"""Reads the XML atlases of Kenney, Starling and Sparrow: a `TextureAtlas` of `SubTexture` elements."""

import re
from pathlib import Path
from xml.parsers import expat

from msgspec import Struct, field

from rampfire.components import RampfireError
from rampfire.systems.assets.files import MAX_TEXT_BYTES, NotNegative, read_bytes, validated
from rampfire.systems.assets.image_files import MAX_FRAMES, locate_image, read_picture
from rampfire.systems.assets.sheets.atlas import Region, check_regions
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.sheets.series import clips_by_name

KIND = "an XML atlas"
_PREAMBLE = re.compile(rb"\A(?:\xef\xbb\xbf)?(?>\s+|<!--.*?-->)*+", re.DOTALL)
"""Free Texture Packer puts a comment before the XML declaration, where the parser allows nothing."""


class _SubTexture(Struct, kw_only=True, rename="camel"):
    """A frame's box as it lies in the image, and the untrimmed frame's box from that box's corner, in pixels."""

    name: str = ""
    x: NotNegative
    y: NotNegative
    width: NotNegative
    height: NotNegative
    rotated: bool = False
    frame_x: int = 0
    frame_y: int = 0
    frame_width: NotNegative = 0
    frame_height: NotNegative = 0

    def region(self) -> Region:
        """Where it lies in the image."""
        box = (self.x, self.y, self.width, self.height)
        if self.frame_width and self.frame_height:
            return Region(box, self.rotated, (-self.frame_x, -self.frame_y), (self.frame_width, self.frame_height))
        # An empty frame may be trimmed to nothing.
        width, height = max(self.width, 1), max(self.height, 1)
        return Region(box, self.rotated, (0, 0), (height, width) if self.rotated else (width, height))


class _Atlas(Struct, kw_only=True):
    """The whole file."""

    image: str | None = field(default=None, name="imagePath")
    frames: list[_SubTexture] = field(name="SubTexture")


def read_xml_atlas(path: Path) -> Frames:
    """Reads an atlas's frames, numbered in the file's order, with their names and their series as clips."""
    atlas = _parse(path)
    check_regions(path, regions := [frame.region() for frame in atlas.frames])
    image = locate_image(path, atlas.image, f"{path.stem}.png")
    sheet = read_picture(image).frames[0]
    pixels = {number: region.cut(sheet, f"{path}: frame {number}") for number, region in enumerate(regions)}
    return Frames(str(path), pixels, clips_by_name([frame.name for frame in atlas.frames]), files=(path, image))


def _parse(path: Path) -> _Atlas:
    roots: list[dict[str, str]] = []
    frames: list[dict[str, str]] = []

    def on_element(tag: str, attributes: dict[str, str]) -> None:
        if tag == "TextureAtlas":
            roots.append(attributes)
        elif not roots:
            raise RampfireError(f"{path}: not {KIND}: it starts with <{tag}>, not <TextureAtlas>")
        elif tag == "SubTexture":
            frames.append(attributes)
        if len(frames) > MAX_FRAMES or len(roots) > 1:
            raise RampfireError(f"{path}: it may hold one atlas, of {MAX_FRAMES:,} frames")

    def on_doctype(name: str, system_id: str | None, public_id: str | None, has_declarations: bool) -> None:
        # Entities can make gigabytes out of a few lines, and no packer writes them.
        if has_declarations:
            raise RampfireError(f"{path}: its DOCTYPE declares entities or defaults, which are not read; remove it")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.StartDoctypeDeclHandler = on_element, on_doctype
    # As bytes, since XML names its own encoding.
    data = _PREAMBLE.sub(b"", read_bytes(path, MAX_TEXT_BYTES), count=1)
    try:
        parser.Parse(data, True)
    except RampfireError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two for an encoding that it lacks
        raise RampfireError(f"{path}: not {KIND}: {error}") from None
    if not frames:
        raise RampfireError(f"{path}: it has no <SubTexture>; export it in the Starling or Sparrow format")
    return validated(path, KIND, {**roots[0], "SubTexture": frames}, _Atlas)
