"""A way in which a body breaks."""

from dataclasses import dataclass, fields

from rampfire.components import checks

_SHARES = ("stagger", "lasting", "charring", "glinting")


@dataclass(frozen=True, kw_only=True)
class BurstStyle:
    """The numbers that shards are thrown by. Lengths are in body sizes, and times in whole bursts."""

    shard_px: int = 2
    outward: float = 0
    """Away from the middle, in proportion to how far out a shard was."""
    jitter: float = 0
    push: float = 0
    """Along the burst's direction."""
    lift: float = 0
    gravity: float = 0
    stagger: float = 0
    """The share of the time, under 1, by which the lowest shards start after the highest."""
    lands: bool = False
    """They come to rest in a heap."""
    spin: float = 0
    """Radians."""
    lasting: float = 0
    """From 0 to 1, how long they keep their size."""
    charring: float = 0
    glinting: float = 0
    """From 0 to 1, how far they turn to embers and ash, or flash like ice."""
    drifts: bool = False
    """It is pushed to the right when it is given no direction."""

    def __post_init__(self) -> None:
        checks.whole("BurstStyle.shard_px", self.shard_px, 1)
        for name in (it.name for it in fields(self) if it.type is float):
            least, most = (0, 0.99 if name == "stagger" else 1) if name in _SHARES else (-1000, 1000)
            checks.number(f"BurstStyle.{name}", getattr(self, name), least, most)
