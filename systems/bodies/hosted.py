"""Bodies from arcade sprites that the host game owns. They are only ever read, and arcade is never imported."""

import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from rampfire.components import checks
from rampfire.systems.bodies.body import Body
from rampfire.systems.images import Images, Picture
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import Group

HostSprite = Any
"""An `arcade.BasicSprite` or any subclass."""


class HostList(Protocol):
    """An `arcade.SpriteList`."""

    def __iter__(self) -> Iterator[HostSprite]: ...
    def __contains__(self, sprite: object) -> bool: ...


@dataclass(eq=False)
class _Mirror:
    """A body, and the sprite's state as it was last copied in."""

    body: Body
    state: tuple[Any, ...] = ()
    drawn_in: "weakref.ref[HostList] | None" = None
    index: int = 0


class HostBodies:
    """Mirrors adopted sprites, and the guests: the other members of their lists, which must be drawn among them."""

    def __init__(self, plan: DrawPlan, images: Images) -> None:
        self._plan, self._images = plan, images
        # Where two entities hold one sprite, the later one dresses it.
        self._adopted: dict[HostSprite, list[_Mirror]] = {}
        self._sprites: dict[Body, HostSprite] = {}
        self._guests: weakref.WeakKeyDictionary[HostSprite, _Mirror] = weakref.WeakKeyDictionary()
        self._departed_guests: list[Body] = []
        self._snapshots: weakref.WeakKeyDictionary[Body, tuple[HostSprite, list[HostList], int]]
        self._snapshots = weakref.WeakKeyDictionary()
        self.reshaped: set[Body] = set()
        """Adopted bodies with a new image or size, whose effects have yet to be fitted to it."""

    def fill(self, body: Body, sprite: HostSprite, entity: int, seed: int) -> None:
        if self._sprites.get(body) is not sprite:
            self.forget(body)
            self._sprites[body] = sprite
            self._adopted.setdefault(sprite, []).append(_Mirror(body))
            body.write(entity=entity, layer=0, span=1, remembered=False, fogged=True, group=Group.LISTED)
        body.seed, body.is_placed = seed, True
        self._copy_in(self._mirror_of(body), sprite)

    def forget(self, body: Body) -> None:
        if body in self._sprites:
            sprite = self._sprites[body]
            self._adopted[sprite].remove(self._mirror_of(body))
            if not self._adopted[sprite]:
                del self._adopted[sprite]
            del self._sprites[body]
            self.reshaped.discard(body)

    def keep_in_place(self, snapshot: Body, original: Body) -> None:
        """Have a host's lists draw a snapshot where its sprite was, even after the sprite has left them.

        A body that the timeline keeps is its own snapshot.
        """
        if original not in self._sprites:
            return
        sprite, mirror = self._sprites[original], self._mirror_of(original)
        last_list = mirror.drawn_in() if mirror.drawn_in else None
        lists = [*sprite.sprite_lists, *([] if last_list is None else [last_list])]
        if lists:
            self._snapshots[snapshot] = (sprite, lists, mirror.index)
        elif snapshot is not original:
            snapshot.write(group=Group.WORLD)

    def let_go(self, body: Body) -> None:
        self._snapshots.pop(body, None)

    def refresh(self, body: Body) -> None:
        """Read an adopted sprite now, ahead of its list's draw."""
        if body in self._sprites:
            self._copy_in(self._mirror_of(body), self._sprites[body])

    def refresh_lamps(self) -> None:
        """A sprite that shines is read even if no list draws it, or its light would stay behind."""
        if len(self._plan.lights):
            for body in [body for body in self._sprites if body.extras]:
                self.refresh(body)

    def has_strangers(self, sprites: HostList) -> bool:
        return any(sprite not in self._adopted and sprite not in self._guests for sprite in sprites)

    def rows_of(self, sprites: HostList) -> NDArray[np.intp]:
        """Bring the bodies of a list up to date, and return them in its order."""
        while self._departed_guests:
            self._departed_guests.pop().release()
        rows, drawn_in = [], weakref.ref(sprites)
        for index, sprite in enumerate(sprites):
            mirror = self._shown_mirror(sprite)
            mirror.drawn_in, mirror.index = drawn_in, index
            self._copy_in(mirror, sprite)
            rows.append(mirror.body.row)

        places, snapshots = [], []
        for snapshot, (sprite, lists, index) in self._snapshots.items():
            is_in_list = snapshot in self._sprites and sprite in sprites
            if not (snapshot.is_released or is_in_list) and any(sprites is other for other in lists):
                places.append(self._shown_mirror(sprite).index if sprite in sprites else index)
                snapshots.append(snapshot.row)
        return np.insert(np.array(rows, np.intp), np.minimum(np.array(places, np.intp), len(rows)), snapshots)

    def _mirror_of(self, body: Body) -> _Mirror:
        return next(mirror for mirror in self._adopted[self._sprites[body]] if mirror.body is body)

    def _shown_mirror(self, sprite: HostSprite) -> _Mirror:
        if mirrors := self._adopted.get(sprite):
            return mirrors[-1]
        mirror = self._guests.get(sprite)
        if mirror is None:
            mirror = self._guests[sprite] = _Mirror(Body(self._plan))
            mirror.body.write(group=Group.LISTED)
            # Released later, because the collector may run in the middle of a write to the plan.
            weakref.finalize(mirror, list.append, self._departed_guests, mirror.body)
        return mirror

    def _copy_in(self, mirror: _Mirror, sprite: HostSprite) -> None:
        angle = getattr(sprite, "angle", 0)  # a BasicSprite has none
        state: tuple[Any, ...] = (sprite.texture, sprite.size, angle, sprite.position, sprite.color, sprite.visible)
        if mirror.body.held_at is not None and mirror.state:
            state = (*mirror.state[:2], *state[2:])
        if state == mirror.state:
            return
        texture, size, _, position, color, visible = state
        body = mirror.body
        center = checks.pair("an arcade sprite's position", position)
        body.write(center=center, home=center, color=[channel / 255 for channel in color] if visible else 0)
        if state[:3] != mirror.state[:3]:
            width, height = checks.pair("an arcade sprite's size", size)
            picture = self._images.cached((texture.atlas_name, texture.image.size), lambda: _picture_of(sprite))
            body.picture, body.ramp = picture, None
            body.transform(width / picture.width, height / picture.height, checks.number("a sprite's angle", angle))
        if state[:2] != mirror.state[:2]:
            if body in self._sprites:
                self.reshaped.add(body)
            else:
                body.clear_items()
                body.add_sprite()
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
