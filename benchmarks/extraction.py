"""`rampfire ramp extract` on ever larger pairs, from files to atlas. Usage: uv run benchmarks/extraction.py"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

SIDES = (512, 1024, 2048, 4096)

# Each size runs in a process of its own, so that its peak memory is its own. Linux only.
MEASURE = """
import json, re, sys, time
from rampfire.tools.cli.ramp import command
start = time.perf_counter()
command(["extract", "gray.png", "colored.png", "-o", "ramps.png"], standalone_mode=False)
peak_kb = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(json.dumps([time.perf_counter() - start, peak_kb]))
"""


def main() -> None:
    print("| Pair | Seconds | Nanoseconds a pixel | Peak memory, MB |\n|---|--:|--:|--:|")
    random = np.random.default_rng(0)
    for side in SIDES:
        with tempfile.TemporaryDirectory() as folder:
            # Opaque noise that no ramp explains: every pixel counts, and every one is wrong.
            for name, shape in (("gray", (side, side)), ("colored", (side, side, 3))):
                image = Image.fromarray(random.integers(0, 256, shape, np.uint8)).convert("RGBA")
                image.save(Path(folder) / f"{name}.png", compress_level=1)
            printed = subprocess.check_output([sys.executable, "-c", MEASURE], cwd=folder, text=True)
        seconds, peak_kb = json.loads(printed.splitlines()[-1])
        print(f"| {side}x{side} | {seconds:.2f} | {seconds / side**2 * 1e9:.0f} | {peak_kb / 1000:.0f} |")


if __name__ == "__main__":
    main()
