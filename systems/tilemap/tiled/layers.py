"""Flattens a map's tree of layers, so that each has what its groups hand down."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from pytiled_parser.parsers.tmx import layer as tmx

from rampfire.components import RampfireError, checks
from rampfire.components.color import Color, to_unit
from rampfire.systems.tilemap.tiled.level import Properties
from rampfire.systems.tilemap.tiled.properties import is_on, properties_of

MAX_DEPTH = 32
MAX_NAME = 1024
"""In characters. A group's name is copied into the path of every layer in it."""
TAGS = ("layer", "imagelayer", "objectgroup", "group")
_SHARED = ("name", "opacity", "visible", "offsetx", "offsety", "tintcolor")


class Style(NamedTuple):
    """How a layer is drawn, with all its groups taken into account."""

    tint: tuple[float, ...] = (1, 1, 1, 1)
    """From 0 to 1, with the opacity in its alpha."""
    offset: tuple[float, float] = (0, 0)
    """In pixels right and down, as in Tiled."""
    visible: bool = True
    above: bool = False

    def color(self, opacity: float = 1) -> Color:
        """Its tint as a component takes it."""
        color = tuple(round(255 * it) for it in (*self.tint[:3], self.tint[3] * opacity))
        return "white" if min(color) == 255 else color


class Layer(NamedTuple):
    """One layer or group of a map."""

    element: Element
    names: tuple[str, ...]
    """Those of its groups, and then its own."""
    style: Style
    properties: Properties

    @property
    def name(self) -> str:
        """Its own name."""
        return self.names[-1]

    @property
    def path(self) -> str:
        """Its name after those of its groups, as in "house/roof"."""
        return "/".join(self.names)

    def options(self, right_px: float = 0, down_px: float = 0) -> dict[str, Any]:
        """The keywords of its component, which is moved by this much more."""
        _, (right, down), visible, above = self.style
        offset = right + right_px, 0 - down - down_px
        return {"name": self.name, "above": above, "visible": visible, "color": self.style.color(), "offset": offset}


def layers_of(root: Element, folder: Path) -> Iterator[Layer]:
    """Every layer and group of a map, from the bottom up."""
    return _inside(Layer(root, (), Style(), {}), folder)


def _inside(group: Layer, folder: Path) -> Iterator[Layer]:
    for element in group.element:
        if element.tag not in TAGS:
            continue
        if element.tag == "group" and len(group.names) == MAX_DEPTH:
            raise RampfireError(f"its groups may be {MAX_DEPTH} deep")
        if len(element.get("name", "")) > MAX_NAME:
            raise RampfireError(f"a layer's name may have {MAX_NAME} characters")
        yield (layer := _layer(element, group, folder))
        if element.tag == "group":
            yield from _inside(layer, folder)


def _layer(element: Element, group: Layer, folder: Path) -> Layer:
    # The parser is shown only what all layers have, and wants both offsets or neither.
    stated = {"offsetx": "0", "offsety": "0"} | {key: value for key in _SHARED if (value := element.get(key))}
    own, properties, outer = tmx.parse(Element("group", stated), "utf-8"), properties_of(element, folder), group.style
    *tint, alpha = to_unit(own.tint_color or "white")
    tint.append(alpha * checks.fraction(f"the opacity of the layer {own.name!r}", own.opacity))
    style = Style(
        tuple(one * other for one, other in zip(outer.tint, tint, strict=True)),
        (outer.offset[0] + own.offset.x, outer.offset[1] + own.offset.y),
        outer.visible and own.visible,
        is_on(properties.get("above", outer.above)),
    )
    return Layer(element, (*group.names, own.name), style, properties)
