"""Bodies from arcade sprites that the host game owns. They are only ever read, and arcade is never imported."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rampfire.components import checks
from rampfire.systems.assets import Images, Picture
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import Group
from rampfire.systems.scene.body import Body
from rampfire.systems.scene.listing import HostSprite


@dataclass(eq=False)
class _Mirror:
    """A body, its sprite, and the sprite's state as it was last copied in."""

    body: Body
    sprite: HostSprite
    state: tuple[Any, ...] = ()


class HostBodies:
    def __init__(self, plan: DrawPlan, images: Images) -> None:
        self._plan, self._images = plan, images
        self._mirrors: dict[int, _Mirror] = {}
        """By the body's row."""
        # Where two entities hold one sprite, the later one dresses it.
        self._rows: dict[HostSprite, list[int]] = {}
        self.adoptions = self.placings = 0
        """They change whenever `row_of` does, and whenever a body's place or color is written from here."""
        self.reshaped: set[Body] = set()
        """Adopted bodies with a new image or size, whose effects have yet to be fitted to it."""

    def fill(self, body: Body, sprite: HostSprite, entity: int, seed: int) -> None:
        mirror = self._mirrors.get(body.row)
        if mirror is None or mirror.sprite is not sprite:
            self.forget(body)
            mirror = self._mirrors[body.row] = _Mirror(body, sprite)
            self._rows.setdefault(sprite, []).append(body.row)
            self.adoptions += 1
            body.write(entity=entity, layer=0, span=1, remembered=False, fogged=True, group=Group.LISTED)
        body.seed, body.is_placed = seed, True
        self._copy_in(mirror, place=True)

    def forget(self, body: Body) -> None:
        if mirror := self._mirrors.pop(body.row, None):
            self._rows[mirror.sprite].remove(body.row)
            if not self._rows[mirror.sprite]:
                del self._rows[mirror.sprite]
            self.adoptions += 1
            self.reshaped.discard(body)

    def sprite_of(self, body: Body) -> HostSprite | None:
        return mirror.sprite if (mirror := self._mirrors.get(body.row)) else None

    def row_of(self, sprite: HostSprite) -> int:
        """Or -1."""
        return self._rows.get(sprite, (-1,))[-1]

    def refresh(self, body: Body) -> None:
        """Read an adopted sprite now, ahead of its list's draw."""
        if mirror := self._mirrors.get(body.row):
            self._copy_in(mirror, place=True)

    def refresh_rows(self, rows: Iterable[int]) -> None:
        for row in rows:
            self._copy_in(self._mirrors[row], place=False)

    def refresh_lamps(self) -> None:
        """A sprite that shines is read even if no list draws it, or its light would stay behind."""
        if self._mirrors:
            lights = self._plan.lights
            self.refresh_rows(self._mirrors.keys() & set(lights["body"][lights.live].tolist()))

    def _copy_in(self, mirror: _Mirror, *, place: bool) -> None:
        """With `place`, its place and color are written even if they seem unchanged."""
        sprite, body = mirror.sprite, mirror.body
        angle = getattr(sprite, "angle", 0)  # a BasicSprite has none
        state: tuple[Any, ...] = (sprite.texture, sprite.size, angle, sprite.position, sprite.color, sprite.visible)
        if body.stopped_at is not None and mirror.state:
            # It keeps its texture, at the scale that the sprite has now.
            kept = mirror.state[0]
            sides = zip(sprite.size, kept.size, sprite.texture.size, strict=True)
            state = (kept, tuple(side * old / new for side, old, new in sides), *state[2:])
        texture, size, _, position, (*rgb, alpha), visible = state
        if place or state[3:] != mirror.state[3:]:
            self.placings += 1
            center = checks.pair("an arcade sprite's position", position)
            body.write(center=center, home=center, color=[channel / 255 for channel in (*rgb, alpha * visible)])
        if state[:3] != mirror.state[:3]:
            width, height = checks.pair("an arcade sprite's size", size)
            picture = self._images.cached((texture.atlas_name, texture.image.size), lambda: _picture_of(sprite))
            body.picture, body.ramp = picture, None
            body.transform(width / picture.width, height / picture.height, checks.number("a sprite's angle", angle))
        if state[:2] != mirror.state[:2]:
            self.reshaped.add(body)
        mirror.state = state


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
