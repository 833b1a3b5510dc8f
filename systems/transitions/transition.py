"""The `Transition`: a kind, a duration and a curve."""

from collections.abc import Mapping
from copy import copy
from typing import Any, Self

from rampfire.components import Color, checks
from rampfire.components.color import checked_color
from rampfire.systems.easing import Easing, curve_of
from rampfire.systems.shaders.options import checked_options
from rampfire.systems.transitions.kinds import Kind, KindSource, kind_of

# Within this share of the time from an end, progress is held near that end. A curve that starts straight up, as
# `out_circ` does, would otherwise jump.
GENTLE_SHARE = 0.01


class Transition:
    """A way to change from one picture to another: a kind, a duration and an easing.

    It holds no state, so one may play in many places at once.

    Args:
        kind: A built-in name, a shader's file, or a tile wipe's shape.
        seconds: How long it takes. 0 is a cut, whose callback comes with the next update.
        easing: The curve of its progress over time.
        seed: Seeds all that is random in it.
        options: The kind's own options. As an attribute, it lists them all, with their defaults.
        **more_options: The kind's own options, as keywords.

    Attributes:
        curve: Its easing, as a function.
    """

    def __init__(
        self,
        kind: KindSource | Kind = "crossfade",
        seconds: float = 0.8,
        easing: Easing = "linear",
        *,
        seed: int = 0,
        backward: bool = False,
        through: Color | None = None,
        options: Mapping[str, Any] | None = None,
        **more_options: Any,
    ) -> None:
        self.kind = kind_of(kind)
        self.seconds = checks.not_negative("a transition's seconds", seconds)
        self.curve = curve_of(easing)
        self.seed = checks.whole("a transition's seed", seed)
        self.backward = backward
        """The kind's motion runs the other way, still from the old picture to the new."""
        self.through = through if through is None else checked_color("through", through)
        """It plays twice, each in half the time: to this color, and from it."""
        self.given_options = {**(options or {}), **more_options}
        self.options = checked_options(self.kind.name, self.kind.options, self.given_options)

    def __repr__(self) -> str:
        return f"Transition({self.kind.name!r}, {self.seconds})"

    def eased(self, progress: float) -> float:
        """Progress after easing. It stays within 0 to 1, and is exact at both ends, whatever the curve does."""
        most, least = (progress / GENTLE_SHARE) ** 4, 1 - ((1 - progress) / GENTLE_SHARE) ** 4
        return min(max(self.curve(progress), least, 0.0), most, 1.0)

    def retimed(self, seconds: float | None = None, easing: Easing | None = None) -> Self:
        """A copy with another duration, another easing, or both."""
        twin = copy(self)
        twin.seconds = self.seconds if seconds is None else checks.not_negative("a transition's seconds", seconds)
        twin.curve = self.curve if easing is None else curve_of(easing)
        return twin

    def reseeded(self, seed: int) -> Self:
        """A copy with another seed."""
        twin = copy(self)
        twin.seed = seed
        return twin


TransitionSource = Transition | KindSource
"""A transition, or just its kind, which then plays for the default time."""


def transition_of(source: TransitionSource) -> Transition:
    """The source itself if it is a `Transition`, or else a transition of that kind with the default settings."""
    return source if isinstance(source, Transition) else Transition(source)
