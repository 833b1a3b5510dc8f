"""A radial meter that lights an image's spokes."""

import math

from arcade.types import Rect

from rampfire.components import checks
from rampfire.systems.assets.sun import draw_sun
from rampfire.systems.comfort import Comfort
from rampfire.systems.easing import Easing, curve_of
from rampfire.systems.gl import RenderTarget
from rampfire.systems.shaders.stills import StillSource
from rampfire.systems.transitions import Playback
from rampfire.systems.widgets.widget import Still, Widget

MAX_DRAWN_SPOKES, SPOKES_FOR_A_FRACTION = 32, 12


class SunMeter(Widget):
    """A radial meter that lights more of an image as `value` runs from 0 to `total`.

    Args:
        image: Any image. By default a sun 48 pixels wide, with a spoke for each of `total` from 2 to 32, or else 12.
        inner_radius: The radius of the center, outside which the cone shines. 1 is half the box's shorter side.
        start_degrees: Where the cone starts, clockwise from twelve o'clock.
        clockwise: Whether the cone opens clockwise.
        center_light: The light on the center, from 0 to 1.
        unlit: The light where nothing shines, from 0 to 1.
        seconds: How long it takes to reach a new `value`.
        easing: The curve by which it gets there.
    """

    def __init__(
        self,
        rect: Rect,
        image: StillSource = None,
        *,
        total: float = 1,
        value: float = 0,
        inner_radius: float = 0.52,
        start_degrees: float = 0,
        clockwise: bool = True,
        center_light: float = 1,
        unlit: float = 0,
        seconds: float = 0.8,
        easing: Easing = "in_out_cubic",
        pixelated: bool | None = None,
        comfort: Comfort | None = None,
    ) -> None:
        super().__init__(rect, pixelated=image is None if pixelated is None else pixelated, comfort=comfort)
        self._total = checks.number("total", total, 1e-9)
        self._start_degrees, self._sense = checks.number("start_degrees", start_degrees), 1 if clockwise else -1
        self._uniforms = {
            "inner_radius": checks.fraction("inner_radius", inner_radius),
            "center_light": checks.fraction("center_light", center_light),
            "unlit": checks.fraction("unlit", unlit),
        }
        self._seconds, self._curve = checks.not_negative("seconds", seconds), curve_of(easing)
        self._value = checks.number("value", value, 0, total)
        self._changes: list[tuple[Playback, float]] = []
        """The changes of `value` under way. Each eases by itself, so that frequent ones never hold one another up."""
        if image is None:
            spokes = round(total) if 2 <= total <= MAX_DRAWN_SPOKES else SPOKES_FOR_A_FRACTION
            image = draw_sun(spokes, start_degrees)
        self._program = self._programs.meter
        self._still = Still(self._ctx, image, "contain", pixelated=self.pixelated)

    @property
    def total(self) -> float:
        """The value at which the whole image is lit."""
        return self._total

    @property
    def value(self) -> float:
        """The amount that it shows, from 0 to `total`. Write it, and the light eases there from where it is."""
        return self._value

    @value.setter
    def value(self, value: float) -> None:
        """Start the light toward a new value. It is rounded, so that twenty twentieths make one."""
        value = checks.number("value", round(checks.number("value", value), 12), 0, self._total)
        if value != self._value:
            self._changes.append((self._play(self._playback(self._seconds)), value - self._value))
            self._value = value

    @property
    def fraction(self) -> float:
        """The share that is lit right now, from 0 to 1."""
        to_come = sum(change * (1 - self._curve(playback.progress)) for playback, change in self._changes)
        return min(max((self._value - to_come) / self._total, 0), 1)

    def update(self, delta_time: float) -> None:
        """Move the light and any animation on by some seconds."""
        for playback, _ in self._changes[:-1]:
            playback.advance(delta_time)
        super().update(delta_time)
        # When the latest is over, as after `settle`, so are all before it.
        is_easing = self.playback is not None and not self.playback.is_done
        self._changes = [change for change in self._changes if is_easing and change[0].progress < 1]

    def _picture(self) -> RenderTarget:
        fraction = self.fraction
        # Clockwise from twelve, as angles are everywhere here.
        middle = math.radians(self._start_degrees) + self._sense * math.pi * fraction
        bisector = math.sin(middle), math.cos(middle)
        for name, value in {**self._uniforms, "fraction": fraction, "bisector": bisector}.items():
            self._program[name] = value
        return self._still.target(self._area)
