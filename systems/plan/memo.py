"""A result that is worked out again only when what it depends on has changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Memo(Generic[Result]):
    """One result, kept for as long as its inputs stay equal."""

    def __init__(self) -> None:
        self._last: tuple[object, Result] | None = None

    def get(self, inputs: object, make: Callable[[], Result]) -> Result:
        """The last result if `inputs` are equal to the last ones, or else a new one from `make`."""
        if self._last is None or self._last[0] != inputs:
            self._last = inputs, make()
        return self._last[1]
