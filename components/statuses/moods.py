"""What is going on in its head."""

from dataclasses import dataclass

from rampfire.components import looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect
from rampfire.components.statuses.placing import on_both_sides
from rampfire.components.statuses.staining import flush, stain


@dataclass
class Asleep(Effect):
    """The body slumps, breathes slowly and snores."""

    color: Color = "#c8e0ff"

    clutter, importance = 0.5, 64

    def describe(self) -> list[looks.Look]:
        snore = looks.Overlay(
            "snore", color=self.color, fps=4, size=(0.82, 0.72), offset=(0.3, 0.16), on_head=True, keeps_shape=True,
            icon="icon_zed",
        )  # fmt: skip
        return [looks.Posture(lean=0.05, squash=0.08, throb=0.04, hz=0.4), snore]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_zed", color=self.color)]


@dataclass
class Stunned(Effect):
    """Stars circle the body's head as it reels."""

    color: Color = "#ffe048"

    clutter, importance = 0.5, 66

    def describe(self) -> list[looks.Look]:
        stars = looks.Overlay(
            "stars", color=self.color, fps=12, size=(1.25, 0.56), offset=(0, 0.24), on_head=True, keeps_shape=True,
            icon="icon_star",
        )  # fmt: skip
        return [looks.Posture(rock=0.08, hz=1.1), stars]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_star", color=self.color)]


@dataclass
class Confused(Effect):
    """The body staggers from side to side among question marks."""

    color: Color = "#70f0e0"

    clutter, importance = 0.5, 40

    def describe(self) -> list[looks.Look]:
        marks = looks.Overlay(
            "queries", color=self.color, fps=6, size=(1.1, 0.62), offset=(0, 0.24), on_head=True, keeps_shape=True,
            icon="icon_question",
        )  # fmt: skip
        return [looks.Posture(rock=0.13, hz=0.7), marks]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_question", color=self.color)]


@dataclass
class Charmed(Effect):
    """The body blushes, bounces and gives off hearts."""

    color: Color = "#ff70b0"

    clutter, importance = 0.5, 42

    def describe(self) -> list[looks.Look]:
        hearts = looks.Emitter(
            image="heart",
            color=self.color,
            count=1,
            life_seconds=1.3,
            size_px=(5.4, 7.2),
            grows=True,
            area=(0.15, 0),
            offset=(0.38, 0),
            on_head=True,
            behind=True,
            velocity=(0, 0.2),
            spread=(0.02, 0),
        )
        bounce = looks.Motion(offset=(0, 0.03), swing=(0, 0.03), hz=1.6)
        return [stain(self.color, 0.35), bounce, *on_both_sides(hearts)]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_heart", color=self.color)]


@dataclass
class Enraged(Effect):
    """The body stamps, red in the face, and a vein throbs at its head."""

    color: Color = "#ff3820"

    clutter, importance = 0.5, 44

    def describe(self) -> list[looks.Look]:
        return [
            *flush(self.color, 1, from_head=True),
            looks.Motion(offset=(0, 0.03), swing=(0, 0.04), hz=3),
            looks.Overlay(
                "anger",
                color=self.color,
                fps=4,
                size=(0.64, 0.64),
                offset=(0.26, 0.33),
                on_head=True,
                keeps_shape=True,
                icon="icon_anger",
            ),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_anger", color=self.color)]


@dataclass
class Frightened(Effect):
    """The body turns pale, cowers and trembles, and sweat flies, under a screaming face."""

    clutter, importance = 0.5, 38

    def describe(self) -> list[looks.Look]:
        sweat = looks.Emitter(
            image="drip",
            color="#c0ecff",
            count=1,
            life_seconds=0.55,
            size_px=(4, 3.4),
            grows=True,
            area=(0, 0.1),
            offset=(0.42, 0),
            on_head=True,
            velocity=(0.3, 0.55),
            spread=(0.1, 0.1),
            acceleration=(0, -3),
            behind=True,
        )
        return [
            stain("#90a8f0", 0.55),
            looks.Posture(lean=-0.035, squash=0.08, rock=0.03, hz=7),
            *on_both_sides(sweat),
            looks.Icon("icon_fear", "dread"),
        ]
