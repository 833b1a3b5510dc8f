"""The map: one quad over the tiles that the camera sees, so its size does not matter."""

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray
from pyglet import gl

from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.plan import GroundPlan, Window
from rampfire.systems.render.painter import Painter, paint_keys
from rampfire.systems.render.programs import load_program
from rampfire.systems.render.textures import GrowingTexture
from rampfire.systems.render.view import View

SAMPLERS = ("paints", "cells", "fog")
# On smaller tiles a soft edge would be about a pixel wide, and not worth a fifth of the frame.
SOFT_FROM_PX = 4


class GroundPass:
    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._plan, self._painter = plan, painter
        self._programs = {soft: load_program(ctx, "ground", SAMPLERS, {}, SOFT=soft) for soft in (False, True)}
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._cells = GrowingTexture(ctx, 2, "u4")
        self._fog = GrowingTexture(ctx, 2, "f1", smooth=True)
        self._tile_rows = np.zeros((0, 0), np.intp)

    def draw(self, ground: GroundPlan, view: View) -> None:
        rows, columns = window = _window(ground, view)
        if rows.start == rows.stop or columns.start == columns.stop:
            return
        self._write_cells(ground, window)
        is_soft = view.pixels_per_unit * ground.tile_size >= SOFT_FROM_PX
        if self._fog.version != (version := (window, is_soft, ground.fog_version(self._plan.now))):
            gl.glFlush()  # the host's clear can run while numpy works
            texels = ground.fog_texels(window, self._plan.now)
            self._fog.write(_with_edges(texels) if is_soft else texels)
            self._fog.version = version

        for unit, texture in enumerate((self._painter.texture, self._cells, self._fog)):
            texture.use(unit)
        program = self._programs[is_soft]
        program["first_tile"] = columns.start, rows.start
        program["tile_count"] = columns.stop - columns.start, rows.stop - rows.start
        program["tile_size"] = ground.tile_size
        program.set_uniform_safe("fog_texel", [1 / side for side in self._fog.texture.size])
        program["glow"] = ground.glow
        with view.aiming(program):
            self._geometry.render(program, vertices=4)

    def close(self) -> None:
        self._cells.close()
        self._fog.close()
        self._geometry.flush()
        for program in self._programs.values():
            program.delete()

    def _write_cells(self, ground: GroundPlan, window: Window) -> None:
        """A cell holds its paint's region itself, which saves every pixel a lookup."""
        tiles, tile_rows = self._plan.tiles, ground.tile_rows(window)
        if self._cells.version == (tiles.version, self._painter.generation) and np.array_equal(
            tile_rows, self._tile_rows
        ):
            return
        drawn = tiles.live & (tiles["image"] >= 0)
        paints = self._painter.paint(paint_keys(tiles["image"][drawn], tiles["ramp"][drawn]))
        regions = self._painter.regions[paints]
        row, column = np.divmod(tiles["frame"][drawn], regions["columns"])
        corners = regions["corner"] + np.column_stack([column, row]) * regions["size"]
        cells = np.zeros((len(tiles.rows), 2), np.uint32)
        cells[drawn] = np.stack([corners, regions["size"]], axis=1).astype(np.uint32) @ (1, 1 << 16)
        self._cells.write(cells.take(tile_rows, axis=0))
        self._cells.version, self._tile_rows = (tiles.version, self._painter.generation), tile_rows


def _window(ground: GroundPlan, view: View) -> Window:
    """The tiles on screen and one more all round, which the fog's soft edges need."""
    corners = view.world_corners()[:, ::-1] / ground.tile_size
    first = np.clip(np.floor(corners.min(axis=0)) - 1, 0, ground.shape).astype(int).tolist()
    last = np.clip(np.ceil(corners.max(axis=0)) + 1, 0, ground.shape).astype(int).tolist()
    return slice(first[0], last[0]), slice(first[1], last[1])


def _with_edges(centers: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Twice the resolution, plus one. An edge takes the darker side, so no light ever lies on an unseen tile."""
    rows, columns, _ = centers.shape
    edged = np.concatenate([centers[:, :1], centers, centers[:, -1:]], axis=1)
    fine = np.empty((2 * rows + 1, 2 * columns + 1, 2), np.uint8)
    # Both channels as one number: numpy interleaves that far faster than pairs of bytes.
    across = fine.view(np.uint16)[1::2]
    across[:, 1::2] = centers.view(np.uint16)
    across[:, ::2] = np.minimum(edged[:, :-1], edged[:, 1:]).view(np.uint16)
    np.minimum(fine[1:-2:2], fine[3::2], out=fine[2:-1:2])
    fine[0], fine[-1] = fine[1], fine[-2]
    return fine
