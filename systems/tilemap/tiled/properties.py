"""Reads custom properties. pytiled-parser drops classes and lists, and refuses a color that is not set."""

import os
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree.ElementTree import Element

from pytiled_parser.util import parse_color

from rampfire.components import RampfireError
from rampfire.components.color import Rgba, to_rgba
from rampfire.systems.tilemap.tiled.level import Properties


def properties_of(element: Element, folder: Path) -> Properties:
    """An element's properties. `folder` is that of its file, from which the paths among them count."""
    holder = element.find("properties")
    return {} if holder is None else {it.attrib["name"]: _value(it, folder) for it in holder.findall("property")}


def color_of(text: str | None) -> Rgba | None:
    """A color as Tiled writes it, with any alpha first, or `None` if it is not set."""
    return to_rgba(parse_color(text.lstrip("#"))) if text else None


def is_on(value: Any) -> bool:
    """Is a property true? Maps from before properties had types say so in text."""
    return value is True or (isinstance(value, str) and value.lower() == "true")


def _value(element: Element, folder: Path) -> Any:
    kind, text = element.get("type"), element.get("value", element.text or "")
    try:
        match kind:
            case "class":
                return properties_of(element, folder)
            case "list":
                return [_value(it, folder) for it in element.findall("item")]
            case "bool":
                return is_on(text) or text == "1"
            case "int" | "object":
                return int(text) if text.lstrip("-").isdecimal() else round(float(text or 0))
            case "float":
                return float(text or 0)
            case "color":
                return color_of(text)
            case "file":
                # The file need not exist, so the disk is not asked.
                return Path(os.path.normpath(folder / PureWindowsPath(text).as_posix())) if text else None
            case _:
                return text
    except RampfireError:
        raise
    except (ValueError, OverflowError):
        raise RampfireError(f"the {kind} property {element.get('name', '')!r} cannot be {text!r}") from None
