"""One body's rows in the draw plan."""

import itertools
import math
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.assets import Picture
from rampfire.systems.plan import DrawPlan, Kind, Table

_serials = itertools.count()


def mix_seeds(*parts: int | str) -> int:
    """24 bits, which a float32 holds exactly. Unlike `hash`, it is the same in every process."""
    return zlib.crc32(" ".join(map(str, parts)).encode()) & 0xFFFFFF


class Body:
    """The seam between sources and the plan. Components, a host's sprite or a snapshot fill it; effects dress it."""

    __slots__ = (
        *("__weakref__", "extras", "stopped_at", "is_placed", "items", "picture", "plan", "playing", "ramp", "row"),
        *("scattering", "seed", "size_px"),
    )

    def __init__(self, plan: DrawPlan, row: int | None = None) -> None:
        self.plan = plan
        self.row = plan.bodies.add(serial=next(_serials)) if row is None else row
        self.picture: Picture | None = None
        """`None` while there is nothing to draw."""
        self.ramp: ResolvedRamp | None = None
        self.playing: tuple[Picture | None, float] = (None, 0.0)
        """The picture whose animation is running, and since when."""
        self.stopped_at: float | None = None
        """When its animation was stopped."""
        self.is_placed = False
        self.size_px = (0.0, 0.0)
        self.seed = 0
        self.scattering: Mapping[str, Any] = {}
        """The fields of its sprite's items that shape its shards."""
        self.items: list[int] = []
        self.extras: list[tuple[Table, int]] = []
        """Its rows among the blends, filters, lights and motions."""

    @property
    def is_released(self) -> bool:
        return self.row < 0

    def write(self, **fields: Any) -> None:
        self.plan.bodies.write(self.row, **fields)

    def play(self, now: float) -> None:
        """A new picture's animation starts now."""
        if self.playing[0] is not self.picture:
            self.playing = (self.picture, now)

    def transform(self, scale_x: float, scale_y: float, degrees: float) -> None:
        """A negative scale flips. Degrees are clockwise."""
        picture = self.picture
        assert picture is not None
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        width, height = abs(scale_x) * picture.width, abs(scale_y) * picture.height
        self.size_px = width, height
        axes = (cos * scale_x, -sin * scale_x, sin * scale_y, cos * scale_y)
        self.write(
            axes=axes,
            rest_axes=axes,
            # The box of a turned oval, and not of a turned box, so that a rolling ball's flames do not swell.
            size=(math.hypot(cos * width, sin * height), math.hypot(sin * width, cos * height)),
        )

    def add_item(self, kind: Kind, picture: Picture | None, ramp: ResolvedRamp | None = None, **fields: Any) -> int:
        """Add something to draw, in front of this body's other items."""
        plan = self.plan
        image, ramp_row = plan.images.number(picture), plan.ramps.number(ramp)
        item = plan.items.add(kind=kind, body=self.row, image=image, ramp=ramp_row, order=len(self.items), **fields)
        self.items.append(item)
        plan.has_animations |= fields.get("plays", False)
        return item

    def add_sprite(self, **fields: Any) -> int:
        return self.add_item(Kind.SPRITE, self.picture, self.ramp, seed=self.seed, **self.scattering, **fields)

    def scatter_as(self, scattering: Mapping[str, Any]) -> None:
        self.scattering, items = scattering, self.plan.items
        for item in self.items:
            if int(items["kind"][item]) == Kind.SPRITE:
                items.write(item, **scattering)

    def clear_items(self) -> None:
        while self.items:
            self.plan.items.remove(self.items.pop())
        while self.extras:
            table, row = self.extras.pop()
            table.remove(row)
            if table is self.plan.motions:
                self.write(axes=self.plan.bodies["rest_axes"][self.row], shift=self.plan.bodies["nudge"][self.row])

    def snapshot(self, now: float) -> "Body":
        """A copy as it looks now, which no later change to the original reaches."""
        copy = Body(self.plan, self.plan.bodies.copy(self.row, serial=next(_serials)))
        copy.items = [self.plan.items.copy(item, body=copy.row) for item in self.items]
        for table, row in self.extras:
            if table is self.plan.filters:
                item = copy.items[self.items.index(table["item"][row])]
                copy.extras.append((table, table.copy(row, item=item, easing_until=-math.inf)))
            elif table is self.plan.lights:
                copy.extras.append((table, table.copy(row, body=copy.row, easing_until=-math.inf)))
        if self.plan.has_animations:
            rows = np.array(copy.items, np.intp)
            self.plan.play(self.plan.items, rows[self.plan.items["plays"][rows]], now)
            self.plan.items.write(rows, plays=False)
        return copy

    def release(self) -> None:
        self.clear_items()
        self.plan.bodies.remove(self.row)
        self.row = -1
