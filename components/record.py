"""The base of looks and cues: frozen dataclasses whose fields are checked as they are made."""

from collections.abc import Mapping
from dataclasses import MISSING, Field, dataclass, fields
from types import NoneType
from typing import Any, ClassVar, TypeVar, dataclass_transform, get_args

from rampfire.components.errors import RampfireError
from rampfire.components.tracking import Check


@dataclass(frozen=True)
class Record:
    """A value object. A field's name means the same in a whole family of them, so its check is stated once."""

    field_checks: ClassVar[Mapping[str, Check]] = {}

    def __post_init__(self) -> None:
        vars(self).update({name: _checked(self, name, value) for name, value in vars(self).items()})


RecordType = TypeVar("RecordType", bound=Record)

_INIT = """
def __init__(self, {parameters}):
    global {accepted}
    try:
{checks}
    except RampfireError as error:
        raise RampfireError(f"{{type(self).__name__}}.{{error}}") from None
    store(self, "__dict__", {{{state}}})
    if type(self).__post_init__ is not usual_post_init:
        self.__post_init__()
"""
_CHECK = "        if {0} is not last_{0}{1}: {0} = last_{0} = check_{0}({0!r}, {0})"


@dataclass_transform(frozen_default=True)
def record(kind: type[RecordType]) -> type[RecordType]:
    """Like `@dataclass(frozen=True)`, which a subclass may use as well, but its instances are made four times as fast.

    A write to an effect makes all of its looks anew. So this `__init__` stores the fields in one step, and checks only
    those that are not the very value that was last accepted, as defaults and constants are.
    """
    # Each method that `dataclass` writes is compiled at import, so it is spared the two that we have.
    dataclass(frozen=True, init=False, repr=False)(kind)
    names, keywords = ([it.name for it in fields(kind) if it.kw_only == is_keyword] for is_keyword in (False, True))
    checked = [it for it in fields(kind) if it.name in kind.field_checks]
    scope: dict[str, Any] = {"store": object.__setattr__, "usual_post_init": Record.__post_init__}
    for it in checked:
        scope |= {f"last_{it.name}": object(), f"check_{it.name}": kind.field_checks[it.name]}
    source = _INIT.format(
        parameters=", ".join([*names, *["*"] * bool(keywords), *keywords]),
        accepted=", ".join(["store", *(f"last_{it.name}" for it in checked)]),
        checks="\n".join(_CHECK.format(it.name, f" and {it.name} is not None" * _may_be_none(it)) for it in checked)
        or "        pass",
        state=", ".join(f"{it.name!r}: {it.name}" for it in fields(kind)),
    )
    exec(source, scope := scope | {"RampfireError": RampfireError})
    init, defaults = scope["__init__"], {it.name: it.default for it in fields(kind) if it.default is not MISSING}
    init.__defaults__ = tuple(defaults[it] for it in names if it in defaults)
    init.__kwdefaults__ = {it: defaults[it] for it in keywords if it in defaults}
    init.__qualname__, init.__annotations__ = f"{kind.__qualname__}.__init__", {it.name: it.type for it in fields(kind)}
    kind.__init__, kind.__repr__ = init, _text_of  # type: ignore[method-assign, assignment]
    return kind


def _text_of(it: Record) -> str:
    values = (f"{field.name}={getattr(it, field.name)!r}" for field in fields(it))
    return f"{type(it).__qualname__}({', '.join(values)})"


def _may_be_none(field: Field[Any]) -> bool:
    return NoneType in get_args(field.type)


def _checked(it: Record, name: str, value: Any) -> Any:
    try:
        return check(name, value) if (check := it.field_checks.get(name)) else value
    except RampfireError as error:
        if value is None and any(field.name == name and _may_be_none(field) for field in fields(it)):
            return None
        raise RampfireError(f"{type(it).__name__}.{error}") from None
