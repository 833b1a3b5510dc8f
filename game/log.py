"""Puts cues into words."""

from collections import deque

from rampfire.game.rules import cues
from rampfire.game.rules.creatures import HERO

LINES = 3


class Log:
    def __init__(self) -> None:
        self.lines = deque(["Find the barrow king, and end him."], LINES)

    def note(self, cue: cues.Cue) -> None:
        if (line := _words(cue)) and line != self.lines[-1]:
            self.lines.append(line)


def _words(cue: cues.Cue) -> str | None:
    name, ending = cue.species.name.capitalize(), "" if cue.species.key == HERO else "s"
    match cue:
        case cues.StatusBegan(element="frost"):
            return f"{name} freeze{ending} solid."
        case cues.StatusBegan():
            return f"{name} burst{ending} into flames."
        case cues.Summoned():
            return f"{name} gathers out of thin air."
        case cues.Died():
            return f"{name} shatter{ending}."
        case cues.PickedUp(item="potion"):
            return "You drink the potion, and feel stronger."
        case cues.Mapped():
            return "You read the scroll, and the barrow lies open."
        case cues.Refused():
            return cue.reason
    return None
