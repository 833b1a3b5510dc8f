"""The base class of every effect."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar

from rampfire.components import checks
from rampfire.components.errors import RampfireError
from rampfire.components.looks import Look
from rampfire.components.tracking import Check, Tracked


@dataclass
class Effect(Tracked):
    """A component that changes how its entity looks. Subclass it as a dataclass and write `describe`."""

    seconds: float | None = field(default=None, kw_only=True)
    """How long it shows; `None` is until it is removed. Writing it starts the count again."""

    priority: ClassVar[int] = 0
    """Among looks of one stage or route, those of a higher priority go on top."""
    entrance_seconds: ClassVar[float] = 0.25
    exit_seconds: ClassVar[float] = 0.25
    """Both may be from 0 to 0.3, so that the picture never lags far behind the world."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "seconds": lambda name, seconds: seconds if seconds is None else checks.not_negative(name, seconds)
    }

    def describe(self) -> Sequence[Look]:
        """The looks of this effect. They must depend on its fields alone: only a write asks for them again."""
        raise NotImplementedError(f"{type(self).__name__} needs a describe() method that returns its looks")

    def __post_init__(self) -> None:
        _check_defaults(type(self))
        # A bad field then fails on the line that wrote it, not in a later update.
        looks_of(self)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, _immutable(f"{type(self).__name__}.{name}", value))


def looks_of(effect: Effect) -> tuple[Look, ...]:
    """What `describe` returns, checked, with any error laid at the effect's door."""
    name = type(effect).__name__
    try:
        looks = effect.describe()
    except RampfireError as error:
        raise RampfireError(f"{effect!r}: {error}").with_traceback(error.__traceback__) from None
    if not isinstance(looks, Sequence) or not all(isinstance(look, Look) for look in looks):
        raise RampfireError(f"{name}.describe() must return a list of looks, not {looks!r}")
    return tuple(looks)


def _check_defaults(kind: type[Effect]) -> None:
    """A subclass that only assigns a new default would otherwise go on with the old one, and without a word."""
    for it in fields(kind):
        default = getattr(kind, it.name, it.default)
        # With slots=True, the class holds a descriptor in the default's place.
        if it.default is not MISSING and default is not it.default and not hasattr(default, "__get__"):
            raise RampfireError(
                f"{kind.__name__}.{it.name} is no field's default: make the class a @dataclass, and annotate it"
            )


def _immutable(name: str, value: Any) -> Any:
    """A change inside a list or an array would go unreported, so no field may hold one."""
    if isinstance(value, list):
        return tuple(_immutable(name, part) for part in value)
    try:
        hash(value)
    except TypeError:
        raise RampfireError(f"{name} must be immutable (numbers, text and tuples of them), not {value!r}") from None
    return value
