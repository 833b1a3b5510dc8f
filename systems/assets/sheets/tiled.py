"""Reads Tiled's files, in XML or JSON, and the art of its tilesets, which are one image or a collection of them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring

from rampfire.components import Color, RampfireError, Sheet
from rampfire.systems.assets.files import read_text
from rampfire.systems.assets.image_files import MAX_FRAMES, locate_image, read_picture
from rampfire.systems.assets.picture import MAX_PIXELS, Pixels, Timing
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.sheets.grid import read_grid, without_color

if TYPE_CHECKING:
    from pytiled_parser import Tileset

_Tiles = tuple[dict[int, Pixels], list[Path]]
"""Each tile's pixels by its id, and the image files that they came from."""
_ITEM_TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk"}
_IMAGE_KEYS = {"image": "source", "imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
_TYPE_NAMES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


@contextmanager
def blaming(path: Path, kind: str) -> Iterator[None]:
    """Inside, whatever a bad value raises becomes an error that names the file. pytiled-parser checks nothing."""
    try:
        yield
    except RampfireError as error:
        raise error if str(error).startswith(str(path)) else RampfireError(f"{path}: {error}") from None
    except KeyError as error:
        raise RampfireError(f"{path}: not a Tiled {kind}: it lacks the attribute {error}") from None
    except (ParseError, ValueError, TypeError, AttributeError, IndexError, OverflowError, RecursionError) as error:
        raise RampfireError(f"{path}: not a Tiled {kind}: {error}") from None


def read_document(path: Path, kind: str, errors: Literal["replace", "strict"] = "strict") -> Element:
    """A "map", a "tileset" or a "template" as XML, whichever format its file has, so that one reader serves both."""
    with blaming(path, kind):
        if (text := read_text(path, errors).lstrip()).startswith("{"):
            # Some scripts write 16 as 16.0.
            fields = json.loads(text, parse_float=lambda it: int(number) if (number := float(it)) % 1 == 0 else number)
            root = _as_xml(fields.get("type") or ("map" if "layers" in fields else kind), fields)
        elif "<!ENTITY" in text or "<!ATTLIST" in text:
            # Entities can make gigabytes out of a few lines, and Tiled writes none.
            raise RampfireError("its DOCTYPE declares entities or defaults, which are not read; remove it")
        else:
            root = fromstring(text)
        if root.tag != kind:
            raise ValueError(f"it holds a {root.tag!r}" + ", which load_map reads" * (root.tag == "map"))
        return root


def kind_of_json(path: Path) -> Literal["map", "tileset"] | None:
    """Which of Tiled's files a `.json` file is, if any."""
    try:
        fields = json.loads(text) if '"tilewidth"' in (text := read_text(path)) else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(fields, dict) or "tilewidth" not in fields or "frames" in fields:
        return None
    return "map" if "layers" in fields else "tileset"


def _as_xml(tag: str, fields: dict[str, Any]) -> Element:
    element = Element("layer" if tag == "tilelayer" else tag)
    if fields.get("image"):
        SubElement(element, "image", {to: str(fields[key]) for key, to in _IMAGE_KEYS.items() if fields.get(key)})
    # Before Tiled 1.2, tiles and their properties were two tables by id.
    tiles, owned = fields.get("tiles", {}), fields.get("tileproperties", {})
    if isinstance(tiles, dict) and (ids := tiles | owned):
        fields = fields | {"tiles": [{**tiles.get(it, {}), "id": it, "properties": owned.get(it)} for it in ids]}
    for key, value in fields.items():
        if key == "properties":
            _add_properties(element, value)
        elif key in _ITEM_TAGS or key == "layers":
            element.extend([_as_xml(_ITEM_TAGS.get(key) or it["type"], it) for it in value or ()])
        elif key == "animation":
            SubElement(element, key).extend([_as_xml("frame", it) for it in value or ()])
        elif key in ("polygon", "polyline"):
            SubElement(element, key, points=" ".join(f"{it['x']},{it['y']}" for it in value))
        elif key == "data":
            SubElement(element, key).text = value if isinstance(value, str) else json.dumps(value)[1:-1]
        elif key == "text" and isinstance(value, dict):
            SubElement(element, key).text = str(value.get("text") or "")
        elif key in ("tileoffset", "tileset", "object") and isinstance(value, dict):
            element.append(_as_xml(key, value))
        elif key in ("ellipse", "point", "capsule") and value:
            SubElement(element, key)
        elif isinstance(value, str | int | float):
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element


def _add_properties(parent: Element, entries: Any, tag: str = "property") -> None:
    """The members of a class, and all properties before Tiled 1.2, are plain values by name."""
    holder = SubElement(parent, "properties") if tag == "property" else parent
    for entry in [{"name": k, "value": v} for k, v in entries.items()] if isinstance(entries, dict) else entries or ():
        value = entry.get("value", "")
        kind = entry.get("type") or _TYPE_NAMES.get(type(value), "string")
        element = SubElement(holder, tag, name=str(entry.get("name", "")), type=str(kind))
        if isinstance(value, dict | list):
            _add_properties(element, value, "item" if isinstance(value, list) else "property")
        else:
            element.set("value", value if isinstance(value, str) else json.dumps(value))


def read_tileset(path: Path) -> Frames:
    """Reads a tileset's tiles, numbered by id. An animated tile plays, and a tile's class serves as its name."""
    tileset, keys = parse_tileset(path, read_document(path, "tileset", "replace"))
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


def parse_tileset(path: Path, root: Element) -> tuple["Tileset", dict[int, Color]]:
    """A tileset's art, and the color key of each tile's own image, which the parser drops."""
    from pytiled_parser.parsers.tmx import tileset as tsx
    from pytiled_parser.util import parse_color

    # The parser refuses valid files over properties, Wang sets and optional sizes, so it is shown the art alone.
    art, keys = Element("tileset", {"name": "", "tilecount": "0", "columns": "0"} | root.attrib), dict[int, Color]()
    with blaming(path, "tileset"):
        if len(root.findall("tile")) > MAX_FRAMES:
            raise RampfireError(f"a tileset may have {MAX_FRAMES:,} tiles")
        for child in root:
            if child.tag in ("image", "tileoffset"):
                SubElement(art, child.tag, dict.fromkeys(("x", "y", "width", "height"), "0") | child.attrib)
            elif child.tag == "tile":
                (tile := SubElement(art, "tile", child.attrib)).extend(child.findall("animation"))
                if (image := child.find("image")) is not None:
                    # A tile with no rectangle is its whole image, but would be cropped to the size that this once had.
                    SubElement(tile, "image", image.attrib, width="0", height="0")
                    if key := image.get("trans"):
                        keys[int(child.attrib["id"])] = parse_color(key.lstrip("#"))[:3]
        return tsx.parse(art, firstgid=1, encoding="utf-8"), keys


def grid_of(path: Path, tileset: "Tileset") -> tuple[Sheet, int]:
    """The sheet of a tileset that is one image, and how many ids a row has, or 0 if only the image can tell."""
    image, size = locate_image(path, str(tileset.image)), (tileset.tile_width, tileset.tile_height)
    key = tileset.transparent_color and tileset.transparent_color[:3]
    with blaming(path, "tileset"):
        sheet = Sheet(image, size, margin=tileset.margin, spacing=tileset.spacing, color_key=key, ignore_leftovers=True)
    # Ids were given under the columns that the image had when the tileset was saved, and Tiled's editor keeps each on
    # its picture when the width changes. If the file states two different counts, only the image can tell.
    width = tileset.image_width and tileset.image_width - tileset.margin + tileset.spacing
    stated = {it for it in (tileset.columns, (width or 0) // (tileset.tile_width + tileset.spacing)) if it > 0}
    return sheet, stated.pop() if len(stated) == 1 else 0


def _from_grid(path: Path, tileset: "Tileset") -> _Tiles:
    frames = read_grid(*grid_of(path, tileset))
    return dict(frames.pixels), list(frames.files)


def _from_collection(path: Path, tileset: "Tileset", keys: dict[int, Color]) -> _Tiles:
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
