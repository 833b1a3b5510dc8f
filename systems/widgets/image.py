"""An image that changes by transitions."""

from arcade.types import Rect

from rampfire.systems.comfort import Comfort
from rampfire.systems.gl import RenderTarget, borrowed_state
from rampfire.systems.gl.mixer import Mixer
from rampfire.systems.shaders.stills import Fit, StillSource
from rampfire.systems.transitions.playback import OnDone, Playback
from rampfire.systems.transitions.transition import TransitionSource, transition_of
from rampfire.systems.widgets.widget import Still, Widget


class ImageWidget(Widget):
    """A widget that shows an image, and changes it by transitions. Its `playback` is that of the latest `show`.

    Args:
        image: What it shows at first. An animation shows its first frame.
        fit: How images are fitted to its box: "contain", "cover" or "stretch".
    """

    def __init__(
        self,
        rect: Rect,
        image: StillSource = None,
        *,
        fit: Fit = "contain",
        pixelated: bool = False,
        comfort: Comfort | None = None,
    ) -> None:
        super().__init__(rect, pixelated=pixelated, comfort=comfort)
        self.fit = fit
        """How the images that it is given from here on are fitted to its box."""
        self._new = Still(self._ctx, image, fit, pixelated=pixelated)
        self._old: Still | RenderTarget = self._new
        """Where a transition was interrupted, this is the render target that it had mixed."""
        self._before = self._new
        self._mixer: Mixer | None = None

    @property
    def image(self) -> StillSource:
        """The image that it shows, or is on its way to."""
        return self._goal.source

    def show(
        self, image: StillSource, transition: TransitionSource | None = None, *, on_done: OnDone = None
    ) -> Playback:
        """Change to an image from whatever is showing, even in mid-transition. With no transition it is a cut."""
        new = Still(self._ctx, image, self.fit, pixelated=self.pixelated)
        played = None if transition is None else self.comfort.transition(transition_of(transition))
        playback = Playback(played.seconds if played else 0, on_done)
        with borrowed_state(self._ctx):
            mixer = Mixer(self._ctx, played, self._area) if played else None
            self._old, self._before = self._showing(), self._goal
        self._new, self._mixer = new, mixer
        self._ctx.gc()
        return self._play(playback)

    @property
    def _goal(self) -> Still:
        return self._before if self.playback and self.playback.is_reversed else self._new

    def _picture(self) -> RenderTarget:
        return self._target(self._showing())

    def _showing(self) -> Still | RenderTarget:
        if self.playback is None or self.playback.is_done:
            return self._goal
        progress = self.playback.progress
        if self._mixer is None or progress in (0, 1):
            return self._new if progress else self._old
        return self._mixer.mix(self._target(self._old), self._target(self._new), progress, self._area)

    def _target(self, side: Still | RenderTarget) -> RenderTarget:
        return side.target(self._area) if isinstance(side, Still) else side
