"""Sways, bobs and shivers, for every moving body at once."""

import numpy as np

from rampfire.systems.plan import DrawPlan


def move_bodies(plan: DrawPlan, now: float) -> None:
    """Write `shift` and `axes` afresh from each body's rest. A body's motions add up."""
    motions, bodies = plan.motions, plan.bodies
    if not len(motions):
        return
    rows = motions.rows[motions.live]
    # In one order, because a float sum depends on it and the order of adding effects must not matter.
    rows = rows[np.argsort(rows["seed"], kind="stable")]
    cycles = np.round(now * rows["hz"], 5) + rows["seed"] / 2**24
    # A quarter turn apart in y, so that a swing both ways is round and not a slant.
    sway = np.sin(2 * np.pi * (cycles[:, np.newaxis] % 1 + (0, 0.25, 0, 0)))
    jumps = np.sin(np.outer(np.floor(cycles) % 1024, (12.99, 78.23, 37.72, 53.11)) + rows["seed"][:, np.newaxis])
    waves = np.where(rows["jerky"][:, np.newaxis], jumps, sway)
    poses = (rows["pose"] + rows["swing"] * waves) * rows["weight"][:, np.newaxis]

    moved, places = np.unique(rows["body"], return_inverse=True)
    total = np.zeros((len(moved), 4))
    np.add.at(total, places, poses)

    rest, size = bodies["rest_axes"][moved].reshape(-1, 2, 2), bodies["size"][moved]
    angle, squash = np.radians(total[:, 2]) * np.sign(np.linalg.det(rest)), np.clip(total[:, 3], -0.9, 0.9)
    cos, sin, wider, lower = np.cos(angle), np.sin(angle), 1 + squash / 2, 1 - squash
    # Rows are where x and y go, as in `axes`.
    bend = np.stack([cos * wider, -sin * wider, sin * lower, cos * lower], axis=1).reshape(-1, 2, 2)
    about_feet = (bend[:, 1] - (0, 1)) * size[:, 1:] / 2
    shift = bodies["nudge"][moved] + total[:, :2] * size + about_feet
    bodies.adjust(moved, axes=(rest @ bend).reshape(-1, 4), shift=shift)
