"""From starting Python to the end of the first frame: the sample, against an empty arcade window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from harness import Result

ROUNDS = 9
_FIRST_FRAME = """
import os

def draw_once(window, *_args, **_kwargs):
    window.on_update(0)
    window.on_draw()
    window.flip()
    window.ctx.finish()
    os._exit(0)

def stop_after_one_frame():
    import arcade
    arcade.Window.run = draw_once
"""
PROGRAMS = {
    "empty": "stop_after_one_frame(); import arcade; arcade.Window(1280, 720, antialiasing=False).run()",
    "ours": """
import contextlib, pathlib, platformdirs, rampfire.tools.display as display
# The command sets pyglet's options before it imports arcade, so arcade must not be imported ahead of it.
starting_gl = display.starting_gl

@contextlib.contextmanager
def starting_gl_and_then_stopping():
    with starting_gl():
        yield
    stop_after_one_frame()

display.starting_gl = starting_gl_and_then_stopping
display.has_display, platformdirs.user_data_path = lambda: True, lambda *_, **__: pathlib.Path()
from rampfire.tools.cli import main
main()
""",
}


def launch_ms(program: str, bytecode: str) -> float:
    """It inherits this process's backend, and its empty folder holds no save."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", _FIRST_FRAME + program], cwd=folder, env=environment, check=True)
        return (time.perf_counter() - start) * 1000


def run() -> Iterator[Result]:
    # The first round only compiles the bytecode, which an installed package has.
    with tempfile.TemporaryDirectory() as bytecode:
        rounds = [[launch_ms(program, bytecode) for program in PROGRAMS.values()] for _ in range(ROUNDS + 1)][1:]
    empty_ms, ours_ms = map(statistics.median, zip(*rounds, strict=True))
    yield Result("the sample's first frame", ours_ms, "an empty window", empty_ms, 1 / 2)
