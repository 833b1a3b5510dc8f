"""A picture, and its target for a widget's present size."""

from arcade import ArcadeContext

from rampfire.components.errors import unknown_name
from rampfire.systems.gl.render_targets import Area, RenderTarget, target_of
from rampfire.systems.shaders.stills import FITS, Fit, StillSource, fitted, is_color, still_pixels


class Still:
    def __init__(self, ctx: ArcadeContext, source: StillSource, fit: Fit, *, pixelated: bool) -> None:
        if fit not in FITS:
            raise unknown_name("fit", str(fit), FITS)
        self.source, self._pixels = source, still_pixels(source)
        self._ctx, self._pixelated = ctx, pixelated
        self._fit: Fit = "stretch" if is_color(source) else fit
        self._target: RenderTarget | None = None

    def target(self, area: Area) -> RenderTarget:
        if self._target is None or self._target.size != area.size_px:
            self._target = target_of(
                self._ctx, fitted(self._pixels, area.size_px, self._fit, pixelated=self._pixelated)
            )
        return self._target
