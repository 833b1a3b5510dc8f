"""A host's lists: which of their sprites have bodies, and the shards and lingering bodies that keep a place in them."""

import numpy as np

from rampfire.systems.plan import Changes, DrawPlan, Group, ListPlan, Rows
from rampfire.systems.scene.bodies import Bodies
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.host_sprites import HostSprites
from rampfire.systems.scene.listing import HostList, HostSprite, Listing

UPDATES_TO_KEEP_A_LIST = 300


class HostLists:
    """Reads the lists that a host draws through us.

    A body that is *plain*, with no effect, cue, burst or breath, has only its place and color read, with its list.
    """

    def __init__(self, plan: DrawPlan, bodies: Bodies, sprites: HostSprites) -> None:
        self._plan, self._bodies, self._sprites = plan, bodies, sprites
        self._listings: dict[HostList, Listing] = {}
        self._lingering: dict[RenderEntity, tuple[HostSprite, list[tuple[Listing, int]]]] = {}
        self._plainness = Changes(plan.bodies, "has_looks", "kept", "scatter", "rest")

    def sync(self) -> None:
        """Read the sprites that shine, which no list may draw, and forget the lists that are no longer drawn."""
        if not self._sprites.adoptions and not self._listings:
            return
        lights = self._plan.lights
        self._sprites.refresh(set(lights["body"][lights.live].tolist()))
        self._lingering = {entity: places for entity, places in self._lingering.items() if entity.row >= 0}
        # Weak references would not do, since a list's sprites refer back to it.
        for sprites, listing in list(self._listings.items()):
            is_old = self._plan.updates - listing.read_in_update > UPDATES_TO_KEEP_A_LIST
            if is_old and not any(listing in dict(where) for _, where in self._lingering.values()):
                del self._listings[sprites]

    def keep_in_place(self, snapshot: RenderEntity, original: RenderEntity) -> None:
        """Have a host's lists draw a snapshot where its sprite was, even after the sprite has left them.

        An entity that the timeline keeps is its own snapshot.
        """
        if (sprite := self._sprites.sprite_of(original)) is None:
            return
        places = {it: at for it in self._listings.values() if (at := it.place_of(original.row, sprite)) is not None}
        for sprites in sprite.sprite_lists:
            places.setdefault(self._listing_of(sprites), len(sprites))
        if where := list(places.items()) or self._lingering.get(original, (None, []))[1]:
            self._lingering[snapshot] = (sprite, where)
        elif snapshot is not original:
            self._bodies.write(snapshot.row, group=Group.WORLD)

    def let_go(self, entity: RenderEntity) -> None:
        """Undo `keep_in_place`."""
        self._lingering.pop(entity, None)

    def has_changed(self, sprites: HostList) -> bool:
        """Is the list new, or has a sprite come, gone or changed places in it?"""
        return sprites not in self._listings or self._listings[sprites].is_outdated(sprites)

    def read(self, sprites: HostList) -> None:
        """Bring the bodies of a list up to date."""
        listing, adopted = self._listing_of(sprites), self._sprites
        if listing.read(sprites, adopted.adoptions, adopted.row_of) or listing.placings != adopted.placings:
            rows, states = listing.rows[listing.rows >= 0], listing.sprites[listing.rows >= 0]
            self._bodies.write(rows, x=states["pose"][:, 0], y=states["pose"][:, 1], tint=states["color"])
        rows = self._not_plain(listing)
        adopted.refresh(rows[rows >= 0].tolist())
        listing.placings = adopted.placings

    def plan_of(self, sprites: HostList) -> ListPlan:
        """What to draw for a list. Call it after `read`, with the plan brought up to date."""
        listing = self._listings[sprites]
        rows = self._not_plain(listing)
        places, lingering = [], []
        for entity, (sprite, where) in self._lingering.items():
            is_drawn_anyway = self._sprites.sprite_of(entity) is not None and sprite in sprites
            for place in (place for it, place in where if it is listing and entity.row >= 0 and not is_drawn_anyway):
                places.append(min(place, len(rows)))
                lingering.append(entity.row)
        if not places:
            return ListPlan(rows, listing.rows, listing.sprites)
        owners, states = np.insert(listing.rows, places, -1), np.insert(listing.sprites, places, 0)
        return ListPlan(np.insert(rows, places, lingering), owners, states)

    def _listing_of(self, sprites: HostList) -> Listing:
        listing = self._listings.get(sprites) or self._listings.setdefault(sprites, Listing())
        listing.read_in_update = self._plan.updates
        return listing

    def _not_plain(self, listing: Listing) -> Rows:
        """The body's row for each place in a list, or -1 where the body is plain or there is none."""
        bodies, rows, inputs = self._plan.bodies, listing.rows, (listing.orders, self._plainness.version)

        def find() -> Rows:
            is_special = bodies["has_looks"] | bodies["kept"] | (bodies["scatter"] > 0) | (bodies["rest"] >= 0)
            return np.where(is_special[rows], rows, -1)

        return listing.not_plain.get(inputs, find)
