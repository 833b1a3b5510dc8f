"""From starting Python to the end of the first frame: the sample, against an empty arcade window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Result

from rampfire.game.rules.worlds import new_game
from rampfire.game.storage import Save, Store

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


def launch_ms(program: str, bytecode: str, *, has_save: bool = False) -> float:
    """It inherits this process's backend."""
    with tempfile.TemporaryDirectory() as folder:
        if has_save:
            Store(Path(folder), "run", "a saved game", Save).save(Save.of(new_game(0), []))
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", _FIRST_FRAME + program], cwd=folder, env=environment, check=True)
        return (time.perf_counter() - start) * 1000


def run() -> Iterator[Result]:
    # The first round only compiles the bytecode, which an installed package has.
    with tempfile.TemporaryDirectory() as bytecode:
        launches = ((PROGRAMS["empty"], False), (PROGRAMS["ours"], False), (PROGRAMS["ours"], True))
        rounds = [[launch_ms(it, bytecode, has_save=saved) for it, saved in launches] for _ in range(ROUNDS + 1)][1:]
    empty_ms, ours_ms, returning_ms = map(statistics.median, zip(*rounds, strict=True))
    yield Result("the sample's first frame", ours_ms, "an empty window", empty_ms, 1 / 2)
    yield Result("the same, with a saved run", returning_ms, "an empty window", empty_ms, 1 / 2)
