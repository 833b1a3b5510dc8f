"""A result that is worked out again only when what it depends on has changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Memo(Generic[Result]):
    def __init__(self) -> None:
        self._last: tuple[object, Result] | None = None

    def get(self, inputs: object, make: Callable[[], Result]) -> Result:
        if self._last is None or self._last[0] != inputs:
            self._last = inputs, make()
        return self._last[1]
