"""Usage: uv run --group bench benchmarks/run.py [crowd] [shards] [maps] [hexes] [lights] [fight] [lists] [startup]"""

import importlib
import os
import sys

from rampfire.tools.display import hidden_window

SCENES = ("crowd", "shards", "maps", "hexes", "lights", "fight", "lists", "startup")


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    window = hidden_window(1280, 720)
    print(f"{window.ctx.info.RENDERER}, {os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    print("| Scene | Ours, ms | Against | Its ms | Its time / ours | Target |\n|---|--:|---|--:|--:|---|")
    for scene in sys.argv[1:] or SCENES:
        for result in importlib.import_module(scene).run():
            ratio = result.peer_ms / result.ours_ms
            verdict = f"{result.target:.3g}, {'met' if ratio >= result.target else 'MISSED'}" if result.target else ""
            row = f"{result.ours_ms:.4g} | {result.peer} | {result.peer_ms:.4g} | {ratio:.3g} | {verdict}"
            print(f"| {result.scene} | {row} |", flush=True)


if __name__ == "__main__":
    main()
