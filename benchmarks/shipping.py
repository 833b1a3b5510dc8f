"""What rampfire adds to a game's download and to its start, beside a bare arcade game.

Usage: uv run --no-editable --group ship benchmarks/shipping.py

It needs a display. Each game is built with PyInstaller's defaults, and the times are medians of alternating launches.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROUNDS = 31
_GAME = """
import os, time
start = time.perf_counter()
import arcade
{imports}
print(time.perf_counter() - start, flush=True)
window = arcade.Window(640, 360, antialiasing=False)
{drawing}
window.flip()
window.ctx.finish()
os._exit(0)
"""
_SPRITE = "sprites = arcade.SpriteList(); sprites.append(arcade.SpriteSolidColor(16, 16)); sprites.draw()"
GAMES = {
    "Bare arcade": _GAME.format(imports="", drawing=_SPRITE),
    "arcade, esper and numpy": _GAME.format(imports="import esper, numpy", drawing=_SPRITE),
    "A burning orc": _GAME.format(
        imports="import esper\n"
        "from rampfire.components import Burning, Position, Sprite\n"
        "from rampfire.systems.stage import Stage",
        drawing="esper.create_entity(Position(3, 2), Sprite('orc'), Burning())\n"
        "stage = Stage(tile_size=16); stage.update(1); stage.draw()",
    ),
}


def build(folder: Path, code: str) -> tuple[float, float]:
    """The size of a game's folder in MB, as it is and zipped. A symbolic link counts for nothing."""
    folder.mkdir()
    (folder / "game.py").write_text(code)
    quiet = os.environ | {"PYI_LOG_LEVEL": "ERROR"}
    # Pillow's type hints bring numpy into any build where it is installed, which beside bare arcade it would not be.
    options = [] if "esper" in code else ["--exclude-module", "numpy"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, "game.py"], cwd=folder, env=quiet, check=True)
    files = [it for it in (folder / "dist").rglob("*") if it.is_file() and not it.is_symlink()]
    with zipfile.ZipFile(folder / "game.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file, file.relative_to(folder))
    return sum(it.stat().st_size for it in files) / 1e6, (folder / "game.zip").stat().st_size / 1e6


def launch(folder: Path) -> tuple[float, float]:
    """In ms: the script's imports, and the frozen game from its start to the end of its first frame."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYGLET_AUDIO": "silent"}

    def run(*command: str | Path) -> str:
        return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout

    imports_seconds, start = float(run(sys.executable, folder / "game.py")), time.perf_counter()
    run(folder / "dist" / "game" / "game")
    return imports_seconds * 1000, (time.perf_counter() - start) * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(number)) for number in range(len(GAMES))]
        sizes = list(map(build, folders, GAMES.values()))
        # The first round only compiles the bytecode, and fills the driver's shader cache.
        rounds = [list(map(launch, folders)) for _ in range(ROUNDS + 1)][1:]
    times = [map(statistics.median, zip(*launches, strict=True)) for launches in zip(*rounds, strict=True)]
    rows = [(*size, *medians) for size, medians in zip(sizes, times, strict=True)]
    print("| Game | Folder, MB | Zipped, MB | Imports, ms | First frame, frozen, ms |\n|---|--:|--:|--:|--:|")
    for name, row in zip(GAMES, rows, strict=True):
        cells = (f"{value:.0f} ({value / bare:.2f}x)" for value, bare in zip(row, rows[0], strict=True))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
