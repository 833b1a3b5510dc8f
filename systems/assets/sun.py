"""Draws the sun meter's built-in sun. It has any number of spokes, so it cannot be a text grid like the other art."""

import math

import numpy as np
from PIL import Image

SIDE_PX = 48
DISC = 0.44
"""The disc's radius, as a share of the picture's."""
# The outline, and then from shadow to highlight.
_COLORS = np.array([0x24101C, 0xA83C14, 0xE87418, 0xFCB430, 0xFCE470, 0xFFFCE0], ">u4")


def draw_sun(spokes: int, start_degrees: float = 0) -> Image.Image:
    """An image of a sun. Each spoke lies in its own share of the circle, from `start_degrees` clockwise of twelve."""
    down, right = (np.indices((SIDE_PX, SIDE_PX)) + 0.5) / (SIDE_PX / 2) - 1
    radius = np.hypot(right, down)
    sector = (np.arctan2(right, -down) - math.radians(start_degrees)) / math.tau * spokes
    aside = (sector % 1 - 0.5) * math.tau / spokes * radius

    # A spoke is a tongue of flame: widest near its root, and with a lit side and a shaded one.
    outward = np.clip((radius - DISC - 0.08) / (0.88 - DISC), 0, 1)
    aside -= np.sin(outward * math.tau) * min(0.035, 0.3 / spokes)
    half_width = min(1.35 / spokes, 0.24) * (1 - outward) ** 0.8
    spoke = (radius > DISC + 0.08) & (outward < 1) & (np.abs(aside) < half_width + 0.008)
    spoke_shade = 2 + (aside < 0) + (np.abs(aside + 0.25 * half_width) < 0.45 * half_width - 0.03)

    disc = radius < DISC
    disc_shade = 5 - np.digitize(np.hypot(right + 0.1, down + 0.12) / DISC, [0.42, 0.8, 1.05, 1.24])

    shape = np.pad(disc | spoke, 1)
    outlined = shape[1:-1, 1:-1] | shape[:-2, 1:-1] | shape[2:, 1:-1] | shape[1:-1, :-2] | shape[1:-1, 2:]
    colors = _COLORS[np.where(disc, disc_shade, spoke_shade * spoke)].view(np.uint8).reshape(SIDE_PX, SIDE_PX, 4)
    return Image.fromarray(np.dstack([colors[..., 1:], outlined * np.uint8(255)]))
