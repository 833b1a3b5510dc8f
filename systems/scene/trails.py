"""Records the way of each body that leaves a trail."""

import math
from collections.abc import Sequence

import numpy as np

from rampfire.components.cue import Spot
from rampfire.systems.plan import Changes, DrawPlan, Kind
from rampfire.systems.plan.trails import Track
from rampfire.systems.scene.bodies import Bodies
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.render_world import RenderWorld


class Trails:
    """Writes the plan's tracks. Cues tell it their whole way beforehand, so the rate of updates does not matter."""

    def __init__(self, plan: DrawPlan, world: RenderWorld, bodies: Bodies) -> None:
        self._plan, self._world, self._bodies, self._kinds = plan, world, bodies, Changes(plan.items, "kind")
        self._tracks: dict[RenderEntity, Track] = {}

    def glide(self, entity: RenderEntity, way: Sequence[tuple[float, Spot]]) -> None:
        """Note that a cue takes a body through these spots at these times, if it leaves a trail."""
        if any(look.leaves_trail for it in entity.instances.values() for look in it.looks):
            track = self._tracks.setdefault(entity, Track())
            track.add([(seconds, *self._bodies.to_pixels(*spot)) for seconds, spot in way])

    def resolve(self, since: float, now: float) -> None:
        """Note the jumps of bodies that the host has moved, which date from `since`."""
        plan, items = self._plan, self._plan.items
        if self._kinds.take() is not None:
            rows = np.unique(items["body"][items.live & (items["kind"] == Kind.TRAIL.value)]).astype(int).tolist()
            self._tracks = {it: self._tracks.get(it) or Track() for it in map(self._world.by_row.__getitem__, rows)}
        if not (self._tracks or plan.tracks):
            return
        for entity, track in self._tracks.items():
            x, y = plan.bodies["center"][entity.row].tolist()
            # While a cue holds it, it is on the way that the cue has told of, or only lunging from there.
            is_free = not plan.bodies["lag"][entity.row].any()
            if not track.keys or (
                is_free and now >= track.keys[-1][0] and math.dist((x, y), track.keys[-1][1:]) > 0.01
            ):
                track.add([(max(since, track.keys[-1][0]) if track.keys else since, x, y)])
        plan.tracks = {entity.row: track for entity, track in self._tracks.items()}
