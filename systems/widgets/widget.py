"""What all widgets share: a box that can be moved, scaled and faded, and images fitted to it."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import arcade
from arcade.types import XYWH, Rect

from rampfire.components import RampfireError, checks, unknown_name
from rampfire.components.tracking import Check
from rampfire.systems.comfort import Comfort
from rampfire.systems.easing import Curve, Easing, curve_of
from rampfire.systems.gl import Area, RenderTarget, View, borrowed_state, target_of
from rampfire.systems.gl.mixing_programs import programs_of
from rampfire.systems.shaders.stills import FITS, Fit, StillSource, fitted, is_color, still_pixels
from rampfire.systems.transitions.playback import OnDone, Playback, Track


class _Tween(NamedTuple):
    """One property's way from `start` to `end`."""

    playback: Playback
    curve: Curve
    start: float
    end: float


class Widget(Track):
    """The base class of widgets: a picture in a box, which `animate` can move, scale and fade.

    Call its `update` and its `draw` every frame. Write `x`, `y`, `scale`, `alpha` or `rect` at any time.

    Args:
        rect: Its box in the camera's units, before `scale`.
        pixelated: Whether pixel art is kept crisp, and not smoothed.
        comfort: The player's comfort settings.

    Attributes:
        x: Its center, from the left.
        y: Its center, from the bottom.
        scale: Multiplies its size.
        alpha: Its opacity, from 0 to 1.
    """

    animated: ClassVar[Mapping[str, Check]] = {
        "x": checks.number,
        "y": checks.number,
        "scale": checks.not_negative,
        "alpha": checks.fraction,
    }

    def __init__(self, rect: Rect, *, pixelated: bool = False, comfort: Comfort | None = None) -> None:
        super().__init__()
        self._window = arcade.get_window()
        self._ctx = self._window.ctx
        self._programs = programs_of(self._ctx)
        self._program = self._programs.plain
        self.rect, self.pixelated = rect, pixelated
        self.scale = self.alpha = 1.0
        self.comfort = comfort or Comfort()
        self._tweens: dict[str, _Tween] = {}
        self._moves: list[Playback] = []

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, self.animated[name](name, value) if name in self.animated else value)

    @property
    def rect(self) -> Rect:
        """The widget's box, before `scale`."""
        return XYWH(self.x, self.y, *self._size)

    @rect.setter
    def rect(self, rect: Rect) -> None:
        """Move and resize the widget."""
        if not isinstance(rect, Rect):
            raise RampfireError(f"a widget's rect is an arcade Rect, such as arcade.LBWH(0, 0, 320, 180), not {rect!r}")
        self._size = checks.pair("a widget's size", (rect.width, rect.height), 1)
        self.x, self.y = checks.pair("a widget's center", (rect.x, rect.y))

    @property
    def busy(self) -> bool:
        """Is an animation or a transition playing?"""
        return super().busy or any(not move.is_done for move in self._moves)

    def animate(
        self, seconds: float = 0.4, easing: Easing = "out_cubic", *, on_done: OnDone = None, **ends: float
    ) -> Playback:
        """Ease `x`, `y`, `scale` or `alpha` from where it is. A later call takes over only those that it names."""
        playback, curve = self._playback(seconds, on_done), curve_of(easing)
        for name, end in ends.items():
            if name not in self.animated:
                raise unknown_name("property to animate", name, self.animated)
            self.animated[name](name, end)
        self._apply_tweens()
        self._tweens |= {name: _Tween(playback, curve, getattr(self, name), end) for name, end in ends.items()}
        for superseded in set(self._moves) - {tween.playback for tween in self._tweens.values()}:
            superseded.replace()
        self._moves.append(playback)
        self._apply_tweens()
        return playback

    def settle(self) -> None:
        """Finish every animation and transition now, and run their callbacks."""
        for move in self._moves:
            move.skip()
        super().settle()

    def draw(self) -> None:
        """Draw it under the active camera, into the bound framebuffer."""
        self._apply_tweens()
        box = XYWH(self.x, self.y, self._size[0] * self.scale, self._size[1] * self.scale)
        if (view := View(self._ctx)).is_empty:
            return
        with borrowed_state(self._ctx):
            picture = self._picture()
            with view.aiming(self._program, nudge=self.pixelated):
                self._programs.draw(self._program, picture, box, self.alpha, self.pixelated)

    @property
    def _area(self) -> Area:
        return Area(*self._size, self._window.get_pixel_ratio())

    def _playback(self, seconds: float, on_done: OnDone = None) -> Playback:
        return Playback(self.comfort.seconds(checks.not_negative("seconds", seconds)), on_done)

    def _advance(self, delta_time: float) -> None:
        super()._advance(delta_time)
        for move in self._moves:
            move.advance(delta_time)
        self._apply_tweens()
        finished = [move for move in self._moves if move.is_done]
        self._moves = [move for move in self._moves if not move.is_done]
        for move in finished:
            move.replace()
            move.call_back()

    def _picture(self) -> RenderTarget:
        """What to show now, with `_program`."""
        raise NotImplementedError

    def _apply_tweens(self) -> None:
        for name, (playback, curve, start, end) in list(self._tweens.items()):
            share = curve(playback.progress)
            # A curve may overshoot past what these can be.
            least, most = {"scale": (0, math.inf), "alpha": (0, 1)}.get(name, (-math.inf, math.inf))
            setattr(self, name, min(max(start * (1 - share) + end * share, least), most))
            if playback.is_done:
                del self._tweens[name]


class Still:
    """An image that a widget shows, which is fitted to the widget again whenever its size changes."""

    def __init__(self, ctx: arcade.ArcadeContext, source: StillSource, fit: Fit, *, pixelated: bool) -> None:
        if fit not in FITS:
            raise unknown_name("fit", str(fit), FITS)
        self.source, self._pixels = source, still_pixels(source)
        self._ctx, self._pixelated = ctx, pixelated
        self._fit: Fit = "stretch" if is_color(source) else fit
        self._fitted: RenderTarget | None = None

    def target(self, area: Area) -> RenderTarget:
        """The image as a render target of the area's size."""
        if self._fitted is None or self._fitted.size != area.size_px:
            pixels = fitted(self._pixels, area.size_px, self._fit, pixelated=self._pixelated)
            self._fitted = target_of(self._ctx, pixels)
        return self._fitted
