"""Draws the hex wave: a lattice of hexes, each an instance of one prism."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Program
from pyglet import gl

from rampfire.systems.gl.render_targets import Area, RenderTarget
from rampfire.systems.gl.state import painting_into, testing_depth
from rampfire.systems.transitions.hexes import lattice

# Corners on a grid of half a hex across and half a radius up, so that neighbors share theirs to the last bit.
CORNERS = ((1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1))
GAP_COLOR = (0.03, 0.025, 0.06, 1)


class HexPass:
    """Draws the hex wave into a render target, for the `hex_flip` transition or a `HexMenu`."""

    def __init__(self, ctx: ArcadeContext, program: Program) -> None:
        self._ctx, self._program = ctx, program
        vertices, indices = _prism()
        corners = BufferDescription(ctx.buffer(data=vertices.data), "3f 3f", ("in_corner", "in_normal"))
        self._geometry = ctx.geometry([corners], index_buffer=ctx.buffer(data=indices.data), mode=ctx.TRIANGLES)

    def fit(self, area: Area, options: Mapping[str, Any]) -> None:
        """Lay the lattice out for an area and the wave's options. Call it before a draw, and when either changes."""
        columns, rows, farthest_px = lattice(area.width, area.height, options["radius_px"], options["origin"])
        self._count = columns * rows
        self._uniforms = {**options, "size": area[:2], "lattice": (columns, rows), "farthest": max(farthest_px, 1)}
        self._depths = self._ctx.depth_texture(area.size_px)

    def draw(self, target: RenderTarget, progress: float, *, is_opaque: bool, **uniforms: Any) -> None:
        """Draw the wave at a progress from 0 to 1. The gaps between hexes are dark if `is_opaque`, and else clear."""
        for name, value in {**self._uniforms, **uniforms, "progress": progress, "pixels": target.size}.items():
            self._program.set_uniform_safe(name, value)
        with painting_into(target), testing_depth(self._depths):
            gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)(*(channel * is_opaque for channel in GAP_COLOR)))
            self._geometry.render(self._program, instances=self._count)


def _prism() -> tuple[np.ndarray, np.ndarray]:
    """A hex's vertices and indices. A vertex is its corner, 1 at the front or -1 at the back, and its face's normal."""
    faces = [[(*corner, side, 0.0, 0.0, side) for corner in CORNERS] for side in (1, -1)]
    for one, other in zip(CORNERS, (*CORNERS[1:], CORNERS[0]), strict=True):
        normal = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 12**0.5, 0)
        faces.append([(*corner, side, *normal) for corner, side in ((one, 1), (one, -1), (other, -1), (other, 1))])
    # The sides come first, so that the front wins where their depths tie.
    faces.reverse()
    firsts = np.cumsum([0, *map(len, faces)])
    fans = [(at, at + n, at + n + 1) for at, face in zip(firsts, faces, strict=False) for n in range(1, len(face) - 1)]
    return np.concatenate(faces, dtype=np.float32).ravel(), np.array(fans, np.uint32).ravel()
