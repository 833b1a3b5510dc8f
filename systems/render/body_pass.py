"""Draws batches: the variants of their shader, and the tables that it reads."""

from collections.abc import Sequence
from itertools import product
from typing import Any, Literal, get_args

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program
from numpy.typing import NDArray

from rampfire.systems.gl import GrowingTexture, load_program, set_uniforms
from rampfire.systems.gl.textures import ROWS_PER_LINE
from rampfire.systems.plan import LOOP_SECONDS, Changes, DrawPlan, Fit, Kind, Table
from rampfire.systems.plan.layout import BODY_TEXELS, HOST_SPRITE, ITEM_TEXELS
from rampfire.systems.render.atlas import REGION
from rampfire.systems.render.batch import Batch
from rampfire.systems.render.painter import Painter
from rampfire.systems.render.ramp_texture import MIX

OWN_SAMPLERS = ("ramps", "mixes", "paints", "regions", "bodies", "items", "pieces")
SAMPLERS = (*OWN_SAMPLERS, "host_sprites", "host_atlas", "host_uvs")
OCCLUDED_SAMPLERS = (*OWN_SAMPLERS, "anchors")
Variant = Literal["own", "occluded", "crisp list", "smooth list"]


class TableTexture(GrowingTexture):
    """The first vec4s of each row of one of the plan's tables. Only the lines that have changed are uploaded."""

    def __init__(self, ctx: ArcadeContext, table: Table, texels: int) -> None:
        super().__init__(ctx, 4, "f4")
        fields = {name: (kind, at) for name, (kind, at, *_) in (table.dtype.fields or {}).items() if at < 16 * texels}
        kinds, offsets = zip(*fields.values(), strict=True)
        drawn = [name for name in fields if fields[name][0].base == np.float32]
        self.dtype = np.dtype({"names": list(fields), "formats": kinds, "offsets": offsets, "itemsize": 16 * texels})
        self._table, self._changes, self._capacity = table, Changes(table, *drawn), 0

    def upload(self, light: NDArray[np.float32] | None = None) -> None:
        """Bring it up to date. `light` takes the place of the column of that name."""
        rows, capacity = self._changes.take(), len(self._table.live)
        if capacity != self._capacity or light is not self.version:
            rows, self._capacity, self.version = np.array([0, capacity - 1]), capacity, light
        if rows is not None and len(rows):
            first, last = (int(it) // ROWS_PER_LINE for it in (rows[0], rows[-1] + ROWS_PER_LINE))
            lines = slice(first * ROWS_PER_LINE, last * ROWS_PER_LINE)
            texels = self._table.rows[lines].view(np.uint8).reshape(-1, self._table.dtype.itemsize)
            uploaded = texels[:, : self.dtype.itemsize].copy().view(self.dtype)[:, 0]
            if light is not None:
                uploaded["light"] = light[lines]
            self.write_table(uploaded, first)


class BodyPass:
    """Sets up the draw of a batch."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._plan, self._painter, self._regions = plan, painter, GrowingTexture(ctx, 4, "f4")
        self._bodies = TableTexture(ctx, plan.bodies, BODY_TEXELS)
        self._items = TableTexture(ctx, plan.items, ITEM_TEXELS)
        self._programs = {way: self._load(ctx, *way) for way in product(get_args(Variant), (False, True))}

    def upload(self, light: NDArray[np.float32] | None) -> None:
        """Bring its tables up to date, with one view's light on the bodies."""
        self._bodies.upload(light)
        self._items.upload()
        self._regions.hold_table(self._painter.paints.regions)

    def ready(
        self,
        batch: Batch,
        variant: Variant,
        in_perspective: bool,
        color: Sequence[float] = (1, 1, 1, 1),
        glowing: tuple[bool, bool] = (False, False),
    ) -> Program:
        """The program to draw a batch with, with its textures bound."""
        paints, program = self._painter.paints, self._programs[variant, in_perspective]
        tables = self._regions, self._bodies, self._items, batch.pieces
        for unit, texture in enumerate((*self._painter.ramps.textures, paints.texture, *tables)):
            texture.use(unit)
        time, paint_texel = self._plan.now % LOOP_SECONDS, 1 / paints.texture.texture.width
        set_uniforms(program, time=time, batch_color=tuple(color), glowing=glowing, paint_texel=paint_texel)
        return program

    def _load(self, ctx: ArcadeContext, variant: Variant, in_perspective: bool) -> Program:
        tables: dict[str, Any] = {
            "Body": ("bodies", self._bodies.dtype),
            "Item": ("items", self._items.dtype),
            "Region": ("regions", REGION),
            "Mix": ("mixes", MIX),
            "HostSprite": ("host_sprites", HOST_SPRITE),
        }
        constants: dict[str, float | str] = {
            "ROWS_PER_LINE": f"{ROWS_PER_LINE}u",
            "LOOP_SECONDS": float(LOOP_SECONDS),
            **{it.name: float(it) for it in (*Kind, *Fit)},
            "LISTED": variant.endswith("list"),
            "OCCLUDED": variant == "occluded",
            "SMOOTH": variant == "smooth list",
            # A list interpolates as arcade does. The two ways round differently where the view's edge cuts a sprite.
            "INTERPOLATED": "smooth" if in_perspective or variant.endswith("list") else "noperspective",
        }
        samplers = OCCLUDED_SAMPLERS if variant == "occluded" else SAMPLERS
        return load_program(ctx, "render/batch", "render/batch", samplers, tables, "", **constants)
