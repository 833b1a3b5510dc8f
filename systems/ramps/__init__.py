"""Color ramps by name."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from rampfire.components import Color, Ramp
from rampfire.components.errors import unknown_name
from rampfire.components.ramp import RampSource


class Ramps:
    """The built-in ramps and the user's own. A name costs nothing: a ramp takes a texture row only while in use."""

    def __init__(self) -> None:
        self._named = dict(_built_in())
        self.redefinitions = 0

    def names(self) -> list[str]:
        return sorted(self._named)

    def add(self, name: str, ramp: Ramp | Sequence[Color] | Mapping[float, Color]) -> None:
        """Name a ramp, or the stops of one. Whatever already uses that name changes at the next update."""
        self.redefinitions += name in self._named
        self._named[name] = ramp if isinstance(ramp, Ramp) else Ramp.from_stops(ramp)

    def get(self, source: RampSource) -> Ramp:
        if isinstance(source, Ramp):
            return source
        if source not in self._named:
            raise unknown_name("ramp", source, self._named)
        return self._named[source]

    def first_of(self, *sources: RampSource | None) -> Ramp | None:
        """The first that is given: a ramp that was asked for comes before an image's own."""
        return next((self.get(source) for source in sources if source is not None), None)


@cache
def _built_in() -> Mapping[str, Ramp]:
    stops = tomllib.loads((files("rampfire.data") / "ramps.toml").read_text("utf-8"))
    return {name: Ramp.from_stops(colors.split()) for name, colors in stops.items()}
