"""The hex wave over the whole screen, with about 100 hexes and with 10,000."""

from collections.abc import Iterator

import arcade
from harness import HEIGHT, WIDTH, Result, Rival, race

from rampfire.systems.transitions.hexes import lattice
from rampfire.systems.widgets import HexMenu

FEW, MANY = 100, 10_000


def opened(count: int) -> HexMenu:
    radii = (tenths / 10 for tenths in range(1000, 10, -1))
    radius = next(it for it in radii if (grid := lattice(WIDTH, HEIGHT, it, (0.5, 0.5))).columns * grid.rows >= count)
    menu = HexMenu(arcade.LBWH(0, 0, WIDTH, HEIGHT), radius_px=radius)
    menu.open()
    return menu


def wave(count: int) -> Rival:
    menu = opened(count)
    # A single update is too short to time, and the first after a draw pays for the caches that the draw emptied.
    return Rival(lambda delta_time: [menu.update(delta_time / 100) for _ in range(100)], menu.draw)


def grown(times: int) -> Rival:
    menu = opened(MANY * times)
    return Rival(menu.update, menu.draw)


def run() -> Iterator[Result]:
    waves = race({"few": wave(FEW), "many": wave(MANY)}, 12)
    few, many = waves["few"], waves["many"]
    yield Result("10,000 hexes: update", many.update_ms / 100, "ours at 100", few.update_ms / 100, 1 / 1.5)
    yield Result("10,000 hexes: frame", many.frame_ms, "ours at 100", few.frame_ms)
