"""Short movements of a `Position`."""

from dataclasses import dataclass

from rampfire.components import Position
from rampfire.game.rules.grid import Spot

LUNGE_TILES = 0.4


@dataclass
class _Glide:
    position: Position
    start: tuple[float, float]
    end: Spot
    swing: tuple[float, float]
    """How far it strays from the straight way at half time."""
    seconds: float
    elapsed: float = 0


class Motion:
    def __init__(self) -> None:
        self._glides: dict[int, _Glide] = {}

    def glide(self, position: Position, end: Spot, seconds: float, swing: tuple[float, float] = (0, 0)) -> None:
        self._glides[id(position)] = _Glide(position, (position.x, position.y), end, swing, seconds)

    def lunge(self, position: Position, home: Spot, target: Spot, seconds: float) -> None:
        self.glide(position, home, seconds, ((target.x - home.x) * LUNGE_TILES, (target.y - home.y) * LUNGE_TILES))

    def update(self, delta_time: float) -> None:
        for key, glide in list(self._glides.items()):
            glide.elapsed += delta_time
            progress = min(glide.elapsed / glide.seconds, 1)
            arc = 4 * progress * (1 - progress)
            glide.position.x = glide.start[0] * (1 - progress) + glide.end.x * progress + glide.swing[0] * arc
            glide.position.y = glide.start[1] * (1 - progress) + glide.end.y * progress + glide.swing[1] * arc
            if progress == 1:
                del self._glides[key]
