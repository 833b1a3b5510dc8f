"""What the checks of the laws report."""

from typing import NamedTuple

LAWS = {
    1: "a picture is computed from state, time and a seed",
    2: "effects combine",
    3: "the next update notices every change",
    4: "pixels are exact",
    5: "ends are exact",
    6: "what is unseen stays unseen",
    7: "rules never wait for pictures",
    8: "cost follows change",
    9: "effects fit the figure",
}


class Breach(NamedTuple):
    """One way in which an effect, a cue or a transition breaks a law."""

    law: int
    """The law's number."""
    how: str
    """What it did, in words."""

    def __str__(self) -> str:
        return f"law {self.law} ({LAWS[self.law]}): {self.how}"
