"""The passes over the whole picture, which come last in a frame."""

from typing import Protocol

from arcade import ArcadeContext

from rampfire.systems.gl import load_program
from rampfire.systems.plan import DrawPlan


class PostPass(Protocol):
    """One pass over the whole picture."""

    def draw(self, plan: DrawPlan) -> None:
        """Draw into the bound framebuffer, with premultiplied blending."""


class FlashPass:
    """Lays the plan's flash over everything."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._program = load_program(ctx, "gl/whole", "render/flash")
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)

    def draw(self, plan: DrawPlan) -> None:
        """Draw it, if there is one."""
        if plan.flash[3]:
            self._program["flash"] = plan.flash
            self._geometry.render(self._program, vertices=4)
