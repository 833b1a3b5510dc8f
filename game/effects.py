"""The sample's own effects, written as any user's would be."""

from dataclasses import dataclass

from rampfire.components import Aura, Effect, looks


@dataclass
class Blaze(Effect):
    """A fire on top of a sconce or a brazier."""

    ramp: str = "fire"
    height: float = 0.25

    def describe(self) -> list[looks.Look]:
        place = (0, self.height)
        return [
            looks.Overlay("blaze", ramp=self.ramp, size=None, offset=place, on_head=True, fps=9),
            looks.Emitter(
                count=4,
                life_seconds=1.1,
                ramp=self.ramp,
                size_px=(1.2, 0.6),
                area=(0.25, 0.1),
                offset=place,
                on_head=True,
                velocity=(0, 0.8),
            ),
        ]


@dataclass
class Sparkles(Effect):
    ramp: str = "holy"
    count: int = 3

    def describe(self) -> list[looks.Look]:
        return [looks.Emitter(image="sparkle", ramp=self.ramp, count=self.count, size_px=(5, 1), velocity=(0, 0.5))]


@dataclass
class Bobbing(Effect):
    """A gentle rise and fall, for whatever flies or floats."""

    def describe(self) -> list[looks.Look]:
        return [looks.Motion(offset=(0, 0.15), swing=(0, 0.07), hz=0.9)]


@dataclass
class Allied(Effect):
    """A line round whoever fights for the hero, and a ring at its feet."""

    color: str = "#58e8a0"

    clutter = 0

    def describe(self) -> list[looks.Look]:
        return [looks.Outline(self.color, opacity=0.6), looks.Decal("wake", color=self.color, size=(1.7, 0.7), fps=4)]


@dataclass
class Mighty(Aura):
    """The aura of an elite, or of the wolf. It tells what a creature is, so it never steps back to an icon."""

    clutter = 0


@dataclass
class Trail(Effect):
    """Sparks that stay behind whatever a spell sends flying."""

    ramp: str = "fire"
    size_px: float = 3
    drift: float = 0.4

    def describe(self) -> list[looks.Look]:
        size, drift = (self.size_px, 1), (self.drift, self.drift)
        return [
            looks.Emitter(
                count=50, life_seconds=0.25, ramp=self.ramp, size_px=size, area=drift, spread=drift, velocity=(0, 0),
                stays=True,
            )
        ]  # fmt: skip
