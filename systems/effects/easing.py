"""Eases every effect in and out, for all entities at once."""

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import Changes, DrawPlan, Rows

# Shorter than the clock can tell, yet safe to divide by.
_EPSILON_SECONDS = 1e-9
FLASH_GAIN, FLASH_LIFT = 2.6, 0.14
"""A flash overexposes a sprite: it multiplies it, so that its dark outline stays, and adds enough for black art."""


class Easing:
    """Writes each effect's weight, and the colors of the items that follow from it.

    A color is always worked out afresh from its rest value, so nothing is ever tinted and then undone.
    """

    def __init__(self, plan: DrawPlan) -> None:
        self._plan = plan
        self._write_effects, self._write_items = plan.effects.claim("easing").write, plan.items.claim("easing").write
        self._new_effects = Changes(plan.effects, "envelope")
        self._new_items = Changes(plan.items, "rest_own", "rest_add")
        self._flashes, self._flashed = Changes(plan.bodies, "flash"), np.zeros(0, np.intp)
        self._now, self._easing_until = 0.0, -np.inf

    def bring_to(self, now: float) -> None:
        """Ease to this moment. It costs nothing unless an effect is new, entering or leaving, or a body flashes."""
        effects, items, bodies = self._plan.effects, self._plan.items, self._plan.bodies
        rows, changed, stale_bodies = self._new_effects.take(), self._new_items.take(), []
        earlier, has_moved, self._now = min(self._now, now), now != self._now, now
        if has_moved and earlier < self._easing_until:
            is_due = effects.live & (effects["easing_until"] > earlier)
            is_due[rows if rows is not None else []] = True
            rows = np.flatnonzero(is_due)
            stale_bodies.append(effects["body"][rows])
        if self._flashes.take() is not None:
            stale_bodies += self._flashed, (flashed := np.flatnonzero(bodies["flash"][:, 3] * bodies.live))
            self._flashed = flashed
        if any(map(len, stale_bodies)):
            is_stale = np.bincount(np.concatenate(stale_bodies), minlength=len(bodies.live)) > 0
            is_changed = items.live & is_stale[items["body"].astype(np.intp)]
            is_changed[changed if changed is not None else []] = True
            changed = np.flatnonzero(is_changed)
        if rows is not None and len(rows):
            chosen = effects.rows[rows]
            self._easing_until = max(self._easing_until, chosen["easing_until"].max())
            times = np.where(np.isnan(chosen["frozen_at"]), now, chosen["frozen_at"])
            self._write_effects(rows, weight=weight_at(times, *chosen["envelope"].T))
            self._new_effects.take()
        if changed is not None and len(changed):
            self._shade(changed)
            self._new_items.take()

    def _shade(self, rows: Rows) -> None:
        items, blends, weights = self._plan.items, self._plan.blends, self._plan.effects["weight"]
        shades, effect = np.zeros((len(rows), 8), np.float32), items["effect"][rows]
        shades[:, :3], shades[:, 4:7] = items["rest_own"][rows], items["rest_add"][rows]
        shades[:, 3] = np.where(effect < 0, 1, weights[effect])
        if len(blends):
            places = np.full(len(items.live), -1)
            places[rows] = np.arange(len(rows))
            chosen = blends.rows[blends.live & (places[blends["item"]] >= 0)]
            for rank in range(chosen["rank"].max(initial=-1) + 1):
                ranked = chosen[chosen["rank"] == rank]
                place, weight = places[ranked["item"]], weights[ranked["effect"], np.newaxis]
                shades[place] = shades[place] * (1 - weight * ranked["drop"]) + weight * ranked["gain"]
        if len(self._flashed):
            flash = self._plan.bodies["flash"][items["body"][rows].astype(np.intp)]
            amount = flash[:, 3:] * (effect < 0)[:, np.newaxis]
            glare = flash[:, :3] * amount
            exposure = 1 - amount + FLASH_GAIN * glare
            shades[:, :3] *= exposure
            shades[:, 7] *= exposure[:, 0]
            shades[:, 4:7] = shades[:, 4:7] * exposure + FLASH_LIFT * glare * (1 - items["additive"][rows, np.newaxis])
        self._write_items(rows, own=shades[:, :3], strength=shades[:, 3], add=shades[:, 4:7], recolored=shades[:, 7])


def weight_at(now: NDArray[np.float64], *envelope: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far each effect has entered, from 0 to 1. It rises from `start_level` at `start`, and falls from `end`."""
    start, start_level, end, entrance_seconds, exit_seconds = envelope
    risen = np.clip(start_level + (np.minimum(now, end) - start) / (entrance_seconds + _EPSILON_SECONDS), 0, 1)
    level = np.maximum(risen - np.maximum(now - end, 0) / (exit_seconds + _EPSILON_SECONDS), 0)
    return np.asarray(level * level * (3 - 2 * level))
