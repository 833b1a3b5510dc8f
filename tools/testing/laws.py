"""One call that holds an effect, a cue or a transition to the laws."""

from typing import Any

from rampfire.components import Effect, cues
from rampfire.systems.transitions.transition import transition_of
from rampfire.tools.cue_room.fields import make_cue
from rampfire.tools.display import any_window
from rampfire.tools.testing.breach import Breach


def broken_laws(subject: Any) -> list[Breach]:
    """Try an effect, a cue or a transition against the laws, and return each breach.

    Args:
        subject: An effect or its class; a transition, or anything that one can be made from; a cue's class, whose
            fields are filled from a `Room`; or a function that makes a cue from a `Room`.
    """
    any_window()
    from rampfire.tools.testing.cue_laws import CueTrial
    from rampfire.tools.testing.effect_laws import EffectTrial
    from rampfire.tools.testing.transition_laws import transition_breaches

    if isinstance(subject, type) and issubclass(subject, cues.Cue):
        return sorted(CueTrial(lambda room: make_cue(subject, room)).breaches())
    if isinstance(subject, cues.Cue):
        return sorted(CueTrial(lambda _room: subject).breaches())
    if callable(subject) and not isinstance(subject, type):
        return sorted(CueTrial(subject).breaches())
    if isinstance(subject, type) and issubclass(subject, Effect):
        subject = subject()
    return sorted(
        EffectTrial(subject).breaches() if isinstance(subject, Effect) else transition_breaches(transition_of(subject))
    )


def check_laws(subject: Any) -> None:
    """Try the same as `broken_laws` does, and raise an `AssertionError` that says which laws it breaks."""
    __tracebackhide__ = True
    if breaches := broken_laws(subject):
        raise AssertionError(
            "\n".join([f"{getattr(subject, '__name__', subject)!s} breaks:", *(f"- {it}" for it in breaches)])
        )
