"""Controls, made from the dataclass of an effect or a cue, or from a kind's options."""

import ast
import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args, get_origin

from rampfire.components import Effect, cues
from rampfire.systems.easing import EASINGS
from rampfire.systems.ramps import Ramps
from rampfire.systems.timeline.burst_styles import STYLES
from rampfire.systems.transitions import Transition
from rampfire.tools.cue_room.fields import type_of

COLORS = ("red", "orange", "gold", "lime", "turquoise", "deepskyblue", "violet", "hotpink", "white", "black")
BURST_DEFAULTS: Mapping[str, Any] = {"style": "burst", "shard_px": 2}


class Control(NamedTuple):
    name: str
    value: Any
    span: tuple[float, float] | None = None
    """For a slider."""
    choices: Sequence[Any] = ()
    """For stepping through. Any control also takes a typed value."""

    def at(self, share: float) -> float:
        assert self.span
        value = self.span[0] + (self.span[1] - self.span[0]) * min(max(share, 0), 1)
        return round(value) if all(isinstance(end, int) for end in self.span) else round(value, 2)

    def stepped(self, way: int) -> Any:
        place = self.choices.index(self.value) + way if self.value in self.choices else 0
        return self.choices[place % len(self.choices)]


def effect_controls(effect: Effect) -> list[Control]:
    return [it for it in field_controls(effect) if it.name != "seconds"]


def field_controls(owner: Effect | cues.Cue) -> list[Control]:
    """A field's `metadata={"min": 0, "max": 9}` sets its slider's ends."""
    fields, kind = (it for it in dataclasses.fields(owner) if it.init), type(owner)
    return [_control(it.name, getattr(owner, it.name), it.default, type_of(kind, it), it.metadata) for it in fields]


def burst_controls(values: Mapping[str, Any]) -> list[Control]:
    values = {**BURST_DEFAULTS, **values}
    return [Control("style", values["style"], choices=list(STYLES)), Control("shard_px", values["shard_px"], (1, 8))]


def transition_controls(transition: Transition, values: Mapping[str, Any]) -> list[Control]:
    easing = Control("easing", values.get("easing", "linear"), choices=list(EASINGS))
    options = [_control(name, values.get(name, it.default), it.default) for name, it in transition.kind.options.items()]
    return [easing, _control("backward", transition.backward, False), *options]


def parse(text: str) -> Any:
    """A Python literal, or else the text itself. Nothing is run."""
    try:
        return ast.literal_eval(text.strip())
    except (ValueError, SyntaxError, TypeError):
        return text.strip()


def _control(name: str, value: Any, default: Any, kind: Any = None, limits: Mapping[Any, Any] | None = None) -> Control:
    if get_origin(kind) is Literal:
        return Control(name, value, choices=get_args(kind))
    if isinstance(default, bool):
        return Control(name, value, choices=(False, True))
    if isinstance(default, int | float):
        number = float if kind in (float, "float") or isinstance(default, float) else int
        most = 1 if 0 <= default <= 1 and number is float else max(3 * abs(default), 8)
        return Control(
            name,
            value,
            (number((limits or {}).get("min", -most * (default < 0))), number((limits or {}).get("max", most))),
        )
    choices = {
        "color": COLORS,
        "ramp": Ramps().names(),
        "easing": list(EASINGS),
        "direction": ("left", "right", "up", "down"),
    }
    return Control(name, value, choices=choices.get(name.rpartition("_")[2], ()))
