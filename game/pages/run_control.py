"""What a page may ask of the run."""

from typing import TYPE_CHECKING, Protocol

from rampfire.game.rules.cues import Cue
from rampfire.game.rules.state import Game
from rampfire.game.storage import Save, Stored

# The title imports this module, and must not wait for the stage.
if TYPE_CHECKING:
    from rampfire.game.show.scene import Scene
    from rampfire.systems.stage import Stage


class RunControl(Protocol):
    """The stage, and the turning points of a run. Each leads to another page, which the caller need not know."""

    stage: "Stage"

    def begin(self, given_up: Stored[Save] | None = None) -> None: ...
    def resume(self, stored: Stored[Save]) -> None: ...
    def descend(self, scene: "Scene", turn: list[Cue]) -> None: ...
    def end(self, game: Game) -> None: ...
