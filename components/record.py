"""The base of looks and cues: frozen dataclasses whose fields are checked as they are made."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from types import NoneType
from typing import Any, ClassVar, get_args

from rampfire.components.errors import RampfireError
from rampfire.components.tracking import Check

_NOTHING = object()


@dataclass(frozen=True)
class Record:
    """A value object. A field's name means the same in a whole family of them, so its check is stated once."""

    field_checks: ClassVar[Mapping[str, Check]] = {}
    _accepted: ClassVar[dict[str, Any]]
    """The value that each field last had. Most are defaults or constants, which need checking only once."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._accepted = {}

    def __post_init__(self) -> None:
        state, accepted = self.__dict__, self._accepted
        last = accepted.get
        for name, value in state.items():
            if value is not last(name, _NOTHING) and (check := self.field_checks.get(name)):
                try:
                    state[name] = accepted[name] = check(name, value)
                except RampfireError as error:
                    if value is not None or not self._is_optional(name):
                        raise RampfireError(f"{type(self).__name__}.{error}") from None
                    accepted[name] = None

    def _is_optional(self, name: str) -> bool:
        return any(it.name == name and NoneType in get_args(it.type) for it in fields(self))
