"""An 80x50 console that is rewritten every frame, beside tcod's own renderer, which is SDL's on the same OpenGL driver.

SDL and pyglet each suppose that the current GL context is theirs, so tcod runs in a second process. The two take turns.
"""

import ctypes
import itertools
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tcod.console
import tcod.context
import tcod.tileset
from PIL import Image
from tcod.cffi import ffi, lib

COLUMNS, ROWS = 80, 50
ROUNDS, FRAMES = 20, 12
SHARES = {"every cell changes": 1.0, "2% of cells change": 0.02}
"""tcod draws only the cells that differ from the last frame's, so the second is its best case."""


def rewriter(console: tcod.console.Console, share: float) -> Callable[[], None]:
    """A game's own work: to write all of a console's cells, of which this share are new."""
    random, shape = np.random.default_rng(0), (8, ROWS, COLUMNS)
    screens = np.zeros(shape, console.rgba.dtype)
    screens["ch"] = random.integers(33, 127, shape)
    for name in ("fg", "bg"):
        screens[name] = random.integers((0, 0, 0, 255), 256, (*shape, 4))
    are_still = random.random((ROWS, COLUMNS)) >= share
    screens[:, are_still] = screens[0, are_still]
    # As plain numbers, since numpy copies records slowly, and that would hide the renderers' difference.
    cells, turns = console.rgba.view(np.uint32), itertools.cycle(screens.view(np.uint32))
    return lambda: np.copyto(cells, next(turns))


def write_sheet(path: Path) -> None:
    """A sheet of 7x14 glyphs, so that the console fits the window at a texel to a pixel."""
    import arcade

    from rampfire.components import Font
    from rampfire.systems.assets import Images

    font = Font(arcade.resources.resolve(":system:fonts/ttf/Liberation/Liberation_Mono_Regular.ttf"), size=12)
    glyphs = Images().frames(font).pixels
    cells = np.array([glyphs[code][..., 3] for code in tcod.tileset.CHARMAP_CP437])
    Image.fromarray(np.block([list(row) for row in np.split(cells, 16)])).save(path)


def serve_tcod(sheet: str, share: float, width: int, height: int) -> None:
    """For each line of input, draw some frames and print their milliseconds."""
    logging.getLogger("tcod.sdl").setLevel(logging.ERROR)
    tileset = tcod.tileset.load_tilesheet(sheet, 16, 16, tcod.tileset.CHARMAP_CP437)
    rewrite = rewriter(console := tcod.console.Console(COLUMNS, ROWS), share)
    with tcod.context.new(width=width, height=height, tileset=tileset, vsync=False) as context:
        finish = ctypes.CFUNCTYPE(None)(int(ffi.cast("uintptr_t", lib.SDL_GL_GetProcAddress(b"glFinish"))))

        def frame_ms() -> float:
            start = time.perf_counter()
            rewrite()
            context.present(console, keep_aspect=True, integer_scaling=True)
            finish()
            return (time.perf_counter() - start) * 1000

        for _ in sys.stdin:
            print(*[frame_ms() for _ in range(FRAMES + 1)][1:], flush=True)


def race_tcod(sheet: Path, share: float) -> tuple[float, float]:
    """The median frames, ours and tcod's, in milliseconds."""
    import esper
    from harness import HEIGHT, WIDTH, Rival, fresh_world, time_frame

    from rampfire.components import Font, TileMap
    from rampfire.systems.assets import cell_size
    from rampfire.systems.stage import Stage

    fresh_world()
    console, font = tcod.console.Console(COLUMNS, ROWS), Font(sheet)
    stage = Stage(tile_size=cell_size(font))
    esper.create_entity(TileMap.from_console(console.rgb, font))
    rival, ours, theirs = Rival(stage.update, stage.draw, rewriter(console, share)), [], []
    command = [sys.executable, __file__, *map(str, (sheet, share, WIDTH, HEIGHT))]
    settings = {"SDL_RENDER_DRIVER": "opengl"}
    settings |= {"SDL_VIDEODRIVER": "offscreen"} if sys.platform == "linux" else {}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | settings, text=True, **pipes) as child:
        for _ in range(ROUNDS):
            print(file=child.stdin, flush=True)
            theirs += map(float, child.stdout.readline().split())
            ours += [time_frame(rival)[1] for _ in range(FRAMES + 1)][1:]
    stage.close()
    return statistics.median(ours), statistics.median(theirs)


def run() -> Iterator[Any]:
    # Here, so that tcod's process never imports arcade.
    from harness import HAS_PIXELS, Result

    with tempfile.TemporaryDirectory() as folder:
        write_sheet(sheet := Path(folder) / "font.png")
        for name, share in SHARES.items():
            ours_ms, tcod_ms = race_tcod(sheet, share)
            target = None if HAS_PIXELS or share < 1 else 1
            yield Result(f"80x50 console, {name}: frame", ours_ms, "tcod on SDL's OpenGL", tcod_ms, target)


if __name__ == "__main__":
    serve_tcod(sys.argv[1], float(sys.argv[2]), *map(int, sys.argv[3:]))
