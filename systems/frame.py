"""The one order in which a frame is made. Start reading here.

    world ─▶ sync ─▶ animate ─▶ effects ─▶ light(view) ─▶ draw ─▶ post
             (scene)  (timeline) (decides;  (per camera)   (arcade.gl)
                                 no GL)

`run_frame` is the first half, which ends in the draw plan. `Stage.update`, `esper.process()` and the tests all go
through it. The second half is `RenderSystem.draw`, which runs once for each camera and draws that plan.
"""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from rampfire.components import checks
from rampfire.systems.scene import Scene
from rampfire.systems.scene.collector import pause_collector
from rampfire.systems.timeline import Timeline


class Effects(Protocol):
    """An `EntityEffectSystem`."""

    def decide(self) -> None:
        """Route and build the looks of the entities that changed, and ease them all."""

    def raise_failure(self) -> None:
        """Raise the error of a look that could not be built, if there is one."""


def run_frame(scene: Scene, timeline: Timeline, effects: Effects, delta_time: float) -> None:
    """Notice what changed, date it now, and then let `delta_time` pass."""
    checks.not_negative("delta_time", delta_time)
    animate, plan = partial(timeline.advance, delta_time), partial(write_plan, scene, timeline, effects)
    resume_collector = pause_collector()
    _run_all(scene.sync, animate, plan, timeline.bursts.call_back, resume_collector)
    effects.raise_failure()


def write_plan(scene: Scene, timeline: Timeline, effects: Effects) -> None:
    """Bring the plan to the clock's time. A draw does this again if a seek or a burst has come since the update."""
    timeline.pose()
    effects.decide()
    scene.resolve()


def _run_all(first: Callable[[], object], *rest: Callable[[], object]) -> None:
    """Run each step, even if an earlier one raises, so that one bad entity holds up nothing else."""
    try:
        first()
    finally:
        if rest:
            _run_all(*rest)
