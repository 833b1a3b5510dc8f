"""Transitions over a scene that knows nothing of them: it draws as ever, and we copy what it drew."""

from collections.abc import Callable
from typing import NamedTuple

import arcade
from arcade.gl import Framebuffer
from arcade.types import LRBT
from pyglet import gl

from rampfire.components import Color
from rampfire.components.color import to_rgba
from rampfire.systems.comfort import Comfort
from rampfire.systems.gl import Area, RenderTarget, blank_target, borrowed_state, drawing_within, target_of
from rampfire.systems.gl.mixer import Mixer
from rampfire.systems.gl.mixing_programs import programs_of
from rampfire.systems.gl.state import copy_bound_framebuffer
from rampfire.systems.shaders.stills import still_pixels
from rampfire.systems.transitions.playback import OnDone, Playback, Track
from rampfire.systems.transitions.transition import Transition, TransitionSource, transition_of

_IDENTITY = (1, 0, 0, 0, 1, 0, 0, 0, 1)


class Side(NamedTuple):
    """One of the two pictures that a transition runs between: a snapshot, a plain color or the live scene."""

    picture: RenderTarget | None = None
    """`None` stands for the live scene."""
    lasts: bool = True
    """May it stay when the transition ends? A snapshot may not, as it would hide a game that goes on."""


LIVE = Side()


class ScreenTransitions(Track):
    """Plays transitions over all of a framebuffer. Call its `update` and, after your scene, its `draw`.

    Args:
        draw_scene: A function that clears `target` and draws all of it. It is called once at the start of a change.
        target: The framebuffer. By default the window's.
        comfort: The player's comfort settings.
    """

    def __init__(
        self, draw_scene: Callable[[], object], target: Framebuffer | None = None, comfort: Comfort | None = None
    ) -> None:
        super().__init__()
        self.comfort = comfort or Comfort()
        self._draw_scene = draw_scene
        self._ctx = arcade.get_window().ctx
        self._target = target or self._ctx.screen
        self._programs = programs_of(self._ctx)
        self._old = self._new = LIVE
        self._mixer: Mixer | None = None
        self._scene: RenderTarget | None = None
        self._resolved: RenderTarget | None = None
        if not self._target.is_default and (colors := self._target.color_attachments[0]).samples:
            with borrowed_state(self._ctx):
                self._resolved = blank_target(self._ctx, colors.size, colors.dtype, colors.components)
        self._last_cover = Transition()

    def prepare(self, *transitions: TransitionSource) -> None:
        """Compile shaders of your own now, so that their first use neither stalls nor fails in mid-play."""
        with borrowed_state(self._ctx):
            for transition in transitions:
                Mixer(self._ctx, transition_of(transition), self._area)

    def change(self, transition: TransitionSource = "crossfade", *, on_done: OnDone = None) -> Playback:
        """Go from the screen as it is now to whatever is drawn from here on. Call it, and then change the scene."""
        return self._start(transition, on_done, self._showing, LIVE)

    def cover(
        self, transition: TransitionSource = "crossfade", color: Color = "black", *, on_done: OnDone = None
    ) -> Playback:
        """Go to a plain color, which stays until the next transition."""
        transition = transition_of(transition)
        playback = self._start(transition, on_done, lambda: self._resting() or self._showing(), self._plain(color))
        self._last_cover = transition
        return playback

    def uncover(
        self, transition: TransitionSource | None = None, color: Color = "black", *, on_done: OnDone = None
    ) -> Playback:
        """Go back from a cover to the scene. If nothing covers, it starts at `color`.

        By default it uses the last cover's transition, so that tiles leave in the order in which they came.
        """
        transition = self._last_cover if transition is None else transition
        if self._resting() == LIVE:
            return self._start(transition, on_done, lambda: self._plain(color), LIVE)
        return self.change(transition, on_done=on_done)

    def draw(self) -> None:
        """Draw the transition over the scene, once that has been drawn. At rest and uncovered, it costs nothing."""
        if self._resting() == LIVE:
            return
        area, program = self._area, self._programs.plain
        with self._target.activate(), borrowed_state(self._ctx):
            picture = self._picture(area)
            # The result takes the scene's place, even where a user's shader leaves it translucent.
            gl.glDisable(gl.GL_BLEND)
            program["to_clip"] = _IDENTITY
            with drawing_within((0, 0, *area.size_px), (0, 0, *area.size_px)):
                self._programs.draw(program, picture, LRBT(-1, 1, -1, 1), alpha=1, pixelated=False)

    @property
    def _area(self) -> Area:
        if not self._target.is_default:
            return Area(*self._target.size)
        ratio = self._ctx.window.get_pixel_ratio()
        width, height = (max(side, 1) / ratio for side in self._ctx.window.get_framebuffer_size())
        return Area(width, height, ratio)

    def _start(self, source: TransitionSource, on_done: OnDone, old: Callable[[], Side], new: Side) -> Playback:
        transition = self.comfort.transition(transition_of(source))
        playback = Playback(transition.seconds, on_done)
        with borrowed_state(self._ctx):
            mixer = Mixer(self._ctx, transition, self._area)
        self._old, self._new, self._mixer = old(), new, mixer
        self._ctx.gc()
        return self._play(playback)

    def _resting(self) -> Side | None:
        """What stays on screen, if nothing is playing."""
        if self.busy:
            return None
        side = self._old if self.playback and self.playback.is_reversed else self._new
        return side if side.lasts else LIVE

    def _showing(self) -> Side:
        """The screen as it is. What was last shown is gone after a flip, so the scene is drawn once more."""
        if (resting := self._resting()) and resting.picture:
            return resting
        with self._target.activate():
            self._draw_scene()
            with borrowed_state(self._ctx):
                picture = self._picture(self._area)
        # The snapshot may be our copy of the scene itself, which must then not be written again.
        self._scene = None
        return Side(picture, lasts=False)

    def _picture(self, area: Area) -> RenderTarget:
        if resting := self._resting():
            return resting.picture or self._copy_scene(area)
        assert self._mixer and self.playback
        old, new = (side.picture or self._copy_scene(area) for side in (self._old, self._new))
        return self._mixer.mix(old, new, self.playback.progress, area)

    def _copy_scene(self, area: Area) -> RenderTarget:
        if self._scene is None or self._scene.size != area.size_px:
            # With no alpha, which arcade's default blending wears holes in.
            self._scene = blank_target(self._ctx, area.size_px, components=3)
        copy_bound_framebuffer(self._scene, through=self._resolved)
        return self._scene

    def _plain(self, color: Color) -> Side:
        with borrowed_state(self._ctx):
            return Side(target_of(self._ctx, still_pixels(to_rgba(color)[:3])))
