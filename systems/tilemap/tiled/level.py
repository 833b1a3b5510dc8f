"""What a Tiled map is read into: a `TileMap` that also holds its objects and properties."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from rampfire.components import ImageLayer, Position, RampfireError, Sprite, TileLayer, TileMap, unknown_name
from rampfire.components.color import Rgba

Properties = dict[str, Any]
"""Custom properties by name. A color is four bytes, a file an absolute `Path`, an object its id and a class a dict."""
Shape = Literal["tile", "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"]


@dataclass(frozen=True, kw_only=True)
class MapObject:
    """One object of a map, as data. Places and lengths are in tiles, as a `Position` counts them."""

    id: int
    """Its id in Tiled."""
    name: str
    """Its name in Tiled."""
    class_: str
    """Its own class, or else its template's or its tile's."""
    layer: str
    """The name of its object layer."""
    shape: Shape
    """"tile", "rectangle", "ellipse", "capsule", "point", "polygon", "polyline" or "text"."""
    position: Position
    """The middle of its box, or the origin of a point or a polygon. A tile that is taller than a cell has it half a
    cell above its lower edge, where it stands."""
    size: tuple[float, float]
    """The width and height of its box, before it is rotated."""
    points: tuple[tuple[float, float], ...]
    """A polygon's or a polyline's points, or else its box's corners, where they lie after its rotation."""
    rotation: float
    """Degrees clockwise."""
    visible: bool
    """Whether it is shown in Tiled. It is false in a hidden layer too."""
    properties: Properties
    """Its custom properties, which win over its template's, which win over its tile's."""
    text: str = ""
    """The words of a text object."""
    sprite: Sprite | None = None
    """For a tile object, a sprite that draws on `position` just as Tiled draws it."""

    @property
    def cell(self) -> tuple[int, int]:
        """The cell (x, y) that its position lies in. It may be off the map."""
        return math.floor(self.position.x + 0.5), math.floor(self.position.y + 0.5)


class TiledMap(TileMap):
    """A map that `load_map` has read. All its tile layers share `palette`, in which 0 is no tile."""

    tile_size: int | tuple[int, int]
    """A cell's width and height in pixels, or one number if it is square."""
    objects: tuple[MapObject, ...]
    """Every object, in the file's order, from the lowest layer up."""
    properties: Properties
    """The map's own custom properties."""
    background: Rgba | None
    """The color that Tiled shows behind it. The stage does not draw this."""
    origin: tuple[int, int]
    """The cell (x, y) of the arrays that Tiled calls 0, 0."""
    tile_properties: tuple[Properties, ...]
    """The custom properties of each tile number, in the order of `palette`."""
    layer_properties: dict[str, Properties]
    """The custom properties of each layer and group, by the names that `layer` takes."""
    named_layers: dict[str, TileLayer | ImageLayer]
    _object_layers: frozenset[str] = frozenset()

    def layer(self, name: str) -> TileLayer | ImageLayer:
        """The lowest tile or image layer of this name, or of a path through its groups such as "house/roof".

        For the layer that became the map's own `tiles`, it is one that shares that array, and is not itself drawn.
        """
        if name in self.named_layers:
            return self.named_layers[name]
        if name in self._object_layers:
            raise RampfireError(
                f"{name!r} is an object layer, which has no tiles; "
                "its objects are in the map's .objects, each with the name of its .layer"
            )
        raise unknown_name("tile or image layer", name, self.named_layers)
