"""The map: one quad over the tiles that the camera sees, so its size does not matter."""

import numpy as np
from arcade import ArcadeContext

from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.plan import GroundPlan, Window
from rampfire.systems.render.atlas import Atlas
from rampfire.systems.render.programs import load_program
from rampfire.systems.render.textures import GrowingTexture
from rampfire.systems.render.view import View

SAMPLERS = ("atlas", "ramps", "cells", "fog")


class GroundPass:
    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, atlas: Atlas) -> None:
        self._plan, self._atlas = plan, atlas
        self._program = load_program(ctx, "ground", SAMPLERS)
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._cells = GrowingTexture(ctx, 4, "u4")
        self._fog = GrowingTexture(ctx, 2, "f1", smooth=True)
        self._tile_rows = np.zeros((0, 0), np.intp)

    def draw(self, ground: GroundPlan, view: View) -> None:
        rows, columns = window = _window(ground, view)
        if rows.start == rows.stop or columns.start == columns.stop:
            return
        self._write_cells(ground, window)
        if self._fog.version != (version := (window, ground.fog_version(self._plan.now))):
            self._fog.write(ground.fog_texels(window, self._plan.now))
            self._fog.version = version

        self._cells.use(SAMPLERS.index("cells"))
        self._fog.use(SAMPLERS.index("fog"))
        self._program["first_tile"] = columns.start, rows.start
        self._program["tile_count"] = columns.stop - columns.start, rows.stop - rows.start
        self._program["tile_size"] = ground.tile_size
        self._program["glow"] = ground.glow
        self._program["nudge"] = view.nudge
        self._geometry.render(self._program, vertices=4)

    def close(self) -> None:
        self._cells.close()
        self._fog.close()
        self._geometry.flush()
        self._program.delete()

    def _write_cells(self, ground: GroundPlan, window: Window) -> None:
        """A cell holds its image's region and its ramp, which saves every pixel a lookup."""
        tiles, tile_rows = self._plan.tiles, ground.tile_rows(window)
        version = (tiles.version, self._atlas.version)
        if self._cells.version == version and np.array_equal(tile_rows, self._tile_rows):
            return
        drawn = tiles.live & (tiles["image"] >= 0)
        regions = self._atlas.regions[tiles["image"][drawn]]
        width, height = regions["size"].astype(np.uint32).T
        cells = np.zeros((len(tiles.rows), 4), np.uint32)
        cells[drawn] = np.column_stack([regions["corner"], width | height << 16, tiles["ramp"][drawn] + 1])
        self._cells.write(cells.take(tile_rows, axis=0))
        self._cells.version, self._tile_rows = version, tile_rows


def _window(ground: GroundPlan, view: View) -> Window:
    """The tiles on screen and one more all round, which the fog's soft edges need."""
    corners = view.world_corners()[:, ::-1] / ground.tile_size
    first = np.clip(np.floor(corners.min(axis=0)) - 1, 0, ground.shape).astype(int).tolist()
    last = np.clip(np.ceil(corners.max(axis=0)) + 1, 0, ground.shape).astype(int).tolist()
    return slice(first[0], last[0]), slice(first[1], last[1])
