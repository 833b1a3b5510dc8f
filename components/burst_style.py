"""A way in which a body breaks."""

from dataclasses import dataclass, fields

from rampfire.components import checks

_SHARES = ("stagger", "lasting", "charring", "glinting")


@dataclass(frozen=True, kw_only=True)
class BurstStyle:
    """A way for a body to break into shards, which is accepted wherever a style's name is.

    Lengths are in body sizes, and times are in whole bursts.
    """

    shard_px: int = 2
    """The side of a shard, in the sprite's own pixels."""
    outward: float = 0
    """How far shards are thrown from the middle, in proportion to how far out each one was."""
    jitter: float = 0
    """How far they are thrown at random."""
    push: float = 0
    """How far they are thrown along the burst's direction."""
    lift: float = 0
    """How far they are thrown upward."""
    gravity: float = 0
    """How hard they are pulled down."""
    stagger: float = 0
    """The share of the time, under 1, by which the lowest shards start after the highest."""
    lands: bool = False
    """Whether they come to rest in a heap."""
    spin: float = 0
    """How far they turn, in radians."""
    lasting: float = 0
    """How long they keep their size, from 0 to 1."""
    charring: float = 0
    """How far they turn to embers and ash, from 0 to 1."""
    glinting: float = 0
    """How much they flash like ice, from 0 to 1."""
    drifts: bool = False
    """Whether they are pushed to the right when the burst is given no direction."""

    def __post_init__(self) -> None:
        checks.whole("BurstStyle.shard_px", self.shard_px, 1)
        for name in (it.name for it in fields(self) if it.type is float):
            least, most = (0, 0.99 if name == "stagger" else 1) if name in _SHARES else (-1000, 1000)
            checks.number(f"BurstStyle.{name}", getattr(self, name), least, most)
