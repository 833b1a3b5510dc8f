"""Bodies from arcade sprites that the host game owns. They are only ever read, and arcade is never imported."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from PIL.Image import Resampling

from rampfire.components import checks
from rampfire.systems.assets import Images, Picture
from rampfire.systems.figures import Figure, Figures
from rampfire.systems.figures.measure import MOST_POSES, is_same_figure
from rampfire.systems.plan import Group
from rampfire.systems.scene.animator import Animator
from rampfire.systems.scene.bodies import Bodies
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.listing import HostSprite
from rampfire.systems.scene.render_world import RenderWorld

KEPT_FIGURES = 64
MOST_SOLID_PX = 512


@dataclass(eq=False)
class _Mirror:
    """An entity, its sprite, and the sprite's state as it was last copied in."""

    entity: RenderEntity
    sprite: HostSprite
    state: tuple[Any, ...] = ()
    poses: tuple[Picture, ...] = ()
    """The textures that tell its box, which stay for as long as it shows other poses of the same figure."""
    figures: dict[Any, Figure] = field(default_factory=dict)
    """By texture and liveliness, those that it has shown with these poses."""


class HostSprites:
    """Copies adopted sprites into their entities' bodies."""

    def __init__(
        self, world: RenderWorld, bodies: Bodies, images: Images, figures: Figures, animator: Animator
    ) -> None:
        self._world, self._bodies, self._images = world, bodies, images
        self._figures, self._animator = figures, animator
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
            self.mirrors[entity.row], entity.span, entity.source = _Mirror(entity, sprite), (1, 1), ()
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
        figure = mirror.figures.get((texture, entity.liveliness)) or self._figure_of(mirror, texture)
        if figure is not entity.figure or state[1:2] != mirror.state[1:2]:
            entity.figure, entity.ramp, entity.chosen_clip = figure, None, None
            self._animator.write(entity)
            self._world.mark_changed(entity)
        image = self._picture_of(mirror.sprite, texture) if entity.liveliness else figure.picture
        self._bodies.put(
            entity, x, y, scale=(width / image.width, height / image.height),
            angle=checks.number("a sprite's angle", angle), tint=[it / 255 for it in (*rgb, alpha * visible)],
            group=Group.LISTED,
        )  # fmt: skip
        mirror.state, self.placings = state, self.placings + 1

    def _figure_of(self, mirror: _Mirror, texture: Any) -> Figure:
        """A sprite's other textures, or else the first one of this figure that it showed, keep its box steady."""
        sprite, liveliness = mirror.sprite, mirror.entity.liveliness
        picture = self._picture_of(sprite, texture)
        is_pose = mirror.poses and is_same_figure(mirror.poses[0].frames[0], picture.frames[0])
        if not is_pose or len(mirror.figures) > KEPT_FIGURES:
            keyframes = getattr(getattr(sprite, "animation", None), "keyframes", ())
            textures = [it.texture for it in keyframes] or getattr(sprite, "textures", [])
            others = [self._picture_of(sprite, it) for it in textures[:MOST_POSES]] if texture in textures else []
            poses = tuple(it for it in others if is_same_figure(it.frames[0], picture.frames[0]))
            mirror.poses, mirror.figures = mirror.poses if is_pose else poses or (picture,), {}
        figure = mirror.figures[texture, liveliness] = self._figures.of_picture(picture, mirror.poses, liveliness)
        return figure

    def _picture_of(self, sprite: HostSprite, texture: Any) -> Picture:
        return self._images.cached((texture.atlas_name, texture.size), lambda: _read_texture(sprite, texture))


def _read_texture(sprite: HostSprite, texture: Any) -> Picture:
    image = texture.image
    # A texture that was rendered to, as a text sprite's is, has its pixels only in arcade's atlas.
    if image.getbbox() is None:
        for sprites in sprite.sprite_lists:
            if sprites.atlas is not None and sprites.atlas.has_texture(texture):
                image = sprites.atlas.read_texture_image_from_atlas(texture)
    # A `SpriteSolidColor` shares one white image, and only says how large it is.
    if sorted(texture.size) != sorted(image.size):
        image = image.resize([min(max(round(side), 1), MOST_SOLID_PX) for side in texture.size], Resampling.NEAREST)
    frames = Picture.from_image(image, str(texture.file_path or "an arcade texture")).frames

    # arcade flips and turns a texture by reordering its corners: upper left, upper right, lower left, lower right.
    upper_left, upper_right, _, _ = texture._vertex_order
    frames = frames[:, :: -1 if upper_left & 2 else 1, :: -1 if upper_left & 1 else 1]
    return Picture(frames.swapaxes(1, 2) if upper_left ^ upper_right == 2 else frames)
