"""The variants of the batch's shader, and the tables that they read.

A software renderer runs both sides of every branch, so what is seldom needed gets a program apart.
"""

from typing import Literal, get_args

from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.gl.programs import load_program
from rampfire.systems.gl.textures import ROWS_PER_LINE, GrowingTexture
from rampfire.systems.plan import DrawPlan, Kind
from rampfire.systems.plan.layout import LOOP_SECONDS
from rampfire.systems.render.guests import SAMPLERS, TABLES
from rampfire.systems.render.painter import Painter

Way = Literal["own", "points", "crisp list", "smooth list"]


class BatchPrograms:
    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._plan, self._painter = plan, painter
        self._bodies, self._items = GrowingTexture(ctx, 4, "f4"), GrowingTexture(ctx, 4, "f4")
        self._programs = {
            (way, in_perspective): _load(ctx, way, in_perspective)
            for way in get_args(Way)
            for in_perspective in (False, True)
            if not (in_perspective and way == "points")
        }

    def upload(self) -> None:
        """Bring the tables and the painter up to date with the plan."""
        self._painter.sync()
        for texture, table in ((self._bodies, self._plan.bodies), (self._items, self._plan.items)):
            if texture.version != (version := (table.version, table.adjustments)):
                texture.write_table(table.rows)
                texture.version = version

    def ready(self, way: Way, in_perspective: bool = False, color: tuple[float, ...] = (1, 1, 1, 1)) -> Program:
        """With its textures bound."""
        painter, program = self._painter, self._programs[way, in_perspective]
        textures = (painter.texture, painter.ramps.texture, painter.region_table, self._bodies, self._items)
        for unit, texture in enumerate(textures):
            texture.use(unit)
        program.set_uniform_safe("time", self._plan.now % LOOP_SECONDS)
        program.set_uniform_safe("paint_texel", 1 / painter.texture.texture.width)
        program["batch_color"] = color
        return program

    def close(self) -> None:
        self._bodies.close()
        self._items.close()
        for program in self._programs.values():
            program.delete()


def _load(ctx: ArcadeContext, way: Way, in_perspective: bool) -> Program:
    constants: dict[str, float | str] = {
        "ROWS_PER_LINE": f"{ROWS_PER_LINE}u",
        "LOOP_SECONDS": float(LOOP_SECONDS),
        **{kind.name: float(kind) for kind in Kind},
        "LISTED": "list" in way,
        "SMOOTH": way == "smooth list",
        "POINTS": way == "points",
        "INTERPOLATED": "smooth" if in_perspective else "noperspective",
    }
    return load_program(ctx, "render/batch", "render/batch", SAMPLERS, TABLES, "", **constants)
