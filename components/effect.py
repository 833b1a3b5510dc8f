"""The base class of every effect."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from rampfire.components import checks
from rampfire.components.errors import RampfireError
from rampfire.components.looks import Icon, Look
from rampfire.components.tracking import Check, Tracked


class _Clock(Protocol):
    @property
    def now(self) -> float: ...


class _Count(NamedTuple):
    """When a stage began to show a timed effect, and when its time began, which is earlier if it was loaded."""

    clock: _Clock
    shown_at: float
    began: float


class _Timed:
    """Holds how long a timed effect has shown, outside its fields, so that it stays equal to what was made."""

    __slots__ = ("_age",)
    _age: _Count | float
    """In one that was just loaded, the seconds that it had shown for when it was saved."""

    def __getstate__(self) -> Any:
        state: Any = object.__getstate__(self)
        if isinstance(count := getattr(self, "_age", None), _Count):
            state[1]["_age"] = max(count.clock.now - count.began, 0.0)
        return state


@dataclass
class Effect(Tracked, _Timed):
    """The base class of every effect: a component that changes how its entity looks.

    To make your own, subclass it as a dataclass and write `describe`. The built-in effects share these field names:

    Other Parameters:
        color: Its main color.
        ramp: The ramp that it is colored by.
        strength: How strongly it shows, from 0 to 1.
        opacity: How solid it is, from 0 to 1.
        amount: How much of the body it changes, from 0 to 1.
    """

    seconds: float | None = field(default=None, kw_only=True)
    """How long it shows. With `None` it shows until it is removed. Writing it starts the count again."""

    priority: ClassVar[int] = 0
    """Among looks of one kind, those of the effect with the higher priority go on top."""
    clutter: ClassVar[float] = 0
    """The share of a body's budget that it takes when shown in full. At 0 it never steps back."""
    importance: ClassVar[float] = 0
    """When the budget runs out, those of the least importance step back first. The built-in ones have 10 to 100."""
    entrance_seconds: ClassVar[float] = 0.25
    """How long it takes to ease in, from 0 to 0.3, so that the picture never lags far behind the world."""
    exit_seconds: ClassVar[float] = 0.25
    """How long it takes to ease out, from 0 to 0.3."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "seconds": lambda name, seconds: seconds if seconds is None else checks.not_negative(name, seconds)
    }

    def describe(self) -> Sequence[Look]:
        """Return the looks of this effect. They must depend on its fields alone, since only a write asks again."""
        raise NotImplementedError(f"{type(self).__name__} needs a describe() method that returns its looks")

    def describe_quietly(self) -> Sequence[Look]:
        """Return its looks for when the body's budget is spent. Its icons, lights and `Hold` stay in any case."""
        return [] if any(isinstance(it, Icon) for it in self.describe()) else [Icon("icon_more")]

    def __post_init__(self) -> None:
        _check_class(type(self))
        # A bad field then fails on the line that wrote it, not in a later update.
        looks_of(self)
        if self.clutter:
            quiet_looks_of(self, ())

    def __setattr__(self, name: str, value: Any) -> None:
        if type(value) is not float:
            value = _immutable(self, name, value)
        if name == "seconds":
            # Even the same number starts the count again.
            self.journal[name][id(self)] = value
            if hasattr(self, "_age"):
                del self._age
        Tracked.__setattr__(self, name, value)

    def __copy__(self) -> Self:
        """A new effect, whose time has yet to start. A pickle or a deep copy goes on with the time that is left."""
        twin = object.__new__(type(self))
        for name, value in ({it.name: getattr(self, it.name) for it in fields(self)} | vars(self)).items():
            object.__setattr__(twin, name, value)
        return twin


def start_count(effect: Effect, clock: _Clock) -> float:
    """Note that a timed effect shows from now on. Returns when its time began, which is now unless it was loaded."""
    age, now = getattr(effect, "_age", 0.0), clock.now
    if isinstance(age, _Count):
        # Several entities may share it.
        age = now - age.began if age[:2] == (clock, now) else 0.0
    object.__setattr__(effect, "_age", _Count(clock, now, now - age))
    return now - age


def quiet_looks_of(effect: Effect, loud: Sequence[Look]) -> tuple[Look, ...]:
    """The looks of an effect that has stepped back from these."""
    return tuple(dict.fromkeys([*(it for it in loud if it.is_quiet), *looks_of(effect, is_quiet=True)]))


def looks_of(effect: Effect, is_quiet: bool = False) -> tuple[Look, ...]:
    """What `describe` or `describe_quietly` returns, checked, with any error laid at the effect's door."""
    try:
        looks = effect.describe_quietly() if is_quiet else effect.describe()
    except RampfireError as error:
        raise RampfireError(f"{effect!r}: {error}").with_traceback(error.__traceback__) from None
    if type(looks) is list or isinstance(looks, Sequence):
        for look in looks:
            if not isinstance(look, Look):
                break
        else:
            return tuple(looks)
    method = "describe_quietly" if is_quiet else "describe"
    raise RampfireError(f"{type(effect).__name__}.{method}() must return a list of looks, not {looks!r}")


def _check_class(kind: type[Effect]) -> None:
    checks.not_negative(f"{kind.__name__}.clutter", kind.clutter)
    checks.number(f"{kind.__name__}.importance", kind.importance)
    # A subclass that only assigns a new default would otherwise go on with the old one, and without a word.
    for it in fields(kind):
        default = getattr(kind, it.name, it.default)
        # With slots=True, the class holds a descriptor in the default's place.
        if it.default is not MISSING and default is not it.default and not hasattr(default, "__get__"):
            raise RampfireError(
                f"{kind.__name__}.{it.name} is no field's default: make the class a @dataclass, and annotate it"
            )


def _immutable(effect: Effect, name: str, value: Any) -> Any:
    """A change inside a list or an array would go unreported, so no field may hold one."""
    if isinstance(value, list):
        return tuple(_immutable(effect, name, part) for part in value)
    try:
        hash(value)
    except TypeError:
        raise RampfireError(
            f"{type(effect).__name__}.{name} must be immutable (numbers, text and tuples of them), not {value!r}"
        ) from None
    return value
