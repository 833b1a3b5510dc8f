"""Loads what looks name, ahead of their first use."""

from collections.abc import Callable
from typing import Any, cast

from rampfire.components import Effect
from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.effect import looks_of
from rampfire.components.looks.builder import Builder, Image
from rampfire.components.ramp import RampSource
from rampfire.systems.assets import Images, Picture
from rampfire.systems.figures.figure import BLANK
from rampfire.systems.ramps import Ramps
from rampfire.systems.shaders.library import Shaders
from rampfire.systems.shaders.source import ShaderSource


class ShaderLoader:
    """A `Builder` that adds no rows, and only reads the shaders that looks name."""

    figure = BLANK
    lift = 0.0

    def __init__(self, shaders: Shaders) -> None:
        self._shaders = shaders
        self.sources: list[ShaderSource] = []

    def load(self, effect: Effect) -> None:
        """Load what an effect's looks name, and raise for whatever could not be drawn."""
        for look in (*looks_of(effect), *(looks_of(effect, is_quiet=True) if effect.clutter else ())):
            look.build(cast(Builder, self))

    def shade(self, *recipe: Any) -> None:
        """Read a shader."""
        self.sources.append(self._shaders.recipe(*recipe).source)

    def body_of(self, _entity: int) -> int:
        """Any row will do."""
        return 0

    def __getattr__(self, _name: str) -> Callable[..., Image]:
        """Whatever else a look builds comes to nothing."""
        return lambda *_args, **_kwargs: Image(-1)


class Preloader(ShaderLoader):
    """A `ShaderLoader` that loads the images and the ramps of looks too."""

    def __init__(self, shaders: Shaders, images: Images, ramps: Ramps) -> None:
        super().__init__(shaders)
        self._images, self._ramps = images, ramps
        self.pictures: set[Picture] = set()

    def image(self, source: ImageSource, frame: FrameChoice, ramp: RampSource | None, *_: Any, **__: Any) -> Image:
        """Load an image and its ramp."""
        self.pictures.add(self._images.get(source, frame))
        self._ramps.first_of(ramp, self._images.own_ramp(source))
        return Image(-1)

    def shape(self, _frames: int = 1, ramp: RampSource | None = None) -> Image:
        """Load an edge's ramp."""
        self._ramps.first_of(ramp)
        return Image(-1)

    def recolor(self, ramp: RampSource, _amount: float) -> None:
        """Load a ramp."""
        self._ramps.resolve(ramp)

    def add_light(self, _color: Any, ramp: RampSource | None, *_: Any) -> None:
        """Load a light's ramp."""
        self._ramps.first_of(ramp)
