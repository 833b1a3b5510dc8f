"""A host's lists: which of their sprites have bodies, and the shards and lingering bodies that keep a place in them."""

import weakref

import numpy as np

from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import Group
from rampfire.systems.plan.plan import ListPlan
from rampfire.systems.scene.body import Body
from rampfire.systems.scene.hosted import HostBodies
from rampfire.systems.scene.listing import HostList, HostSprite, Listing

UPDATES_TO_KEEP_A_LIST = 300


class HostLists:
    """A body that is *plain*, with no effect, cue or burst, has only its place and color read, with its whole list."""

    def __init__(self, plan: DrawPlan, hosted: HostBodies) -> None:
        self._plan, self._hosted = plan, hosted
        self._listings: dict[HostList, Listing] = {}
        self._lingering: weakref.WeakKeyDictionary[Body, tuple[HostSprite, list[tuple[Listing, int]]]]
        self._lingering = weakref.WeakKeyDictionary()

    def keep_in_place(self, snapshot: Body, original: Body) -> None:
        """Have a host's lists draw a snapshot where its sprite was, even after the sprite has left them.

        A body that the timeline keeps is its own snapshot.
        """
        if (sprite := self._hosted.sprite_of(original)) is None:
            return
        places = {it: at for it in self._listings.values() if (at := it.place_of(original.row, sprite)) is not None}
        for sprites in sprite.sprite_lists:
            places.setdefault(self._listing_of(sprites), len(sprites))
        if where := list(places.items()) or self._lingering.get(original, (None, []))[1]:
            self._lingering[snapshot] = (sprite, where)
        elif snapshot is not original:
            snapshot.write(group=Group.WORLD)

    def let_go(self, body: Body) -> None:
        self._lingering.pop(body, None)

    def has_changed(self, sprites: HostList) -> bool:
        return sprites not in self._listings or self._listings[sprites].is_outdated(sprites)

    def read(self, sprites: HostList) -> None:
        """Bring the bodies of a list up to date."""
        listing, hosted, bodies = self._listing_of(sprites), self._hosted, self._plan.bodies
        has_changed = listing.read(sprites, hosted.adoptions, hosted.row_of)
        if has_changed or listing.placings != hosted.placings:
            rows, center, color = listing.rows, listing.guests["pose"][:, :2], listing.guests["color"]
            differs = (bodies["home"][rows] != center).any(axis=1) | (bodies["color"][rows] != color).any(axis=1)
            if (moved := differs & (rows >= 0)).any():
                bodies.write(rows[moved], center=center[moved], home=center[moved], color=color[moved])
        dressed = self._dressed(listing)
        hosted.refresh_rows(dressed[dressed >= 0].tolist())
        listing.placings = hosted.placings

    def plan_of(self, sprites: HostList) -> ListPlan:
        """Call it after `read`, with the plan brought up to date."""
        listing = self._listings[sprites]
        rows = self._dressed(listing)
        places, lingering = [], []
        for body, (sprite, where) in self._lingering.items():
            is_drawn_anyway = self._hosted.sprite_of(body) is not None and sprite in sprites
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
        listing = self._listings.get(sprites) or self._listings.setdefault(sprites, Listing())
        listing.read_in_update = self._plan.updates
        return listing

    def _dressed(self, listing: Listing) -> np.ndarray:
        """Its rows, with -1 for those that are plain."""
        bodies, rows = self._plan.bodies, listing.rows
        if listing.dressed_at != bodies.version:
            listing.dressed = np.where((bodies["is_plain"] & (bodies["scatter"] == 0)).take(rows), -1, rows)
            listing.dressed_at = bodies.version
        return listing.dressed
