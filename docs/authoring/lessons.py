"""Follows the tutorial or a recipe as a reader does, so that the code on the page is the code that runs.

A code block says in its first line what to do with it:

    # main.py                       a whole file
    # Add to the end of main.py     more of one
    # In main.py                    a diff, whose pieces are separated by a line of three dots

Run this file to copy the tutorial's finished game into `examples/tutorial`.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parent.parent
TUTORIAL = DOCS / "tutorial.md"
FINISHED = DOCS.parent / "examples" / "tutorial"
INSTRUCTION = re.compile(r"# (Add to the end of |In )?(\w+\.py)\n")

WALK = "RIGHT RIGHT RIGHT RIGHT"
STEP_PLAYS = {
    1: "1.3 shot",
    2: "1.3 shot",
    3: f"{WALK} 0.5 RIGHT 0.05 shot",
    4: f"{WALK} {WALK} 1 shot",
    5: f"{WALK} {WALK} 0.62 shot",
    6: f"{WALK} RIGHT 0.5 D 1.4 shot",
    7: f"{WALK} RIGHT 1 SPACE 0.58 shot",
}
"""What is done in each step of the tutorial that has a window: keys, seconds to wait, and pictures to take."""

RECIPE_PLAYS = {
    "character-pack": "0.5 shot SPACE 0.6 shot",
    "tiled-map": "0.5 shot UP RIGHT 1 shot",
    "tcod-game": "0.5 shot RIGHT RIGHT 1 shot",
    "arcade-game": "0.5 shot SPACE 1 SPACE 0.01 SPACE 0.22 shot",
    "health-bar": "0.5 shot SPACE 1.5 SPACE 0.75 shot",
    "sound": "0.5 shot SPACE 0.42 shot 0.5",
    "camera": "0.5 shot RIGHT RIGHT RIGHT EQUAL MINUS SPACE 1.5 shot",
    "saving": "RIGHT RIGHT RIGHT RIGHT RIGHT S 1 shot LEFT LEFT LEFT LEFT 1 shot L 1 shot",
    "esper-process": "0.5 shot SPACE 2.2 shot",
}


def follow(text: str) -> dict[str, str]:
    """The files that a reader has at the end of some Markdown, by name."""
    files: dict[str, str] = {}
    for block in re.findall(r"^```(?:python|diff)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if instruction := INSTRUCTION.match(block):
            (verb, name), code = instruction.groups(), block[instruction.end() :]
            if verb == "In ":
                files[name] = _patched(files[name], code)
            elif verb:
                files[name] += "\n" * (1 if code.startswith(" ") else 2) + code
            else:
                files[name] = code
    return files


def tutorial_files(step: int) -> dict[str, str]:
    """The files that a reader has after a step of the tutorial."""
    return follow(TUTORIAL.read_text("utf-8").partition(f"\n## {step + 1}. ")[0])


def recipe_files(name: str) -> dict[str, str]:
    """The files that a reader has after a recipe."""
    return follow((DOCS / "recipes" / f"{name}.md").read_text("utf-8"))


def write(files: dict[str, str], folder: Path) -> None:
    """Put a reader's files in a folder."""
    for name, code in files.items():
        (folder / name).write_text(code, "utf-8", newline="\n")


def play(folder: Path, script: str) -> tuple[list[Image.Image], str]:
    """Run a folder's `main.py`, and return the pictures that were taken and what was printed."""
    with tempfile.TemporaryDirectory() as shots:
        printed = run_python(folder, Path(__file__).with_name("play.py"), shots, *script.split())
        return [Image.open(path).convert("RGB") for path in sorted(Path(shots).iterdir())], printed


def run_python(folder: Path, *arguments: object) -> str:
    """Run Python in a folder, with no sound and, on Linux, no display. Returns what it printed."""
    settings = {"PYGLET_AUDIO": "silent"} | ({"ARCADE_HEADLESS": "1"} if sys.platform == "linux" else {})
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | settings, capture_output=True, encoding="utf-8", timeout=180
    )
    if done.returncode:
        raise RuntimeError(done.stdout + done.stderr)
    return done.stdout


def _patched(code: str, diff: str) -> str:
    for piece in diff.split("...\n"):
        lines = [line or " " for line in piece.splitlines()]
        old, new = ("".join(f"\n{line[1:]}" for line in lines if line[0] != sign) + "\n" for sign in "+-")
        if (count := len(re.findall(f"(?={re.escape(old)})", f"\n{code}"))) != 1:
            raise ValueError(f"a reader would find these lines {count} times:{old}")
        code = f"\n{code}".replace(old, new)[1:]
    return code


if __name__ == "__main__":
    write(follow(TUTORIAL.read_text("utf-8")), FINISHED)
