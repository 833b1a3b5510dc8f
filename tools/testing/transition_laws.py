"""The laws that a transition's own shader or shape can break."""

import itertools
from collections.abc import Iterator

import arcade
import numpy as np
from PIL import Image

from rampfire.systems.transitions import Transition
from rampfire.systems.widgets import ImageWidget
from rampfire.tools.testing.breach import Breach
from rampfire.tools.testing.frames import Frame, frame

SIZE = (300, 180)
NEAR_AN_END, MOST_ERROR = 0.001, 0.01
STEPS, MOST_JUMP = 100, 0.5


def transition_breaches(transition: Transition) -> Iterator[Breach]:
    old, new = _picture(0), _picture(2)
    # At 0 and 1 the pictures themselves are shown, so the shader is tried just inside those, with its curve set aside.
    for eased, picture, name in ((NEAR_AN_END, old, "old"), (1 - NEAR_AN_END, new, "new")):
        fixed = transition.retimed(easing=lambda _, eased=eased: eased)  # type: ignore[misc]
        (shown,) = _film(fixed, old, new, [0.25 if eased < 0.5 else 0.75])
        if (error := _error(shown, picture)) >= MOST_ERROR:
            yield Breach(5, f"at progress {eased:g} it is {error:.0%} off the {name} picture, so it will pop")

    moments = np.linspace(0, 1, STEPS + 1).tolist()
    film = _film(transition, old, new, moments)
    # Backward, which also catches a curve that remembers where it was.
    if not np.array_equal(film[::-10], _film(transition, old, new, moments[::-10])):
        yield Breach(1, "played again it looks different; take all chance from its seed")
    plain = _film(transition.retimed(easing="linear"), old, new, moments[1:-1])
    jumps = [_error(*pair) for pair in itertools.pairwise(plain)]
    if transition.through is None and max(jumps) > MOST_JUMP * _error(old, new):
        yield Breach(5, f"it cuts from one picture to the other near progress {moments[1 + int(np.argmax(jumps))]:.2f}")


def _picture(phase: float) -> Frame:
    y, x = np.indices(SIZE[::-1])
    waves = [127.5 + 127 * np.sin(x / 34 + y / 46 * channel + phase) for channel in range(3)]
    return np.dstack([*waves, np.full(x.shape, 255)]).astype(int)


def _film(transition: Transition, old: Frame, new: Frame, moments: list[float]) -> list[Frame]:
    widget = ImageWidget(arcade.LBWH(0, 0, *SIZE), Image.fromarray(old.astype(np.uint8)))
    playback, frames = widget.show(Image.fromarray(new.astype(np.uint8)), transition), []
    for moment in moments:
        playback.seek(moment)
        frames.append(frame(widget, SIZE))
    return frames


def _error(one: Frame, other: Frame) -> float:
    return float(np.abs(one - other)[..., :3].mean() / 255)
