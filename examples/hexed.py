"""An effect of your own. See it with:

rampfire render orc --load examples/hexed.py --effect hexed --scale 6 -o hexed.gif
"""

from dataclasses import dataclass

from rampfire.components import Effect, looks


@dataclass
class Hexed(Effect):
    strength: float = 1.0

    def describe(self) -> list[looks.Look]:
        return [looks.Tint("#8040c0", amount=0.5 * self.strength), looks.Outline("violet", width=1)]
