"""Usage: uv run benchmarks/soak.py [FRAMES]

100,000 frames of churn, a third as many under fire that never stops, and then 50 of the sample's floors. It fails
unless memory and GL objects level off.
"""

import ctypes
import gc
import itertools
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import esper
import numpy as np

from rampfire.tools.display import any_window, hidden_window

sys.path.append(str(Path(__file__).parent.parent / "tests"))
SAMPLES, FLOORS, MOST_CREATURES = 10, 50, 30
SLACK_MB, SLACK_OBJECTS = 16, 8


def held() -> tuple[int, int]:
    """Resident megabytes, on Linux, and GL objects."""
    ctx = any_window().ctx
    gc.collect()
    ctx.gc()
    ctypes.CDLL(None).malloc_trim(0)  # or what was freed would still count
    counts = (getattr(ctx.stats, kind) for kind in ("texture", "program", "vertex_array", "buffer", "framebuffer"))
    return int(Path("/proc/self/statm").read_text().split()[1]) >> 8, sum(made - freed for made, freed in counts)


def churn(frames: int) -> Iterator[tuple[int, int]]:
    from machine import Host, random_moves

    from rampfire.components import Sprite
    from rampfire.systems.stage import Stage

    host = Host(Stage(16))
    for number, move in enumerate(itertools.islice(random_moves(0), frames), 1):
        if move[0] != "create" or len(esper.get_component(Sprite)) < MOST_CREATURES:
            host.make(move)
        host.update(0, 1 / 60)
        host.picture()
        if number % (frames // SAMPLES) == 0:
            yield held()
    host.stage.close()


def steady_fire(frames: int) -> Iterator[tuple[int, int]]:
    """Five missiles a second on a 1024x1024 map, each slow enough that the timeline is never idle."""
    from rampfire.components import Position, Sprite, TileMap, cues
    from rampfire.systems.stage import Stage

    esper.clear_database()
    esper.create_entity(TileMap(np.zeros((1024, 1024), np.uint8), ["floor"]))
    stage, target = Stage(16), esper.create_entity(Position(30, 20), Sprite("orc"))
    for number in range(frames):
        if number % 12 == 0:
            turn = cues.Missile((2, number % 37), target, speed=20), cues.Hit(target, number % 999)
            stage.timeline.play(*turn, hurry=False)
        stage.update(1 / 60)
        assert stage.timeline.busy
        if number % 12 == 0:
            stage.draw()
        if (number + 1) % (frames // SAMPLES) == 0:
            yield held()
    stage.close()


def floors() -> Iterator[tuple[int, int]]:
    from rampfire.game.app import App
    from rampfire.game.rules.actions import Descend
    from rampfire.game.rules.bot import Bot
    from rampfire.game.rules.worlds import new_game
    from rampfire.game.ui.display import Display

    with tempfile.TemporaryDirectory() as folder:
        app = App(Display((1280, 720)), Path(folder))
    for seed in range(FLOORS // 5):
        app.run.watch(game := new_game(seed))
        for _ in range(5):
            game.level.fragment, game.hero.spot, game.hero.health = None, game.level.stairs, 999
            for turn in range(15):
                app.page.act(Bot().choose(game) if turn else Descend())
                app.update(0.1)
                app.draw()
        assert game.level.depth == 5
        yield held()


def main() -> None:
    hidden_window(1280, 720)
    frames = int(sys.argv[1]) if sys.argv[1:] else 100_000
    for name, samples in (("churn", churn(frames)), ("steady fire", steady_fire(frames // 3)), ("floors", floors())):
        megabytes, objects = zip(*samples, strict=True)
        print(f"{name}: MB {megabytes}, GL objects {objects}", flush=True)
        for counts, slack in ((megabytes, SLACK_MB), (objects, SLACK_OBJECTS)):
            if counts[-1] > max(counts[: SAMPLES // 2]) + slack:
                sys.exit(f"{name} is still growing in its second half")


if __name__ == "__main__":
    main()
