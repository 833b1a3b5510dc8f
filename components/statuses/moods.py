"""What is going on in its head."""

from dataclasses import dataclass

from rampfire.components import looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect


@dataclass
class Asleep(Effect):
    """It slumps, breathes slowly and snores."""

    color: Color = "#c8e0ff"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Motion(tilt=9, squash=0.1, throb=0.05, hz=0.4),
            looks.Emitter(
                image="zed",
                color=self.color,
                count=2,
                life_seconds=2,
                size_px=(5, 8),
                grows=True,
                area=(0, 0),
                offset=(0.2, -0.1),
                on_head=True,
                velocity=(0.18, 0.34),
                spread=(0, 0),
            ),
        ]


@dataclass
class Stunned(Effect):
    """Stars circle its head as it reels."""

    color: Color = "#ffe048"

    def describe(self) -> list[looks.Look]:
        stars = looks.Overlay("stars", color=self.color, fps=12, size=(1.25, 0.625), offset=(0, 0.0625), on_head=True)
        return [looks.Motion(rock=5, hz=1.1), stars]


@dataclass
class Confused(Effect):
    """It staggers from side to side among question marks."""

    color: Color = "#70f0e0"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Motion(swing=(0.1, 0), rock=11, hz=0.7),
            looks.Emitter(
                image="question",
                color=self.color,
                count=2,
                life_seconds=1.5,
                size_px=(8, 8),
                grows=True,
                area=(0.9, 0),
                offset=(0, 0.1),
                on_head=True,
                velocity=(0, 0.2),
                spread=(0.15, 0),
            ),
        ]


@dataclass
class Charmed(Effect):
    """It blushes, bounces and gives off hearts."""

    color: Color = "#ff70b0"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Tint(self.color, 0.2),
            looks.Motion(throb=0.05, hz=1.6),
            looks.Emitter(
                image="heart",
                color=self.color,
                count=3,
                life_seconds=1.5,
                size_px=(5, 8),
                grows=True,
                area=(0.9, 0.1),
                offset=(0, -0.15),
                on_head=True,
                velocity=(0, 0.45),
                spread=(0.2, 0.05),
            ),
        ]


@dataclass
class Enraged(Effect):
    """It heaves, red all over, and a vein throbs at its head."""

    color: Color = "#ff3820"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Tint(self.color, 0.3),
            looks.Outline(self.color, pulse=0.7, pulse_hz=2),
            looks.Motion(squash=-0.06, throb=0.07, hz=2),
            looks.Overlay(
                "vein", color=self.color, fps=4, size=(0.5625, 0.5625), offset=(0.34375, 0.03125), on_head=True
            ),
            looks.Emitter(
                image="puff",
                count=3,
                life_seconds=0.7,
                size_px=(3, 6),
                grows=True,
                area=(0.2, 0),
                offset=(-0.25, -0.1),
                on_head=True,
                velocity=(-0.35, 0.7),
                opacity=0.85,
            ),
        ]


@dataclass
class Frightened(Effect):
    """It cowers and trembles, and sweat flies."""

    def describe(self) -> list[looks.Look]:
        return [
            looks.Motion(tilt=-10, squash=0.12, swing=(0.035, 0), hz=14, jerky=True),
            looks.Emitter(
                image="drop",
                color="#c0ecff",
                count=3,
                life_seconds=0.55,
                size_px=(5, 4),
                grows=True,
                area=(0.4, 0),
                offset=(0, -0.15),
                on_head=True,
                velocity=(0, 1),
                spread=(1.5, 0.2),
                acceleration=(0, -4),
            ),
            looks.Icon("icon_alarm", "holy"),
        ]
