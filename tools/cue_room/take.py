"""One playing of a cue in the room."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from rampfire.components import Effect, Sprite, cues
from rampfire.systems.stage import Stage
from rampfire.tools.cue_room.room import Room, follow_rules_of, set_up_for
from rampfire.tools.worlds import OwnWorld, empty_stage


class Take:
    """The room, on a stage and in a world of its own. Call its other methods inside `in_world`."""

    def __init__(
        self, room: Room, sprite: Sprite, *, tile_px: int = 16, seed: int = 0,
        worn: Sequence[Effect] = (),
    ) -> None:  # fmt: skip
        self.room, self._world = room, OwnWorld("take")
        self._sprite, self._worn = sprite, worn
        with self.in_world():
            self.level = room.furnish(sprite, worn)
            self.stage = Stage(tile_px, seed)

    def start_over(self, room: Room) -> None:
        """Furnish a room anew, at time 0. Particles are seeded by how many came before, so only a new take is exact."""
        self.stage.settle()
        # Long enough for the limit on flashes to forget those so far.
        self.stage.update(2)
        empty_stage(self.stage)
        self.room, self.level = room, room.furnish(self._sprite, self._worn)

    def set_up(self, cue: cues.Cue) -> None:
        """Show the room as it is before the cue."""
        set_up_for(cue)
        self.stage.update(0)
        self.stage.settle()

    def play(self, cue: cues.Cue) -> None:
        """Change the world as the cue reports, and start it."""
        follow_rules_of(cue)
        self.stage.timeline.play(cue)
        self.stage.update(0)

    def go_to(self, seconds: float) -> None:
        """Go on to a moment in one step."""
        self.stage.update(max(seconds - self.stage.clock.now, 0))

    def in_world(self) -> AbstractContextManager[None]:
        """Inside, its world is the current one."""
        return self._world.entered()

    def close(self) -> None:
        """Free its stage and its world."""
        self.stage.close()
        self._world.close()
