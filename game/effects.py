"""The sample's own effects, written as any user's would be."""

from dataclasses import dataclass

from rampfire.components import Color, Effect, looks


@dataclass
class Light(Effect):
    color: Color = "#ff7424"
    tiles: float = 6
    strength: float = 0.6
    flicker: float = 0

    def describe(self) -> list[looks.Look]:
        size = (self.tiles, self.tiles)
        return [
            looks.Overlay(
                "halo",
                color=self.color,
                size=size,
                opacity=self.strength,
                additive=1,
                pulse=self.flicker,
                pulse_hz=2.3,
                behind=True,
            )
        ]


@dataclass
class Blaze(Effect):
    """A fire on top of a sconce or a brazier."""

    ramp: str = "fire"

    def describe(self) -> list[looks.Look]:
        place = (0, 0.5)
        return [
            looks.Overlay("blaze", ramp=self.ramp, size=(0.5, 0.75), offset=place, fps=9),
            looks.Emitter(
                count=4,
                life_seconds=1.1,
                ramp=self.ramp,
                size_px=(1.2, 0.6),
                area=(0.25, 0.1),
                offset=place,
                velocity=(0, 0.8),
            ),
        ]


@dataclass
class Flash(Effect):
    color: Color = "white"
    amount: float = 0.8

    priority = 1
    entrance_seconds = 0
    exit_seconds = 0.12

    def describe(self) -> list[looks.Look]:
        return [looks.Tint(self.color, amount=self.amount)]


@dataclass
class HealthBar(Effect):
    share: float = 1

    priority = 1
    entrance_seconds = 0

    def describe(self) -> list[looks.Look]:
        pixels = max(round(12 * self.share), 1)
        color = "#7ce05c" if self.share > 0.5 else "#ffc440" if self.share > 0.25 else "#ff5040"
        return [
            looks.Overlay("solid", color="#140e1e", size=(12 / 16, 2 / 16), offset=(0, -7 / 16)),
            looks.Overlay("solid", color=color, size=(pixels / 16, 1 / 16), offset=((pixels - 12) / 32, -6.5 / 16)),
        ]


@dataclass
class Sparkles(Effect):
    ramp: str = "holy"
    count: int = 3

    def describe(self) -> list[looks.Look]:
        return [looks.Emitter(image="sparkle", ramp=self.ramp, count=self.count, size_px=(5, 1), velocity=(0, 0.5))]


@dataclass
class Trail(Effect):
    """Sparks left behind a bolt that flies along `heading`."""

    ramp: str = "fire"
    heading: tuple[float, float] = (1, 0)

    entrance_seconds = 0

    def describe(self) -> list[looks.Look]:
        backward = (-14 * self.heading[0], -14 * self.heading[1])
        return [
            looks.Emitter(
                count=22,
                life_seconds=0.22,
                ramp=self.ramp,
                size_px=(4, 1),
                velocity=backward,
                spread=(2, 2),
                behind=True,
            )
        ]
