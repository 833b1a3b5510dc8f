"""Builds small_game/ with PyInstaller's defaults, as a folder and as one file. Each must draw what the script draws.

Usage: python .ci/frozen.py [FOLDER]

It needs a display, and rampfire's wheel and PyInstaller installed. The builds are kept in FOLDER, if one is given.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from PyInstaller.archive.readers import pkg_archive_contents

from rampfire.tools.freezing import SAMPLE_DATA

UNWANTED = (
    *("rampfire.game", "rampfire.tools", *(f"rampfire.data.{name}" for name in SAMPLE_DATA)),
    *("click", "platformdirs", "pytest", "rich", "watchdog"),
)
"""What only the sample, the studio, the command line or the test kit needs."""


def build(folder: Path, kind: str) -> Path:
    """The program that PyInstaller makes. Both kinds share their work folder, so the game is analyzed once."""
    options = [f"--{kind}", "--add-data", "art:art", "--distpath", kind, "--noconfirm"]
    quiet = os.environ | {"PYI_LOG_LEVEL": "ERROR"}
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, "game.py"], cwd=folder, env=quiet, check=True)
    home = folder / kind / "game" if kind == "onedir" else folder / kind
    return home / ("game.exe" if sys.platform == "win32" else "game")


def picture_from(*command: str | Path) -> np.ndarray:
    """What a game draws, when it is started in an empty folder."""
    with tempfile.TemporaryDirectory() as empty:
        subprocess.run([*command, "frames.png"], cwd=empty, check=True, timeout=300)
        with Image.open(Path(empty, "frames.png")) as image:
            return np.array(image)


def unwanted_in(program: Path) -> list[str]:
    """The modules and files in a one-file program that it should do without."""
    names = (name.replace("\\", ".").replace("/", ".") for name in pkg_archive_contents(program))
    return [name for name in names if any(f"{name}.".startswith(f"{it}.") for it in UNWANTED)]


def check(folder: Path) -> None:
    # Wine 8 lacks the call that the default way of copying makes.
    shutil.copytree(Path(__file__).with_name("small_game"), folder, copy_function=shutil.copy, dirs_exist_ok=True)
    expected = picture_from(sys.executable, folder / "game.py")
    if len(np.unique(expected[..., 0])) < 200:
        sys.exit("the script itself draws next to nothing")
    programs = {kind: build(folder, kind) for kind in ("onedir", "onefile")}
    shutil.rmtree(folder / "art")
    for kind, program in programs.items():
        if not np.array_equal(picture_from(program), expected):
            sys.exit(f"the {kind} build does not draw what the script draws")
        print(f"The {kind} build draws what the script draws.")
    if unwanted := unwanted_in(programs["onefile"]):
        sys.exit(f"the build carries what no game needs: {', '.join(unwanted)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(sys.argv[1] if sys.argv[1:] else scratch).absolute())
