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
        self._adopted: dict[HostSprite, _Mirror] = {}
        self._sprites: dict[Body, HostSprite] = {}
        self._guests: weakref.WeakKeyDictionary[HostSprite, _Mirror] = weakref.WeakKeyDictionary()
        self._departed_guests: list[Body] = []
        self._snapshots: weakref.WeakKeyDictionary[Body, tuple[HostSprite, list[HostList], int]]
        self._snapshots = weakref.WeakKeyDictionary()
        self.reshaped: set[Body] = set()
        """Adopted bodies with a new image or size, whose effects have yet to be fitted to it."""

    def fill(self, body: Body, sprite: HostSprite, entity: int, seed: int) -> None:
        if self._sprites.get(body) is not sprite or sprite not in self._adopted:
            self.forget(body)
            self._adopted[sprite], self._sprites[body] = _Mirror(body), sprite
            body.write(entity=entity, seed=seed, layer=0, span=1, remembered=False, fogged=True, listed=True)
        self._copy_in(self._adopted[sprite], sprite)

    def forget(self, body: Body) -> None:
        sprite = self._sprites.pop(body, None)
        if sprite in self._adopted and self._adopted[sprite].body is body:
            del self._adopted[sprite]
        self.reshaped.discard(body)

    def keep_in_place(self, snapshot: Body, original: Body) -> None:
        """Have a host's lists draw a snapshot where its sprite was, even after the sprite has left them."""
        sprite: HostSprite = self._sprites.get(original)
        if sprite not in self._adopted:
            return
        mirror = self._adopted[sprite]
        last_list = mirror.drawn_in() if mirror.drawn_in else None
        lists = [*sprite.sprite_lists, *([] if last_list is None else [last_list])]
        if lists:
            self._snapshots[snapshot] = (sprite, lists, mirror.index)
        else:
            snapshot.write(listed=False)

    def rows_of(self, sprites: HostList) -> NDArray[np.intp]:
        """Bring the bodies of a list up to date, and return them in its order."""
        while self._departed_guests:
            self._departed_guests.pop().release()
        rows, drawn_in = [], weakref.ref(sprites)
        for index, sprite in enumerate(sprites):
            mirror = self._adopted.get(sprite) or self._guest(sprite)
            mirror.drawn_in, mirror.index = drawn_in, index
            self._copy_in(mirror, sprite)
            rows.append(mirror.body.row)

        places, snapshots = [], []
        for snapshot, (sprite, lists, index) in self._snapshots.items():
            if not snapshot.is_released and any(sprites is other for other in lists):
                still_listed = sprite in sprites
                places.append((self._adopted.get(sprite) or self._guests[sprite]).index if still_listed else index)
                snapshots.append(snapshot.row)
        return np.insert(np.array(rows, np.intp), np.minimum(np.array(places, np.intp), len(rows)), snapshots)

    def _guest(self, sprite: HostSprite) -> _Mirror:
        mirror = self._guests.get(sprite)
        if mirror is None:
            mirror = self._guests[sprite] = _Mirror(Body(self._plan))
            mirror.body.write(listed=True)
            # Released later, because the collector may run in the middle of a write to the plan.
            weakref.finalize(mirror, list.append, self._departed_guests, mirror.body)
        return mirror

    def _copy_in(self, mirror: _Mirror, sprite: HostSprite) -> None:
        # A BasicSprite has no angle.
        state = (
            sprite.texture,
            sprite.size,
            getattr(sprite, "angle", 0),
            sprite.position,
            sprite.color,
            sprite.visible,
        )
        if state == mirror.state:
            return
        texture, size, angle, position, color, visible = state
        body = mirror.body
        body.write(center=position, color=[channel / 255 for channel in color] if visible else 0)
        if state[:3] != mirror.state[:3]:
            picture = self._images.cached((texture.atlas_name, texture.image.size), lambda: _picture_of(texture))
            width, height = checks.pair("an arcade sprite's size", size)
            body.shape(picture, None, width / picture.width, height / picture.height, angle)
            if body in self._sprites:
                self.reshaped.add(body)
            else:
                body.clear_items()
                body.add_sprite()
        mirror.state = state


def _picture_of(texture: Any) -> Picture:
    """arcade flips and turns a texture by reordering its corners: upper left, upper right, lower left, lower right."""
    frames = Picture.from_image(texture.image, str(texture.file_path or "an arcade texture")).frames
    upper_left, upper_right, _, _ = texture._vertex_order
    frames = frames[:, :: -1 if upper_left & 2 else 1, :: -1 if upper_left & 1 else 1]
    return Picture(frames.swapaxes(1, 2) if upper_left ^ upper_right == 2 else frames)
