"""Finds the shaders of looks by name, path or text."""

import os
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rampfire.components import RampfireError, unknown_name
from rampfire.systems.assets.files import built_in_texts, read_text
from rampfire.systems.shaders.options import checked_options
from rampfire.systems.shaders.source import ShaderSource, parse_shader

MAX_VALUES = 16
KEPT_RECIPES = 1024


class Recipe(NamedTuple):
    """A shader look, ready for the renderer: its source, its margin round the sprite in pixels, and its values."""

    source: ShaderSource
    margin: int
    values: tuple[float, ...]
    """Its uniforms, end to end in the order of the file."""


class Shaders:
    """Finds the shaders of looks. A file is read once."""

    def __init__(self) -> None:
        self.sources: dict[str | os.PathLike[str], ShaderSource] = dict(built_in_shaders().items())
        self.recipe = lru_cache(KEPT_RECIPES)(self._recipe)

    def _recipe(self, name: str | os.PathLike[str], margin: int, values: tuple[tuple[str, Any], ...]) -> Recipe:
        source = self.sources.get(name) or self.sources.setdefault(name, _read(name))
        options = checked_options(source.name, source.options, dict(values)).values()
        return Recipe(source, margin, tuple(float(part) for value in options for part in np.ravel(value)))


@cache
def built_in_shaders() -> Mapping[str, ShaderSource]:
    """The built-in looks' shaders, by name."""
    return {name: _parse(name, text) for name, text in built_in_texts("looks", ".glsl").items()}


def _read(source: str | os.PathLike[str]) -> ShaderSource:
    if isinstance(source, str) and "{" in source:
        return _parse("the look's shader", source)
    if isinstance(source, str) and not Path(source).suffix:
        raise unknown_name("shader", source, built_in_shaders())
    return _parse(str(source), read_text(Path(source)))


def _parse(name: str, text: str) -> ShaderSource:
    source = parse_shader(name, text, "look")
    defaults = [option.default for option in source.options.values()]
    if None in defaults or sum(map(np.size, defaults)) > MAX_VALUES:
        raise RampfireError(f"{name}: a look's uniforms may hold {MAX_VALUES} numbers in all, and no sampler2D")
    return source
