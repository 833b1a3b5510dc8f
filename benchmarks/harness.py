"""Times rivals in turns within one run, so that the machine's moods fall on all of them alike."""

import itertools
import os
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import arcade
import esper

WIDTH, HEIGHT = 1280, 720
DELTA_TIME = 1 / 60
BACKGROUND = (16, 14, 24, 255)
HAS_PIXELS = not os.environ.get("GALLIUM_NOOP")
"""Without them, Mesa accepts every GL call and draws nothing, which leaves what a player with a GPU feels."""
_worlds = itertools.count()


def nothing(*_args: object) -> None:
    pass


def fresh_world() -> str:
    name = f"bench {next(_worlds)}"
    esper.switch_world(name)
    return name


@dataclass
class Rival:
    update: Callable[[float], object] = nothing
    draw: Callable[[], object] = nothing
    change: Callable[[], object] = nothing
    """What the game does to the world before each update. It counts in the frame, not in the update."""
    world: str = field(default_factory=lambda: esper.current_world)
    clears: bool = True
    """Must the window be cleared for it? Not if it does so itself, or draws elsewhere."""


@dataclass(frozen=True)
class Timing:
    update_ms: float
    frame_ms: float


@dataclass(frozen=True)
class Result:
    scene: str
    ours_ms: float
    peer: str
    peer_ms: float
    target: float | None = None
    """The least that peer / ours should be."""
    aim: float | None = None
    """What to press on to, once the target is met."""


def race(rivals: dict[str, Rival], rounds: int = 6, frames: int = 6) -> dict[str, Timing]:
    """Medians. Each turn is a few frames in a row, after one that is not counted."""
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, rival in rivals.items():
            esper.switch_world(rival.world)
            samples[name] += [time_frame(rival) for _ in range(frames + 1)][1:]
    return {name: Timing(*map(statistics.median, zip(*pairs, strict=True))) for name, pairs in samples.items()}


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def time_frame(rival: Rival) -> tuple[float, float]:
    """Its update and its whole, in milliseconds."""
    window = arcade.get_window()

    def draw() -> None:
        if rival.clears:
            window.clear(color=BACKGROUND)
        rival.draw()
        window.ctx.finish()

    change_ms = milliseconds(rival.change)
    update_ms = milliseconds(lambda: rival.update(DELTA_TIME))
    return update_ms, change_ms + update_ms + milliseconds(draw)
