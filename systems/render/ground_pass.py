"""The map: one quad over the tiles that the camera sees, so its size does not matter."""

from functools import partial

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from rampfire.systems.gl.programs import load_program
from rampfire.systems.gl.textures import GrowingTexture
from rampfire.systems.gl.view import View
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import FULL_LIGHT, REMEMBERED
from rampfire.systems.plan.plan import GroundPlan, Window
from rampfire.systems.render.painter import Painter, paint_keys
from rampfire.systems.tilemap.fine_grid import darker_edges

SAMPLERS = ("paints", "cells", "fog")
# On smaller tiles a soft edge would be about a pixel wide, and not worth a fifth of the frame.
SOFT_FROM_PX = 4


class GroundPass:
    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._plan, self._painter = plan, painter
        load = partial(load_program, ctx, "render/ground", "render/ground", SAMPLERS)
        self._programs = {
            way: load(
                REMEMBERED=f"vec3{REMEMBERED}", FULL_LIGHT=float(FULL_LIGHT), SOFT=way == "soft", LIT=way == "lit"
            )
            for way in ("crisp", "soft", "lit")
        }
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._cells = GrowingTexture(ctx, 2, "u4")
        # Written by turns, because writing the one that the last draw read would wait for the GPU.
        self._fog, self._spare_fog = (GrowingTexture(ctx, 4, "f1", smooth=True) for _ in range(2))
        self._light = GrowingTexture(ctx, 4, "f1", smooth=True)
        self._tile_rows = np.zeros((0, 0), np.intp)

    def draw(self, ground: GroundPlan, view: View, window: Window, light: NDArray[np.uint8] | None) -> None:
        rows, columns = window
        if rows.start == rows.stop or columns.start == columns.stop:
            return
        self._write_cells(ground, window)
        is_soft = view.pixels_per_unit * ground.tile_size >= SOFT_FROM_PX
        if light is not None:
            if self._light.version is not light:
                self._light.write(light)
                self._light.version = light
        elif self._fog.version != (version := (window, is_soft, ground.fog_version(self._plan.now))):
            texels = ground.fog_texels(window, self._plan.now)
            self._fog, self._spare_fog = self._spare_fog, self._fog
            self._fog.write(darker_edges(texels) if is_soft else texels)
            self._fog.version = version

        fog = self._fog if light is None else self._light
        for unit, texture in enumerate((self._painter.texture, self._cells, fog)):
            texture.use(unit)
        program = self._programs["lit" if light is not None else "soft" if is_soft else "crisp"]
        program["first_tile"] = columns.start, rows.start
        program["tile_count"] = columns.stop - columns.start, rows.stop - rows.start
        program["tile_size"] = ground.tile_size
        program.set_uniform_safe("fog_texel", [1 / side for side in fog.texture.size])
        with view.aiming(program):
            self._geometry.render(program, vertices=4)

    def rehearse(self) -> None:
        for way, program in self._programs.items():
            fog = self._light if way == "lit" else self._fog
            for unit, texture in enumerate((self._painter.texture, self._cells, fog)):
                texture.use(unit)
            program["tile_count"] = 0, 0
            self._geometry.render(program, vertices=4)

    def close(self) -> None:
        for texture in (self._cells, self._fog, self._spare_fog, self._light):
            texture.close()
        self._geometry.flush()
        for program in self._programs.values():
            program.delete()

    def _write_cells(self, ground: GroundPlan, window: Window) -> None:
        """A cell holds its paint's region itself, which saves every pixel a lookup."""
        tiles, tile_rows = self._plan.tiles, ground.tile_rows(window)
        if self._cells.version == (tiles.version, self._painter.generation) and tile_rows is self._tile_rows:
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


def window_of(ground: GroundPlan, view: View) -> Window:
    """The tiles on screen and one more all round, which the fog's soft edges need."""
    corners = view.world_corners()[:, ::-1] / ground.tile_size
    first = np.clip(np.floor(corners.min(axis=0)) - 1, 0, ground.shape).astype(int).tolist()
    last = np.clip(np.ceil(corners.max(axis=0)) + 1, 0, ground.shape).astype(int).tolist()
    return slice(first[0], last[0]), slice(first[1], last[1])
