"""Bodies from our own `Position` and `Sprite`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rampfire.components import Position, Sprite
from rampfire.components.color import to_unit
from rampfire.systems.assets import Images
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import Group
from rampfire.systems.ramps import Ramps
from rampfire.systems.scene.body import Body, mix_seeds


class PlacedBodies:
    def __init__(self, plan: DrawPlan, images: Images, ramps: Ramps, tile_size: float, seed: int) -> None:
        self._plan, self._images, self._ramps = plan, images, ramps
        self._tile_size, self._seed = tile_size, seed

    def fill(self, body: Body, entity: int, position: Position, sprite: Sprite) -> None:
        picture = self._images.get(sprite.image, sprite.frame)
        body.picture, body.ramp = picture, self._ramps.first_of(sprite.ramp, self._images.own_ramp(sprite.image))
        self.pose(body, entity, position, sprite)

    def pose(self, body: Body, entity: int, position: Position, sprite: Sprite) -> None:
        """Everything but the image and its ramp."""
        _transform(body, sprite)
        body.seed = mix_seeds(self._seed, entity if sprite.seed is None else sprite.seed)
        color = to_unit(sprite.color) if sprite.visible else 0
        self._place(
            body, entity, position, color=color, layer=sprite.layer, span=sprite.span, remembered=sprite.remembered
        )

    def fill_held(self, body: Body, position: Position | None, sprite: Sprite | None) -> None:
        """It goes on moving and turning, but keeps its image and color for now."""
        if position:
            self.move([body.row], [position])
        if sprite:
            _transform(body, sprite)

    def fill_unseen(self, body: Body, entity: int, position: Position) -> None:
        """A place with no sprite, which can still shine. It is scenery, since nothing of it could be betrayed."""
        body.seed = mix_seeds(self._seed, entity)
        self._place(body, entity, position, color=1, span=1, remembered=True)

    def move(self, rows: Sequence[int], positions: Sequence[Position]) -> None:
        """The common change, done for all the movers at once."""
        tiles = np.array([[position.x for position in positions], [position.y for position in positions]])
        centers = (tiles.T + 0.5) * self._tile_size
        self._plan.bodies.write(rows, center=centers, home=centers)

    def _place(self, body: Body, entity: int, position: Position, **fields: Any) -> None:
        center = (position.x + 0.5) * self._tile_size, (position.y + 0.5) * self._tile_size
        group = Group.PROPS if entity < 0 else Group.WORLD
        body.write(center=center, home=center, entity=entity, fogged=True, group=group, **fields)
        body.is_placed = True


def _transform(body: Body, sprite: Sprite) -> None:
    scale = sprite.scale
    body.transform(-scale if sprite.flip_x else scale, -scale if sprite.flip_y else scale, sprite.angle)
