"""Makes a cue from its class, filling its fields from the room."""

import dataclasses
import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from rampfire.components import Burning, Effect, RampfireError, Sprite, cues
from rampfire.components.errors import unknown_name
from rampfire.components.names import effects_by_name, make_effect
from rampfire.tools.cue_room.room import Room

CASTER_NAMES = ("caster", "source", "origin")
SAMPLES: Mapping[str, Any] = {"amount": 12, "damage": 12, "text": 12, "clip": "attack"}
"""For required fields that their annotations say too little about."""
Wanted = Literal["entity", "tile", "entities", "tiles"]


def make_cue(
    kind: type[cues.Cue], room: Room, values: Mapping[str, Any] | None = None,
    effects: Mapping[str, type[Effect]] | None = None,
) -> cues.Cue:  # fmt: skip
    """A cue with `values` in the fields that they name. Among them an effect may go by its name in `effects`."""
    fields, values = {it.name: it for it in dataclasses.fields(kind) if it.init}, values or {}
    if inspect.signature(kind).parameters.keys() != fields.keys():
        raise RampfireError(f"{kind.__name__} is not made from its fields; make the cue in a function or a subclass")
    if "__dataclass_fields__" not in vars(kind) and inspect.get_annotations(kind).keys() - fields.keys():
        raise RampfireError(f"{kind.__name__} needs @dataclass(frozen=True) above it")
    types = {name: type_of(kind, it) for name, it in fields.items()}
    filled = _places(room, {name: it for name in fields if (it := _wanted(fields[name], types[name]))})
    for name, value in values.items():
        if name not in fields:
            raise unknown_name(f"field of {kind.__name__}", name, fields)
        filled[name] = _read(value, types[name], effects or effects_by_name())
    for name in (it for it in fields if it not in filled and _is_required(fields[it])):
        if (sample := SAMPLES.get(name, _sample_of(types[name]))) is None:
            raise RampfireError(f"nothing in the room can fill {kind.__name__}.{name}; give it a default or a value")
        filled[name] = sample
    return kind(**filled)


def type_of(kind: type, field: dataclasses.Field[Any]) -> Any:
    """A field's annotation. One that is text is read among the names of the file that its class is in."""
    if isinstance(field.type, str):
        with suppress(Exception):
            names = {**vars(cues), "cues": cues, **kind.describe.__globals__}  # type: ignore[attr-defined]
            return get_type_hints(SimpleNamespace(__annotations__={"": field.type}), names)[""]
    return field.type


def _is_required(field: dataclasses.Field[Any]) -> bool:
    return field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING


def _choices(annotation: Any) -> set[Any]:
    is_union = get_origin(annotation) in (Union, UnionType)
    return set(get_args(annotation) if is_union else [annotation]) - {NoneType}


def _wanted(field: dataclasses.Field[Any], annotation: Any) -> Wanted | None:
    """What of the room a field takes, if it has no default or an empty one."""
    is_empty = field.default is None or field.default == () or field.default_factory in (list, tuple)
    if field.name in SAMPLES or not (is_empty or _is_required(field)):
        return None
    choices = _choices(annotation)
    # An `int` that may be left out is more often a size or a count than an entity.
    if choices == {int} and not _is_required(field):
        return None
    if one := _place_in(choices):
        return one
    if not all(get_args(it) and (get_origin(it) in (list, Sequence) or get_args(it)[-1] is ...) for it in choices):
        return None
    each = _place_in({member for it in choices for member in _choices(get_args(it)[0])})
    return each and ("entities" if each == "entity" else "tiles")


def _place_in(choices: set[Any]) -> Wanted | None:
    if not choices or not choices <= {int, tuple[float, float], tuple[int, int]}:
        return None
    return "entity" if int in choices else "tile"


def _places(room: Room, wanted: Mapping[str, Wanted]) -> dict[str, Any]:
    entities = [name for name, it in wanted.items() if it in ("entity", "entities")]
    casters = [name for name in wanted if name in CASTER_NAMES] or entities[: len(entities) > 1]
    foes, foe_tiles, filled = itertools.cycle(room.foes), itertools.cycle(room.foe_tiles), dict[str, Any]()
    for name, it in wanted.items():
        if it == "entity":
            filled[name] = room.caster if name in casters else next(foes)
        elif it == "tile":
            filled[name] = room.caster_tile if name in casters else room.free_tile if name == "to" else next(foe_tiles)
        else:
            filled[name] = room.foes if it == "entities" else room.shape
    return filled


def _sample_of(annotation: Any) -> Any:
    samples = {Effect: Burning(), type[Effect]: Burning, Sprite: Sprite("orb", ramp="fire"), Callable: list}
    keys = (Callable if get_origin(it) is Callable else it for it in _choices(annotation))
    return next((samples[it] for it in keys if it in samples), None)


def _read(value: Any, annotation: Any, effects: Mapping[str, type[Effect]]) -> Any:
    choices = _choices(annotation)
    if isinstance(value, str) and choices & {Effect, type[Effect]}:
        effect = make_effect(value, effects)
        return effect if Effect in choices else type(effect)
    return value
