"""Bodies from arcade sprites that the host game owns. They are only ever read, and arcade is never imported."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rampfire.components import checks
from rampfire.systems.assets import Images, Picture
from rampfire.systems.plan import Group
from rampfire.systems.scene.bodies import Bodies
from rampfire.systems.scene.clock import Clock
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.listing import HostSprite
from rampfire.systems.scene.render_world import RenderWorld


@dataclass(eq=False)
class _Mirror:
    """An entity, its sprite, and the sprite's state as it was last copied in."""

    entity: RenderEntity
    sprite: HostSprite
    state: tuple[Any, ...] = ()


class HostSprites:
    """Copies adopted sprites into their entities' bodies."""

    def __init__(self, world: RenderWorld, bodies: Bodies, images: Images, clock: Clock) -> None:
        self._world, self._bodies, self._images, self._clock = world, bodies, images, clock
        self.mirrors: dict[int, _Mirror] = {}
        """By the body's row."""
        # Where two entities hold one sprite, it shows the later one's effects.
        self._rows: dict[HostSprite, list[int]] = {}
        self.adoptions = self.placings = 0
        """They change whenever `row_of` does, and whenever a body's place or color is written from here."""

    def adopt(self, entity: RenderEntity, sprite: HostSprite) -> None:
        """Make an entity's body from a sprite, from now on."""
        if self.sprite_of(entity) is not sprite:
            self.forget(entity)
            self.mirrors[entity.row], entity.span, entity.source = _Mirror(entity, sprite), (1, 1), None
            self._rows.setdefault(sprite, []).append(entity.row)
            self.adoptions += 1
        self.refresh([entity.row], is_forced=True)

    def forget(self, entity: RenderEntity) -> None:
        """Stop making an entity's body from a sprite, if it was."""
        if mirror := self.mirrors.pop(entity.row, None):
            self._rows[mirror.sprite].remove(entity.row)
            if not self._rows[mirror.sprite]:
                del self._rows[mirror.sprite]
            self.adoptions += 1

    def sprite_of(self, entity: RenderEntity) -> HostSprite | None:
        """The sprite that an entity's body is made from, if any."""
        return mirror.sprite if (mirror := self.mirrors.get(entity.row)) else None

    def row_of(self, sprite: HostSprite) -> int:
        """The row of a sprite's body, or -1 if it has none."""
        return self._rows.get(sprite, (-1,))[-1]

    def refresh(self, rows: Iterable[int], *, is_forced: bool = False) -> None:
        """Read the sprites of these bodies now. Unless forced, one that seems unchanged is not written."""
        for mirror in filter(None, map(self.mirrors.get, rows)):
            sprite = mirror.sprite
            angle = getattr(sprite, "angle", 0)  # a BasicSprite has none
            state: tuple[Any, ...] = (sprite.texture, sprite.size, angle, sprite.position, sprite.color, sprite.visible)
            if mirror.entity.stopped_at < math.inf and mirror.state:
                # It keeps its texture, at the scale that the sprite has now.
                kept = mirror.state[0]
                sides = zip(sprite.size, kept.size, sprite.texture.size, strict=True)
                state = (kept, tuple(side * old / new for side, old, new in sides), *state[2:])
            if is_forced or state != mirror.state:
                self._copy_in(mirror, state)

    def _copy_in(self, mirror: _Mirror, state: tuple[Any, ...]) -> None:
        entity, (texture, size, angle, position, (*rgb, alpha), visible) = mirror.entity, state
        x, y = checks.pair("an arcade sprite's position", position)
        width, height = checks.pair("an arcade sprite's size", size)
        if state[:2] != mirror.state[:2]:
            picture = self._images.cached((texture.atlas_name, texture.image.size), lambda: _picture_of(mirror.sprite))
            entity.set_parts(picture, ((picture, None),), self._clock.now)
            self._world.mark_changed(entity)
        assert entity.figure
        self._bodies.put(
            entity, x, y, scale=(width / entity.figure.width, height / entity.figure.height),
            angle=checks.number("a sprite's angle", angle), tint=[it / 255 for it in (*rgb, alpha * visible)],
            group=Group.LISTED,
        )  # fmt: skip
        mirror.state, self.placings = state, self.placings + 1


def _picture_of(sprite: HostSprite) -> Picture:
    texture, image = sprite.texture, sprite.texture.image
    # A texture that was rendered to, as a text sprite's is, has its pixels only in arcade's atlas.
    if image.getbbox() is None:
        for sprites in sprite.sprite_lists:
            if sprites.atlas is not None and sprites.atlas.has_texture(texture):
                image = sprites.atlas.read_texture_image_from_atlas(texture)
    frames = Picture.from_image(image, str(texture.file_path or "an arcade texture")).frames

    # arcade flips and turns a texture by reordering its corners: upper left, upper right, lower left, lower right.
    upper_left, upper_right, _, _ = texture._vertex_order
    frames = frames[:, :: -1 if upper_left & 2 else 1, :: -1 if upper_left & 1 else 1]
    return Picture(frames.swapaxes(1, 2) if upper_left ^ upper_right == 2 else frames)
