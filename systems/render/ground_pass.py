"""The map: one quad for each layer over the tiles that the camera sees, so its size does not matter."""

from functools import partial

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.gl import GrowingTexture, View, load_program
from rampfire.systems.plan import FULL_LIGHT, REMEMBERED, DrawPlan, GroundPlan, Rows, TileRect, ViewLight
from rampfire.systems.render.atlas import frame_corners
from rampfire.systems.render.painter import Painter

SAMPLERS = ("paints", "cells", "fog")
# On smaller tiles a soft edge would be about a pixel wide, and not worth a fifth of the frame.
SOFT_FROM_PX = 4


class GroundPass:
    """Draws the layers of the map, under one fog or one light."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._ctx, self._plan, self._painter = ctx, plan, painter
        load = partial(load_program, ctx, "render/ground", "render/ground", SAMPLERS)
        load = partial(load, REMEMBERED=f"vec3{REMEMBERED}", FULL_LIGHT=float(FULL_LIGHT))
        self._programs = {way: load(SOFT=way == "soft", LIT=way == "lit") for way in ("crisp", "soft", "lit")}
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._layers = [(GrowingTexture(ctx, 2, "u4"), np.zeros(0, np.intp))]
        """For each layer, its cells and the tile rows that they were made from."""
        # Written by turns, because writing the one that the last draw read would wait for the GPU.
        self._fog, self._spare_fog = (GrowingTexture(ctx, 4, "f1", smooth=True) for _ in range(2))

    def upload_cells(self, layers: list[Rows]) -> None:
        """Paint the tiles in view. A cell holds its paint's region itself, which saves every pixel a lookup."""
        tiles, paints = self._plan.tiles, self._painter.paints
        self._layers += [(GrowingTexture(self._ctx, 2, "u4"), it[:0]) for it in layers[len(self._layers) :]]
        for place, (tile_rows, (texture, last_rows)) in enumerate(zip(layers, self._layers, strict=False)):
            if texture.version == (tiles.version, paints.generation) and tile_rows is last_rows:
                continue
            drawn = (np.bincount(tile_rows.ravel(), minlength=len(tiles.live)) > 0) & (tiles["image"] >= 0)
            numbers = self._painter.paint(tiles["image"][drawn], tiles["ramp"][drawn])
            regions, cells = paints.regions[numbers], np.zeros((len(tiles.live), 2), np.uint32)
            corners = frame_corners(regions, tiles["frame"][drawn])
            cells[drawn] = np.stack([corners, regions["size"]], axis=1).astype(np.uint32) @ (1, 1 << 16)
            texture.write(cells.take(tile_rows, axis=0))
            texture.version, self._layers[place] = (tiles.version, paints.generation), (texture, tile_rows)

    def draw(self, ground: GroundPlan, view: View, rect: TileRect, light: ViewLight | None) -> None:
        """Draw the cells that were last uploaded."""
        (rows, columns), fog, now = rect, ground.fog, self._plan.now
        is_soft = view.pixels_per_unit * ground.tile_size >= SOFT_FROM_PX
        # By identity: we hold the array, so no other can take its id.
        version = id(light.ground) if light else (rect, is_soft, fog, fog.moment(now))
        if self._fog.version != version:
            self._texels = light.ground if light else fog.texels(rect, now, is_fine=is_soft)
            self._fog, self._spare_fog = self._spare_fog, self._fog
            self._fog.write(self._texels)
            self._fog.version = version

        program = self._programs["lit" if light else "soft" if is_soft else "crisp"]
        program["first_tile"], program["tile_size"] = (columns.start, rows.start), ground.tile_size
        program["tile_count"] = columns.stop - columns.start, rows.stop - rows.start
        program.set_uniform_safe("fog_texel", [1 / side for side in self._fog.texture.size])
        with view.aiming(program):
            for cells, _ in self._layers[: len(ground.layers)]:
                self._render(program, cells)

    def warm_up(self) -> None:
        """Draw nothing with each program."""
        for program in self._programs.values():
            program["tile_count"] = 0, 0
            self._render(program, self._layers[0][0])

    def _render(self, program: Program, cells: GrowingTexture) -> None:
        for unit, texture in enumerate((self._painter.paints.texture, cells, self._fog)):
            texture.use(unit)
        self._geometry.render(program, vertices=4)


def tiles_in(view: View, ground: GroundPlan) -> TileRect | None:
    """The tiles on screen and one more all round, which the fog's soft edges need; or `None` if there are none."""
    corners = view.world_corners()[:, ::-1] / ground.tile_size
    first = np.clip(np.floor(corners.min(axis=0)) - 1, 0, ground.shape).astype(int).tolist()
    last = np.clip(np.ceil(corners.max(axis=0)) + 1, 0, ground.shape).astype(int).tolist()
    return (slice(first[0], last[0]), slice(first[1], last[1])) if first[0] < last[0] and first[1] < last[1] else None
