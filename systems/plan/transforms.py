"""Puts each body's source, its cues and its motions together into the pose that is drawn."""

import numpy as np

from rampfire.systems.plan.table import Changes, Rows, Table


class Transforms:
    """Works a body's pose out afresh from its parts, so that nothing is ever moved and then moved back."""

    def __init__(self, bodies: Table, motions: Table, effects: Table) -> None:
        self._bodies, self._motions, self._effects = bodies, motions, effects
        self._write, self._write_sway = bodies.claim("transforms").write, bodies.claim("motions").write
        self._places, self._colors = Changes(bodies, "x", "y", "lag"), Changes(bodies, "tint", "visible", "opacity")
        self._shapes = Changes(bodies, "scale", "angle", "flip_x", "flip_y", "turn", "box_px", "hop", "recoil", "sway")
        self._swaying = np.zeros(0, np.intp)
        self._posed_at = 0

    def sway(self, now: float) -> None:
        """Add up the motions of every body that has any."""
        if not (len(self._motions) or len(self._swaying)):
            return
        rows = self._motions.rows[self._motions.live]
        # In one order, because a float sum depends on it and the order of adding effects must not matter.
        rows = rows[np.argsort(rows["seed"], kind="stable")]
        frozen_at, weights = self._effects["frozen_at"][rows["effect"]], self._effects["weight"][rows["effect"], None]
        cycles = np.round(np.where(np.isnan(frozen_at), now, frozen_at) * rows["hz"], 5) + rows["seed"] / 2**24
        # A quarter turn apart in y, so that a swing both ways is round and not a slant.
        sways = np.sin(2 * np.pi * (cycles[:, np.newaxis] % 1 + (0, 0.25, 0, 0)))
        jumps = np.sin(np.outer(np.floor(cycles) % 1024, (12.99, 78.23, 37.72, 53.11)) + rows["seed"][:, np.newaxis])
        poses = (rows["pose"] + rows["swing"] * np.where(rows["jerky"][:, np.newaxis], jumps, sways)) * weights

        # Those that swayed last time, and no longer do, come to rest.
        moved = np.flatnonzero(np.bincount(np.concatenate([rows["body"], self._swaying])))
        totals = np.zeros((len(moved), 4))
        np.add.at(totals, moved.searchsorted(rows["body"]), poses)
        self._write_sway(moved, sway=totals)
        self._swaying = rows["body"]

    def pose(self) -> None:
        """Bring up to date whatever has changed."""
        bodies = self._bodies
        if self._posed_at == bodies.version:
            return
        placed, colored, shaped = self._places.take(), self._colors.take(), self._shapes.take()
        if placed is not None:
            places = np.column_stack([bodies["x"][placed], bodies["y"][placed]])
            self._write(placed, center=places + bodies["lag"][placed])
        if colored is not None:
            color = bodies["tint"][colored]
            color[:, 3] *= bodies["opacity"][colored] * bodies["visible"][colored]
            self._write(colored, color=color)
        if shaped is not None:
            self._shape(shaped)
        self._posed_at = bodies.version

    def _shape(self, rows: Rows) -> None:
        bodies = self._bodies
        signs, turn = 1 - 2.0 * np.array([bodies["flip_x"][rows], bodies["flip_y"][rows]]), bodies["turn"][rows]
        scale_x, scale_y = bodies["scale"][rows].T * signs
        scale_x = np.where(turn, np.abs(scale_x) * turn, scale_x)
        width, height = np.abs(bodies["box_px"][rows].T * (scale_x, scale_y))
        angle = np.radians(bodies["angle"][rows])
        sin, cos = np.sin(angle), np.cos(angle)
        axes = np.column_stack([cos * scale_x, -sin * scale_x, sin * scale_y, cos * scale_y])
        # The box of a turned oval, and not of a turned box, so that a rolling ball's flames do not swell.
        squares = (cos * width) ** 2 + (sin * height) ** 2, (sin * width) ** 2 + (cos * height) ** 2
        size, shift, sway = (
            np.sqrt(np.column_stack(squares)),
            bodies["hop"][rows] + bodies["recoil"][rows],
            bodies["sway"][rows],
        )
        right, up = bodies["middle_px"][rows].T
        ground = axes[:, :2] * right[:, np.newaxis] + axes[:, 2:] * up[:, np.newaxis]
        ground[:, 1] -= bodies["drop"][rows]
        if sway.any():
            tilt, squash = np.radians(sway[:, 2]) * np.sign(scale_x * scale_y), np.clip(sway[:, 3], -0.9, 0.9)
            cos, sin, wider, lower = np.cos(tilt), np.sin(tilt), 1 + squash / 2, 1 - squash
            # Rows are where x and y go, as in `axes`.
            bend = np.column_stack([cos * wider, -sin * wider, sin * lower, cos * lower]).reshape(-1, 2, 2)
            about_feet = (bend[:, 1] - (0, 1)) * size[:, 1:] / 2
            axes, shift = (axes.reshape(-1, 2, 2) @ bend).reshape(-1, 4), shift + sway[:, :2] * size + about_feet
        pixel, mirror = np.minimum(np.abs(scale_x), np.abs(scale_y)), np.copysign(1, scale_x)
        self._write(rows, axes=axes, size=size, shift=shift + ground, ground=ground, pixel=pixel, mirror=mirror)
