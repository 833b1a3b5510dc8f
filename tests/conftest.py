import os
import shutil
import subprocess
import sys

import pytest
from samples import write_sheets
from support import needs

from rampfire.components import RampfireError
from rampfire.tools.cli import main
from rampfire.tools.display import go_headless, starting_gl

# The most that every desktop has. Mesa would otherwise offer 4.5.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")

pytest_plugins = ["pytester", "rampfire.tools.testing.plugin", "hosting"]
# Even on a desktop, so that the tests are the same everywhere.
go_headless()


class WithoutArcade:
    """An import hook for a machine with no GL libraries. It skips each test, or file of them, that imports arcade."""

    def __init__(self, reason):
        self.reason = reason

    def find_spec(self, name, *_):
        if name in ("arcade", "pyglet.gl"):
            pytest.skip(self.reason, allow_module_level=True)


def pytest_sessionstart():
    try:
        with starting_gl():
            import arcade  # noqa: F401
    except RampfireError as error:
        if os.environ.get("CI"):
            raise pytest.UsageError(error) from None
        sys.meta_path.insert(0, WithoutArcade(str(error)))


@pytest.fixture(autouse=True, scope="session")
def _bytecode_cache(tmp_path_factory, worker_id):
    """Where Python may not save bytecode beside the source, the programs that tests start keep it in one folder.

    Each would otherwise compile numpy and arcade anew, which takes longer than most of them run.
    """
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            own = tmp_path_factory.getbasetemp()
            patch.setenv("PYTHONPYCACHEPREFIX", str((own if worker_id == "master" else own.parent) / "bytecode"))
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(autouse=True)
def _own_world(world):
    pass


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
    programs = ("Xvfb", "xdotool", "xrdb", "setxkbmap")
    needs(all(map(shutil.which, programs)), f"a real window needs {', '.join(programs)}")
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
