"""Usage: uv run --group bench benchmarks/growth.py

Each scene at its size and at ten times that, each in a process of its own.
"""

import importlib
import os
import resource
import subprocess
import sys

from rampfire.tools.display import hidden_window

SCENES = {
    "crowd": "10,000 creatures",
    "shards": "100,000 shards",
    "maps": "A reveal of 65,536 tiles",
    "hexes": "10,000 hexes",
    "lights": "200 lights",
    "lists": "A list of 10,000, 100 affected",
}


def measure(scene: str, times: int) -> None:
    """Prints the update, the frame, and the peak memory above that of an empty stage."""
    hidden_window(1280, 720)
    from harness import Rival, race

    from rampfire.systems.stage import Stage

    module, stage = importlib.import_module(scene), Stage()
    race({"empty": Rival(stage.update, stage.draw)}, 1)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    timing = race({scene: module.grown(times)}, 3)[scene]
    print(timing.update_ms, timing.frame_ms, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024)


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    print("| Scene | Update, ms | At 10x | Frame, ms | At 10x | Memory, MB | At 10x |\n|---" + "|--:" * 6 + "|")
    for scene, title in SCENES.items():
        sizes = [subprocess.check_output([sys.executable, __file__, scene, times]).split() for times in ("1", "10")]
        cells = [f"{float(it):.3g}" for pair in zip(*sizes, strict=True) for it in pair]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
