"""Usage: uv run --group bench benchmarks/run.py [SCENE ...]

With no scene it runs them all, and then `motion` again without pixels, as `GALLIUM_NOOP=1` in front of it would.
"""

import importlib
import os
import subprocess
import sys

from rampfire.tools.display import hidden_window

SCENES = ("crowd", "shards", "maps", "worlds", "marks", "hexes", "lights", "fight", "lists", "startup", "motion")


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    window = hidden_window(1280, 720)
    from harness import HAS_PIXELS  # it imports arcade, which must come after the window

    pixels = "with" if HAS_PIXELS else "without"
    print(f"\n{window.ctx.info.RENDERER}, {pixels} pixels, {os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    print("| Scene | Ours, ms | Against | Its ms | Its time / ours | Target |\n|---|--:|---|--:|--:|---|")
    for scene in sys.argv[1:] or SCENES:
        for result in importlib.import_module(scene).run():
            ratio = result.peer_ms / result.ours_ms
            goals = filter(None, (result.target, result.aim))
            verdicts = (f"{goal:.3g}, {'met' if ratio >= goal else 'MISSED'}" for goal in goals)
            row = f"{result.ours_ms:.4g} | {result.peer} | {result.peer_ms:.4g} | {ratio:.3g}"
            print(f"| {result.scene} | {row} | {'; '.join(verdicts)} |", flush=True)
    if HAS_PIXELS and not sys.argv[1:]:
        subprocess.run([sys.executable, __file__, "motion"], env={**os.environ, "GALLIUM_NOOP": "1"}, check=True)


if __name__ == "__main__":
    main()
