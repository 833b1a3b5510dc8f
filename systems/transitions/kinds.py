"""Finds a kind of transition by name or file. The built-in ones are found by scanning, so one new file adds one."""

import importlib
import os
import pkgutil
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image

from rampfire.components import RampfireError, unknown_name
from rampfire.systems.assets.files import built_in_texts, read_text
from rampfire.systems.assets.image_files import SUFFIXES
from rampfire.systems.shaders.source import DIRECTIONS, ShaderSource, parse_shader
from rampfire.systems.shaders.stills import still_pixels
from rampfire.systems.transitions import wipes
from rampfire.systems.transitions.hexes import HexFlip
from rampfire.systems.transitions.tile_wipe import Shape, TileWipe, image_shape

Kind = ShaderSource | TileWipe | HexFlip
KindSource = str | os.PathLike[str] | Shape | Image.Image
"""A name; a shader's file; or a tile wipe's shape, as a function or a gray image."""


def kind_names() -> list[str]:
    """The names of the built-in kinds of transition, sorted."""
    return sorted(built_in_kinds())


def kind_of(source: KindSource | Kind) -> Kind:
    """The kind of transition that a name, a shader's file, a shape function or a gray image stands for."""
    if isinstance(source, Kind):
        return source
    if isinstance(source, Image.Image):
        return TileWipe("an image", image_shape(still_pixels(source)))
    if callable(source):
        return TileWipe(getattr(source, "__name__", repr(source)), source)
    if not isinstance(source, str | os.PathLike):
        raise RampfireError(f"a transition is a name, a .glsl file, a shape function or a gray image, not {source!r}")
    path = Path(source)
    if isinstance(source, str) and not path.suffix:
        if source.lower() not in built_in_kinds():
            raise unknown_name("transition", source, built_in_kinds())
        return built_in_kinds()[source.lower()]
    if path.suffix.lower() in SUFFIXES:
        return TileWipe(str(path), image_shape(still_pixels(path)))
    return parse_shader(str(path), read_text(path), "transition")


@cache
def built_in_kinds() -> Mapping[str, Kind]:
    """The built-in kinds by name. One that has a `direction` is also there for each, as in "push_left"."""
    kinds: dict[str, Kind] = {HexFlip.name: HexFlip()}
    for _, name, _ in pkgutil.iter_modules(wipes.__path__):
        kinds[name] = TileWipe(name, importlib.import_module(f"{wipes.__name__}.{name}").distance)
    for name, text in built_in_texts("transitions", ".glsl").items():
        kinds[name] = kind = parse_shader(name, text, "transition")
        if direction := kind.options.get("direction"):
            for way in DIRECTIONS:
                options = {**kind.options, "direction": direction._replace(default=way)}
                kinds[f"{name}_{way}"] = replace(kind, options=options)
    return kinds
