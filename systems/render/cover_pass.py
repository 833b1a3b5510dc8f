"""Fire and gas: one quad for each, over the tiles that it covers."""

from collections.abc import Callable

from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.gl import GrowingTexture, View, load_program
from rampfire.systems.plan import CoverPlan
from rampfire.systems.render.ramp_texture import MIX, RampTexture

SAMPLERS = ("ramps", "mixes", "cover", "anchors")
Occlude = Callable[[Program, int], None]
"""Binds what stands on the map for a program, on a texture unit."""
DRIFT_SECONDS = 4
DRIFT_TILES_PER_SECOND = 0.6


class CoverPass:
    """Draws fire and gas."""

    def __init__(self, ctx: ArcadeContext, ramps: RampTexture) -> None:
        self._ramps = ramps
        shaders = "render/ground", "render/cover", SAMPLERS, {"Mix": ("mixes", MIX)}
        self._programs = {is_gas: load_program(ctx, *shaders, GAS=is_gas) for is_gas in (False, True)}
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._density = GrowingTexture(ctx, 2, "f1", smooth=True)

    def draw(self, cover: CoverPlan, view: View, tile_size: tuple[float, float], now: float, occlude: Occlude) -> None:
        """Draw one fire or one gas."""
        (rows, columns), program = cover.rect, self._programs[cover.is_gas]
        self._density.write(cover.density)
        self._bind()
        if not cover.is_gas:
            occlude(program, SAMPLERS.index("anchors"))
        ages = [round(now / DRIFT_SECONDS + lead, 6) % 1 for lead in (0, 0.5)]
        program["drift"] = [age * DRIFT_SECONDS * DRIFT_TILES_PER_SECOND for age in ages]
        program["share"] = 1 - abs(2 * ages[0] - 1)
        program["cover_texel"] = [1 / side for side in self._density.texture.size]
        program["first_tile"] = columns.start, rows.start
        program["tile_count"] = columns.stop - columns.start, rows.stop - rows.start
        program["tile_size"], program["ramp"] = tile_size, cover.ramp
        with view.aiming(program):
            self._geometry.render(program, vertices=4)

    def warm_up(self) -> None:
        """Draw nothing with each program."""
        self._bind()
        for program in self._programs.values():
            program["tile_count"] = 0, 0
            self._geometry.render(program, vertices=4)

    def _bind(self) -> None:
        for unit, texture in enumerate((*self._ramps.textures, self._density, self._density)):
            texture.use(unit)
