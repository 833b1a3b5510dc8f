"""pytest fixtures. There is no entry point, so a project that does not ask for them never loads this."""

import os
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import pytest

from rampfire.components import RampfireError
from rampfire.systems.effects import EntityEffectSystem
from rampfire.tools.display import go_headless, has_display, hidden_window
from rampfire.tools.testing.frames import Frame, compare_with_reference
from rampfire.tools.worlds import fresh_world

if TYPE_CHECKING:
    import arcade

    from rampfire.systems.stage import Stage

SOFTWARE_RENDERER = "llvmpipe"

# arcade chooses its backend when a test module first imports it.
if not has_display():
    go_headless()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--update-references", action="store_true", help="Save rampfire's frames as their references.")


@pytest.fixture
def world() -> Iterator[str]:
    """An empty esper world, current for this test alone."""
    with fresh_world() as name:
        yield name


@pytest.fixture
def effects(world: str) -> Iterator[EntityEffectSystem]:
    """The deciding system alone, which needs no GL."""
    yield (system := EntityEffectSystem(tile_size=16))
    system.close()


@pytest.fixture
def window() -> "arcade.Window":
    """One hidden window for all tests. Where there is no GL the test is skipped, but with CI set it fails."""
    try:
        return hidden_window()
    except RampfireError as error:
        reason = str(error)
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture
def make_stage(window: "arcade.Window", world: str) -> Iterator[Callable[..., "Stage"]]:
    """Makes stages, of 16 px tiles by default, and closes them afterward."""
    from rampfire.systems.stage import Stage

    stages = []

    def make(tile_size: float = 16, seed: int = 0, **options: Any) -> Stage:
        stages.append(Stage(tile_size, seed, **options))
        return stages[-1]

    yield make
    for stage in stages:
        stage.close()


@pytest.fixture
def stage(make_stage: Callable[..., "Stage"]) -> "Stage":
    return make_stage()


@pytest.fixture
def reference(request: pytest.FixtureRequest, window: "arcade.Window") -> Callable[..., None]:
    """Compares a frame with references/FILE/TEST.png beside the test's file. Give a `name` to each of several."""

    def compare(actual: Frame, name: str = "", *, within: float = 2, spare: int = 0) -> None:
        __tracebackhide__ = True
        # Every GPU rounds in its own way, so only the software renderer can be held to a picture.
        if SOFTWARE_RENDERER not in window.ctx.info.RENDERER:
            pytest.skip(f"references are compared on {SOFTWARE_RENDERER} only; on Linux, set LIBGL_ALWAYS_SOFTWARE=1")
        title = re.sub(r"[^\w=-]+", "-", f"{request.node.nodeid.partition('::')[2]}-{name}").strip("-")
        path = request.path.parent / "references" / request.path.stem / f"{title}.png"
        compare_with_reference(
            actual, path, within=within, spare=spare, update=request.config.getoption("--update-references")
        )

    return compare
