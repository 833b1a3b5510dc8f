"""Reads Tiled's `.tsx` tilesets, which are one image or a collection of them."""

from pathlib import Path
from xml.etree import ElementTree

from pytiled_parser import Tileset
from pytiled_parser.parsers.tmx import tileset as tsx
from pytiled_parser.util import parse_color

from rampfire.components import Color, RampfireError, Sheet
from rampfire.systems.assets.files import read_text
from rampfire.systems.assets.image_files import locate_image, read_picture
from rampfire.systems.assets.picture import MAX_PIXELS, Pixels, Timing
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.sheets.grid import read_grid, without_color

_Tiles = tuple[dict[int, Pixels], list[Path]]
"""Each tile's pixels by its id, and the image files that they came from."""


def read_tileset(path: Path) -> Frames:
    """Reads a tileset's tiles, numbered by id. An animated tile plays, and a tile's class serves as its name."""
    tileset, keys = _parse(path)
    pixels, images = _from_grid(path, tileset) if tileset.image else _from_collection(path, tileset, keys)
    clips: dict[int | str, int | Timing] = {}
    for number, tile in (tileset.tiles or {}).items():
        # Tiled keeps the entries of tiles that were cropped away.
        if number not in pixels:
            continue
        steps = tile.animation or []
        if missing := {step.tile_id for step in steps} - pixels.keys():
            raise RampfireError(f"{path}: it speaks of the tile {min(missing)}, which its images do not hold")
        if any(not 0 <= step.duration <= 86_400_000 for step in steps):
            raise RampfireError(f"{path}: tile {number} has a frame that lasts less than 0 ms, or more than a day")
        if steps:
            clips[number] = Timing(tuple(step.tile_id for step in steps), tuple(step.duration / 1000 for step in steps))
        if tile.class_:
            clips.setdefault(tile.class_, clips.get(number, number))
    return Frames(str(path), pixels, clips, files=(path, *images))


def _parse(path: Path) -> tuple[Tileset, dict[int, Color]]:
    """The tileset, and the color key of each tile's own image, which the parser drops."""
    text = read_text(path).lstrip()
    try:
        root = _art_alone(ElementTree.fromstring(text))
        keys: dict[int, Color] = {
            int(tile.attrib["id"]): parse_color("#" + key.lstrip("#"))[:3]
            for tile in root.iterfind("tile")
            for image in tile.iterfind("image")
            if (key := image.get("trans"))
        }
        return tsx.parse(root, firstgid=1, encoding="utf-8"), keys
    except KeyError as error:
        raise RampfireError(f"{path}: not a Tiled tileset: it lacks the attribute {error}") from None
    except Exception as error:  # the parser lets through whatever a bad value raises
        raise RampfireError(f"{path}: not a Tiled tileset: {error}") from None


def _art_alone(root: ElementTree.Element) -> ElementTree.Element:
    """Cut the XML down to its art, as the parser refuses valid files over properties, Wang sets and optional sizes."""
    for element in (root, *root.iterfind("tile")):
        element[:] = [child for child in element if child.tag in ("image", "tile", "animation")]
    root.attrib = {"name": "", "tilecount": "0", "columns": "0", **root.attrib}
    for image in root.iter("image"):
        image.attrib = {"width": "0", "height": "0", **image.attrib}
    # A tile with no rectangle is its whole image, but the parser would crop it to the size that the image once had.
    for image in root.iterfind("tile/image"):
        image.attrib |= {"width": "0", "height": "0"}
    return root


def _from_grid(path: Path, tileset: Tileset) -> _Tiles:
    image, size = locate_image(path, str(tileset.image)), (tileset.tile_width, tileset.tile_height)
    key = tileset.transparent_color and tileset.transparent_color[:3]
    try:
        sheet = Sheet(image, size, margin=tileset.margin, spacing=tileset.spacing, color_key=key)
    except RampfireError as error:
        raise RampfireError(f"{path}: {error}") from None
    # Ids were given under the columns that the image had when the tileset was saved, and Tiled's editor keeps each on
    # its picture when the width changes. If the file states two different counts, only the image can tell.
    width = tileset.image_width and tileset.image_width - tileset.margin + tileset.spacing
    stated = {it for it in (tileset.columns, (width or 0) // (tileset.tile_width + tileset.spacing)) if it > 0}
    return dict(read_grid(sheet, stated.pop() if len(stated) == 1 else 0).pixels), [image]


def _from_collection(path: Path, tileset: Tileset, keys: dict[int, Color]) -> _Tiles:
    pixels, images = {}, {}
    for number, tile in sorted((tileset.tiles or {}).items()):
        if tile.image:
            image, key = locate_image(path, str(tile.image)), keys.get(number)
            if (image, key) not in images:
                images[image, key] = without_color(read_picture(image).frames[0], key)
                if sum(it.size for it in images.values()) > 4 * MAX_PIXELS:
                    raise RampfireError(f"{path}: its images may hold {MAX_PIXELS:,} pixels in all")
            pixels[number] = images[image, key][tile.y :, tile.x :][: tile.height or None, : tile.width or None]
            if pixels[number].size == 0:
                raise RampfireError(f"{path}: tile {number} lies outside its image")
    if not pixels:
        raise RampfireError(f"{path}: the tileset has no image")
    return pixels, list({image: None for image, _ in images})
