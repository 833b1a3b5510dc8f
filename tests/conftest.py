import itertools
import os
import shutil
import subprocess
import sys

import esper
import pytest
from samples import write_sheets
from support import needs

from rampfire.components import RampfireError
from rampfire.tools.cli import main
from rampfire.tools.display import hidden_window

# The most that every desktop has. Mesa would otherwise offer 4.5.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")

# The window comes before any test module, because arcade chooses its backend on import.
try:
    WINDOW, NO_GL = hidden_window(), ""
except RampfireError as error:
    WINDOW, NO_GL = None, str(error)

_worlds = itertools.count()


@pytest.fixture(autouse=True)
def world():
    esper.switch_world(name := f"test {next(_worlds)}")
    yield name
    esper.switch_world("default")
    esper.delete_world(name)


@pytest.fixture
def window():
    needs(WINDOW, NO_GL)
    return WINDOW


@pytest.fixture
def make_stage(window):
    from rampfire.systems.stage import Stage

    stages = []

    def make(tile_size=16, seed=0):
        stages.append(Stage(tile_size=tile_size, seed=seed))
        return stages[-1]

    yield make
    for stage in stages:
        stage.close()


@pytest.fixture
def stage(make_stage):
    return make_stage()


@pytest.fixture
def rampfire(monkeypatch, tmp_path, capsys):
    """Runs the command in this process and in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(command):
        monkeypatch.setattr(sys, "argv", ["rampfire", *command.split()])
        with pytest.raises(SystemExit) as exit_info:
            main()
        if exit_info.value.code:
            raise exit_info.value
        return capsys.readouterr().out

    return run


@pytest.fixture
def folder(tmp_path):
    return write_sheets(tmp_path)


@pytest.fixture
def display():
    needs(all(map(shutil.which, ("Xvfb", "xdotool", "xrdb"))), "a real window needs Xvfb, xdotool and xrdb")
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as announced:
            yield f":{announced.readline().strip()}"
        server.terminate()


@pytest.fixture
def gl(window):
    from pyglet import gl

    return gl


@pytest.fixture
def count_calls(gl, monkeypatch):
    def count(*names):
        calls = []
        for name in names:
            real = getattr(gl, name)
            monkeypatch.setattr(gl, name, lambda *args, real=real: (calls.append(args), real(*args))[1])
        return calls

    return count
