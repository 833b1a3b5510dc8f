"""Reads the objects of a map, with what their templates and their tiles give them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pytiled_parser.parsers.tmx import tiled_object as tmx

from rampfire.components import Position, RampfireError, checks
from rampfire.systems.assets.sheets.tiled import blaming
from rampfire.systems.tilemap.tiled.cells import MAX_GID
from rampfire.systems.tilemap.tiled.layers import Layer
from rampfire.systems.tilemap.tiled.level import MapObject, Properties, Shape
from rampfire.systems.tilemap.tiled.placing import Grid, Pose, corner_of, sprite_of
from rampfire.systems.tilemap.tiled.properties import properties_of
from rampfire.systems.tilemap.tiled.sources import Sources
from rampfire.systems.tilemap.tiled.tilesets import NUMBER, Tilesets

MAX_OBJECTS = 65536
MAX_DETAILS = 1 << 20
"""Polygons' points and properties, over all objects. A few lines can use a large template any number of times."""
MAX_PLACE_PX = 1e9
_SHAPES: tuple[Shape, ...] = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
_DEFAULTS = dict.fromkeys(("id", "x", "y", "width", "height", "gid"), "0")


class _Draft(NamedTuple):
    """What one file says of an object."""

    stated: dict[str, str]
    shape: Element | None
    properties: Properties
    tilesets: Tilesets
    """Those that its gid counts in."""

    def weight(self) -> int:
        """How many points it has. Any freak length of text counts too, as that is parsed anew for each use."""
        points = "" if self.shape is None else self.shape.attrib["points"]
        return points.count(" ") + sum(map(len, (points, *self.stated, *self.stated.values()))) // 512

    def over(self, template: "_Draft") -> "_Draft":
        """This draft, with whatever it leaves out taken from its template."""
        return _Draft(
            template.stated | self.stated, template.shape if self.shape is None else self.shape,
            template.properties | self.properties, self.tilesets if "gid" in self.stated else template.tilesets,
        )  # fmt: skip


class Objects:
    """Reads object layers. It applies templates itself, as pytiled-parser takes only those in the map's own format."""

    def __init__(self, path: Path, sources: Sources, tilesets: Tilesets, grid: Grid) -> None:
        self._path, self._sources, self._tilesets, self._grid = path, sources, tilesets, grid
        self._templates: dict[Path, _Draft] = {}
        self._details = 0

    def read(self, layers: Sequence[Layer]) -> Iterator[MapObject]:
        """The objects of these layers. The sprites of each layer draw over those of the one before."""
        if sum(len(it.element.findall("object")) for it in layers) > MAX_OBJECTS:
            raise RampfireError(f"it may have {MAX_OBJECTS:,} objects")
        depth = 0
        for layer in layers:
            objects = [self._named(it, layer) for it in layer.element.findall("object")]
            sprites, is_by_index = [it.sprite for it in objects if it.sprite], layer.element.get("draworder") == "index"
            for place, sprite in enumerate(sprites):
                sprite.layer = depth + place / len(sprites) if is_by_index else depth
            depth += bool(sprites)
            yield from objects

    def _named(self, element: Element, layer: Layer) -> MapObject:
        try:
            draft = _draft(element, self._path, self._tilesets)
            if template := element.get("template"):
                draft = draft.over(self._template(template))
            return self._object(draft, layer)
        except ValueError as error:
            raise RampfireError(f"object {element.get('id', '?')} of the layer {layer.path!r}: {error}") from None

    def _template(self, written: str) -> _Draft:
        path, root = self._sources.document(self._path, written, "template")
        if path not in self._templates:
            with blaming(path, "template"):
                if (element := root.find("object")) is None:
                    raise ValueError("it has no object")
                self._templates[path] = _draft(element, path, self._tilesets.of_template(path, root))
        return self._templates[path]

    def _object(self, draft: _Draft, layer: Layer) -> MapObject:
        shown = Element("object", _DEFAULTS | draft.stated)
        gid = checks.whole("its gid", int(shown.attrib.pop("gid")), 0, MAX_GID)
        art = draft.tilesets.art(gid) if gid & NUMBER else None
        properties = (art.properties if art else {}) | draft.properties
        self._details += len(properties) + draft.weight()
        if self._details > MAX_DETAILS:
            raise RampfireError(f"a map's objects may have {MAX_DETAILS:,} points and properties in all")
        shown.extend([] if draft.shape is None else [draft.shape])
        parsed, style, grid = tmx.parse(shown, "utf-8"), layer.style, self._grid
        points = getattr(parsed, "points", [])

        x, y = checks.pair("its place", parsed.coordinates, -MAX_PLACE_PX, MAX_PLACE_PX)
        width, height = checks.pair("its size", parsed.size, -MAX_PLACE_PX, MAX_PLACE_PX)
        pose = Pose(x + style.offset[0], y + style.offset[1], checks.number("its rotation", parsed.rotation))
        shape: Shape = next((it for it in _SHAPES if draft.shape is not None and it == draft.shape.tag), "rectangle")
        left, top, sprite, is_visible = 0.0, 0.0, None, parsed.visible and style.visible
        right, down = (0.0, 0.0) if points else (width / 2, height / 2)
        if art:
            shape, width, height = "tile", width or art.size[0], height or art.size[1]
            color = style.color(checks.fraction("its opacity", float(draft.stated.get("opacity", 1))))
            left, top = corner_of(art, checks.pair("its size", (width, height), 0.001))
            sprite, (right, down) = sprite_of(art, gid, (width, height), grid.cell_px, color)
        place = grid.to_tiles(*pose.place(left + right, top + down))
        if sprite:
            sprite.angle, sprite.visible, sprite.span = pose.degrees, is_visible, grid.span_of(*place, width)
        if shape != "point" and not points:
            points = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
        return MapObject(
            id=parsed.id, name=parsed.name, class_=parsed.class_ or (art.class_ if art else ""), layer=layer.name,
            shape=shape, position=Position(*place), size=(width / grid.cell_px[0], height / grid.cell_px[1]),
            points=tuple(grid.to_tiles(*pose.place(*checks.pair("each point", it))) for it in points),
            rotation=pose.degrees, visible=is_visible, properties=properties, text=getattr(parsed, "text", ""),
            sprite=sprite,
        )  # fmt: skip


def _draft(element: Element, path: Path, tilesets: Tilesets) -> _Draft:
    stated = {key: value for key, value in element.items() if key not in ("template", "class", "type")}
    # Tiled 1.9 alone calls the type a class. An empty one leaves the template's.
    if class_ := element.get("class") or element.get("type"):
        stated["type"] = class_
    shape = next((it for it in element if it.tag in _SHAPES), None)
    if shape is not None:
        # The parser takes only single spaces between points, and refuses some styles of text, which go unused.
        points, text = " ".join(shape.get("points", "").split()) or "0,0", shape.text
        (shape := Element(shape.tag, points=points)).text = text
    return _Draft(stated, shape, properties_of(element, path.parent), tilesets)
