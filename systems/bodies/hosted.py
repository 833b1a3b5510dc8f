"""Bodies from arcade sprites that the host game owns. They are only ever read, and arcade is never imported."""

import weakref
from dataclasses import dataclass
from typing import Any

import numpy as np

from rampfire.components import checks
from rampfire.systems.bodies.body import Body
from rampfire.systems.bodies.listing import HostList, HostSprite, Listing
from rampfire.systems.images import Images, Picture
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import Group
from rampfire.systems.plan.plan import ListPlan

UPDATES_TO_KEEP_A_LIST = 300


@dataclass(eq=False)
class _Mirror:
    """A body, its sprite, and the sprite's state as it was last copied in."""

    body: Body
    sprite: HostSprite
    state: tuple[Any, ...] = ()


class HostBodies:
    """A body that is *plain*, with no effect, cue or burst, has only its place and color read, with its whole list."""

    def __init__(self, plan: DrawPlan, images: Images) -> None:
        self._plan, self._images = plan, images
        self._mirrors: dict[int, _Mirror] = {}
        """By the body's row."""
        # Where two entities hold one sprite, the later one dresses it.
        self._rows: dict[HostSprite, list[int]] = {}
        self._adoptions = 0
        self._listings: dict[HostList, Listing] = {}
        self._lingering: weakref.WeakKeyDictionary[Body, tuple[HostSprite, list[tuple[Listing, int]]]]
        self._lingering = weakref.WeakKeyDictionary()
        self.reshaped: set[Body] = set()
        """Adopted bodies with a new image or size, whose effects have yet to be fitted to it."""

    def fill(self, body: Body, sprite: HostSprite, entity: int, seed: int) -> None:
        mirror = self._mirrors.get(body.row)
        if mirror is None or mirror.sprite is not sprite:
            self.forget(body)
            mirror = self._mirrors[body.row] = _Mirror(body, sprite)
            self._rows.setdefault(sprite, []).append(body.row)
            self._adoptions += 1
            body.write(entity=entity, layer=0, span=1, remembered=False, fogged=True, group=Group.LISTED)
        body.seed, body.is_placed = seed, True
        self._copy_in(mirror, place=True)

    def forget(self, body: Body) -> None:
        if mirror := self._mirrors.pop(body.row, None):
            self._rows[mirror.sprite].remove(body.row)
            if not self._rows[mirror.sprite]:
                del self._rows[mirror.sprite]
            self._adoptions += 1
            self.reshaped.discard(body)

    def keep_in_place(self, snapshot: Body, original: Body) -> None:
        """Have a host's lists draw a snapshot where its sprite was, even after the sprite has left them.

        A body that the timeline keeps is its own snapshot.
        """
        if not (mirror := self._mirrors.get(original.row)):
            return
        sprite = mirror.sprite
        places = {it: at for it in self._listings.values() if (at := it.place_of(original.row, sprite)) is not None}
        for sprites in sprite.sprite_lists:
            places.setdefault(self._listing_of(sprites), len(sprites))
        if where := list(places.items()) or self._lingering.get(original, (None, []))[1]:
            self._lingering[snapshot] = (sprite, where)
        elif snapshot is not original:
            snapshot.write(group=Group.WORLD)

    def let_go(self, body: Body) -> None:
        self._lingering.pop(body, None)

    def refresh(self, body: Body) -> None:
        """Read an adopted sprite now, ahead of its list's draw."""
        if mirror := self._mirrors.get(body.row):
            self._copy_in(mirror, place=True)

    def refresh_lamps(self) -> None:
        """A sprite that shines is read even if no list draws it, or its light would stay behind."""
        lights = self._plan.lights
        for row in self._mirrors.keys() & set(lights["body"][lights.live].tolist()) if self._mirrors else ():
            self._copy_in(self._mirrors[row], place=False)

    def has_changed(self, sprites: HostList) -> bool:
        return sprites not in self._listings or self._listings[sprites].is_outdated(sprites)

    def read(self, sprites: HostList) -> None:
        """Bring the bodies of a list up to date."""
        listing, bodies = self._listing_of(sprites), self._plan.bodies
        has_changed = listing.read(sprites, self._adoptions, lambda sprite: self._rows.get(sprite, (-1,))[-1])
        rows, guests = listing.rows, listing.guests
        if self._mirrors and has_changed:
            center, color = guests["pose"][:, :2], guests["color"]
            moved = (rows >= 0) & (
                (bodies["home"][rows] != center).any(axis=1) | (bodies["color"][rows] != color).any(axis=1)
            )
            if moved.any():
                bodies.write(rows[moved], center=center[moved], home=center[moved], color=color[moved])
        dressed = self._dressed(listing)
        for row in dressed[dressed >= 0].tolist():
            self._copy_in(self._mirrors[row], place=False)

    def plan_of(self, sprites: HostList) -> ListPlan:
        """Call it after `read`, with the plan brought up to date."""
        listing = self._listings[sprites]
        rows = self._dressed(listing)
        places, lingering = [], []
        for body, (sprite, where) in self._lingering.items():
            is_drawn_anyway = body.row in self._mirrors and sprite in sprites
            for place in (place for it, place in where if it is listing and not (body.is_released or is_drawn_anyway)):
                places.append(min(place, len(rows)))
                lingering.append(body.row)
        if not places:
            return ListPlan(rows, listing.rows, listing.guests)
        guests = np.insert(listing.guests, places, 0)
        return ListPlan(np.insert(rows, places, lingering), np.insert(listing.rows, places, -1), guests)

    def forget_old_lists(self) -> None:
        """Weak references would not do, since a list's sprites refer back to it."""
        for sprites, listing in list(self._listings.items()):
            is_old = self._plan.updates - listing.read_in_update > UPDATES_TO_KEEP_A_LIST
            if is_old and not any(listing in dict(where) for _, where in self._lingering.values()):
                del self._listings[sprites]

    def _listing_of(self, sprites: HostList) -> Listing:
        listing = self._listings.setdefault(sprites, Listing())
        listing.read_in_update = self._plan.updates
        return listing

    def _dressed(self, listing: Listing) -> np.ndarray:
        """Its rows, with -1 for those that are plain."""
        bodies, rows = self._plan.bodies, listing.rows
        if listing.dressed_at != bodies.version:
            listing.dressed = np.where((bodies["is_plain"] & (bodies["scatter"] == 0)).take(rows), -1, rows)
            listing.dressed_at = bodies.version
        return listing.dressed

    def _copy_in(self, mirror: _Mirror, *, place: bool) -> None:
        """With `place`, its place and color are written even if they seem unchanged."""
        sprite, body = mirror.sprite, mirror.body
        angle = getattr(sprite, "angle", 0)  # a BasicSprite has none
        state: tuple[Any, ...] = (sprite.texture, sprite.size, angle, sprite.position, sprite.color, sprite.visible)
        if body.held_at is not None and mirror.state:
            state = (*mirror.state[:2], *state[2:])
        texture, size, _, position, (*rgb, alpha), visible = state
        if place or state[3:] != mirror.state[3:]:
            for listing in filter(None, map(self._listings.get, sprite.sprite_lists)):
                listing.forget_places()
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
