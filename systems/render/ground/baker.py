"""Draws layers into a canvas."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program
from numpy.typing import NDArray
from pyglet import gl

from rampfire.systems.assets.picture import Box
from rampfire.systems.gl import GrowingTexture, attach, load_program, painting_into, set_uniforms
from rampfire.systems.gl.textures import ROWS_PER_LINE
from rampfire.systems.plan import DrawPlan, Memo, Rows
from rampfire.systems.plan.ground import CELL_MARGIN, STAMP, LayerPlan, Terrain
from rampfire.systems.render.ground.canvas import Canvas, Patch
from rampfire.systems.render.ground.tile_paints import TilePaints
from rampfire.systems.render.painter import Painter

SAMPLERS = ("paints", "cells", "stamps", "shapes", "listed")
LISTED_CELL_PX, LIST_PX = 256, 1 << 16
"""Drawing a cell by itself costs about as much as filling this many more texels, and uploading a list as these."""
EMPTY = 0xFFFFFFFF
# As a `STAMP`, but in texels, and with the corner and the size of its paint.
PLACED = np.dtype([*((it, STAMP[it]) for it in STAMP.names or ()), ("paint", "f4", 4)])


class Baker:
    """Keeps canvases up to date with their layers."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._ctx, self._plan, self._painter, self._tiles = ctx, plan, painter, TilePaints(ctx, plan, painter)
        flags: dict[str, Any] = {it.name: f"{it.value}u" for it in Terrain} | {"EMPTY": f"{EMPTY}u"}
        grid = partial(load_program, ctx, "render/cells", samplers=SAMPLERS, LINE=ROWS_PER_LINE, **flags)
        stamp = partial(load_program, ctx, "render/stamp", "render/stamp", SAMPLERS, {"Stamp": ("stamps", PLACED)})
        self._programs: dict[str, Program] = {
            "plain": grid(fragment="render/bake", TERRAIN=False, GLYPHS=False),
            "terrain": grid(fragment="render/bake", TERRAIN=True, GLYPHS=False),
            "glyphs": grid(fragment="render/bake", TERRAIN=False, GLYPHS=True),
            "shapes": grid(fragment="render/terrain", ANCHORS=False),
            "terrain anchors": grid(fragment="render/terrain", ANCHORS=True),
            "stamps": stamp(ANCHORS=False, STAINS=False),
            "stains": stamp(ANCHORS=False, STAINS=True),
            "stamp anchors": stamp(ANCHORS=True, STAINS=False),
        }
        self._geometry, self._stamps = ctx.geometry(), GrowingTexture(ctx, 4, "f4")
        self._listed = GrowingTexture(ctx, 2, "f4")
        self._cells: list[GrowingTexture] = []
        self._plain = Memo[tuple[NDArray[np.uint32], NDArray[Any], list[int]]]()

    def update(self, canvas: Canvas) -> bool:
        """Bake a canvas's patches, and wherever a tile has another frame or its ramp has moved. Returns if any was."""
        (before, old_rows, old_looks), version = canvas.baked, (self._plan.tiles.version, self._painter.ramps.moves)
        if before != version or old_rows is not canvas.rows:
            canvas.baked = version, canvas.rows, (looks := self._tiles.looks_of(canvas.rows))
            is_whole = any(it.box == canvas.box and it.marks is None for it in canvas.patches)
            if before not in (version, None) and not is_whole:
                shared, old, new = np.intersect1d(old_rows, canvas.rows, assume_unique=True, return_indices=True)
                if len(moved := shared[(old_looks[old] != looks[new]).any(axis=1)]):
                    canvas.patches += canvas.showing(moved)
        if is_baked := bool(canvas.patches):
            self._bake(canvas, canvas.patches)
            canvas.patches = []
        return is_baked

    def warm_up(self, layers: Sequence[LayerPlan], scratch: Any) -> None:
        """Draw nothing with each program that these layers may come to need, so that none compiles in mid-play."""
        names = {"plain"} | {it for layer in layers for it in layer.passes}
        with painting_into(scratch):
            gl.glScissor(0, 0, 0, 0)
            for name in sorted(names):
                gl.glDisable(gl.GL_BLEND) if name.endswith(("anchors", "shapes")) else gl.glEnable(gl.GL_BLEND)
                for unit, texture in enumerate((self._stamps, self._cells_texture(0), *[self._stamps] * 3)):
                    texture.use(unit)
                self._geometry.render(self._programs[name], mode=self._ctx.TRIANGLE_STRIP, vertices=4)

    def _bake(self, canvas: Canvas, patches: list[Patch]) -> None:
        corners, stamps, firsts = self._paint(canvas)
        for place, cells in enumerate(canvas.cells):
            words = np.zeros((*cells.rows.shape, 4), np.uint32)
            words[..., 0] = corners.take(cells.rows)
            if cells.words is not None:
                words.view(np.uint64)[..., 1] = cells.words.view(np.uint64)[..., 0]
            self._cells_texture(place).write(words)
        self._stamps.write_table(stamps)
        self._painter.paints.texture.use(0)
        self._stamps.use(2)
        terrains = [place for place, it in enumerate(canvas.layers) if it.is_terrain]
        shapes = {place: canvas.texture(place) for place in terrains}
        anchors, colors = canvas.stands and canvas.texture("anchors"), canvas.texture("colors")

        # With no stamps the lowest layer is a grid, which covers every texel and so needs no clear.
        is_covered = not len(stamps)

        with painting_into(colors):
            for patch in patches:
                # Stamps and the clear of the anchors cannot keep to a list of cells.
                listed = self._list(canvas, patch) if is_covered and not (anchors and patch.is_reshaped) else 0
                self._listed.use(4)
                for origin in _pieces(canvas, patch.box):
                    draw = partial(self._draw, canvas, origin, firsts, listed)
                    if patch.is_reshaped:
                        gl.glDisable(gl.GL_BLEND)
                        colors.use(3)
                        for place, texture in shapes.items():
                            attach(texture)
                            draw(place, "shapes")
                        if anchors:
                            _clear(anchors)
                            for place, layer in enumerate(canvas.layers):
                                for name in (it for it in layer.passes if it.endswith("anchors")):
                                    draw(place, name)
                    self._stamps.use(3)
                    (attach if is_covered else _clear)(colors)
                    for place, layer in enumerate(canvas.layers):
                        (gl.glDisable if is_covered and not place else gl.glEnable)(gl.GL_BLEND)
                        if place in shapes:
                            shapes[place].use(3)
                        elif "stains" in layer.passes:
                            self._programs["stains"]["has_anchors"] = bool(anchors)
                            (anchors or self._stamps).use(3)
                        for name in (it for it in layer.passes if not it.endswith(("anchors", "shapes"))):
                            draw(place, name)

    def _list(self, canvas: Canvas, patch: Patch) -> int:
        """Upload a patch's marked cells and return their count; or 0 if it is cheaper to bake all of its box."""
        if patch.marks is None:
            return 0
        count, cell_px = int(np.count_nonzero(patch.marks)), canvas.density[0] * canvas.density[1]
        if count * (cell_px + LISTED_CELL_PX) + LIST_PX >= patch.marks.size * cell_px:
            return 0
        cells = np.zeros((-(-count // ROWS_PER_LINE) * ROWS_PER_LINE, 2), np.float32)
        rows, columns = np.divmod(np.flatnonzero(patch.marks), patch.box.width)
        cells[:count, 0], cells[:count, 1] = columns + patch.box.left, rows + patch.box.top
        self._listed.write(cells.reshape(-1, ROWS_PER_LINE, 2))
        return count

    def _paint(self, canvas: Canvas) -> tuple[NDArray[np.uint32], NDArray[Any], list[int]]:
        """Paint a canvas's tiles. Returns each row's packed corner, all the stamps, and each layer's first stamp."""
        # With no stamps they last while the same rows show, as on a console whose colors change in every frame.
        key = canvas.rows.tobytes(), canvas.density, canvas.baked[0], self._painter.paints.generation
        if not any(len(it.stamps) for it in canvas.cells):
            return self._plain.get((*key, len(canvas.cells)), lambda: self._paint_afresh(canvas))
        return self._paint_afresh(canvas)

    def _paint_afresh(self, canvas: Canvas) -> tuple[NDArray[np.uint32], NDArray[Any], list[int]]:
        scale, rows = np.divide(canvas.density, canvas.tile_size), canvas.rows
        stamps = np.concatenate([it.stamps.view(np.float32) for it in canvas.cells]).reshape(-1, STAMP.itemsize // 4)
        placed = np.pad(stamps, ((0, 0), (0, 4))).view(PLACED)[:, 0] if len(stamps) else np.zeros(0, PLACED)
        sizes, shapes = np.tile(canvas.density, (len(rows), 1)), np.zeros(0, np.intp)
        if len(placed):
            is_cell = np.bincount(np.concatenate([it.rows.ravel() for it in canvas.cells]) + 1, minlength=rows[-1] + 2)
            rows, sizes = rows[is_cell[rows + 1] > 0], sizes[is_cell[rows + 1] > 0]
            placed["box"] = np.rint(placed["box"] * (*scale, *scale))
            placed["period"] = np.rint(placed["period"] * scale).clip(1)
            stamped, first, shapes = np.unique(placed["row"].astype(np.intp), return_index=True, return_inverse=True)
            # No larger than its picture, which the stamp's own shader enlarges.
            own = self._sizes_of(stamped)
            rows, sizes = np.append(rows, stamped), np.vstack([sizes, np.minimum(placed["period"][first], own)])
        regions = self._tiles.regions(rows, sizes.astype(np.intp))
        count = len(rows) - (shapes.max(initial=-1) + 1)
        corners = np.full(len(self._plan.tiles.live) + 1, EMPTY, np.uint32)
        corners[rows[:count]] = regions["corner"][:count].astype(np.uint32) @ np.array([1, 1 << 16], np.uint32)
        placed["paint"] = np.column_stack([regions["corner"], regions["size"]])[count + shapes]
        return corners, placed, np.cumsum([0, *(len(it.stamps) for it in canvas.cells)]).tolist()

    def _sizes_of(self, rows: Rows) -> NDArray[np.intp]:
        tiles, pictures = self._plan.tiles, self._plan.images.entries
        sizes = np.array([pictures[it].frames.shape[2:0:-1] for it in tiles["image"][rows].tolist()])
        return np.where(tiles["turn"][rows, np.newaxis] % 2, sizes[:, ::-1], sizes)

    def _draw(
        self, canvas: Canvas, origin: tuple[int, int], firsts: list[int], listed: int, place: int, name: str
    ) -> None:
        """One pass of one layer, over `listed` cells or with 0 over all. `origin` is the world's texel at 0, 0."""
        layer, program, is_stamps = canvas.layers[place], self._programs[name], name.startswith("sta")
        if is_stamps and firsts[place] == firsts[place + 1]:
            return
        right, up = (round(layer.offset[it] / canvas.tile_size[it] * canvas.density[it]) for it in (0, 1))
        set_uniforms(
            program,
            origin=(origin[0] - right, origin[1] - up),
            shift=(right, up),
            density=canvas.density,
            first_cell=canvas.box_of(layer, canvas.box).grown(CELL_MARGIN)[:2],
            tint=layer.color,
            size=canvas.size,
            is_listed=listed > 0,
        )
        self._cells[place].use(1)
        if is_stamps:
            first, last = firsts[place : place + 2]
            self._geometry.render(program, mode=self._ctx.TRIANGLES, first=6 * first, vertices=6 * (last - first))
        else:
            self._geometry.render(program, mode=self._ctx.TRIANGLES, vertices=6 * max(listed, 1))

    def _cells_texture(self, place: int) -> GrowingTexture:
        self._cells += [GrowingTexture(self._ctx, 4, "u4") for _ in range(place + 1 - len(self._cells))]
        return self._cells[place]


def _pieces(canvas: Canvas, box: Box) -> Iterator[tuple[int, int]]:
    """Scissor each piece of a box of cells in turn, as the canvas wraps. Yields the world's texel at its 0, 0."""
    axes = []
    for start, count, density, side in zip(box[:2], box[2:], canvas.density, canvas.size, strict=True):
        low, high = start * density, (start + count) * density
        origins = range(low // side * side, high, side)
        axes.append([(it, max(low - it, 0), min(high - it, side)) for it in origins])
    for (x, left, right), (y, bottom, top) in product(*axes):
        gl.glScissor(left, bottom, right - left, top - bottom)
        yield x, y


def _clear(texture: Any) -> None:
    attach(texture)
    gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)())
