"""Counts what is asked of the GL driver."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest import mock

from pyglet import gl

_KINDS = {
    "compile": ("glCompileShader",),
    "draw": ("glDrawArrays", "glDrawElements", "glDrawArraysInstanced", "glDrawElementsInstanced"),
}


@contextmanager
def counting_gl_calls() -> Iterator[Counter[str]]:
    """Inside, the counts of "compile" and "draw" go up with each such call."""
    counts = Counter[str]()

    def counted(kind: str, real: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            counts[kind] += 1
            return real(*arguments)

        return call

    with ExitStack() as patches:
        for kind, names in _KINDS.items():
            for name in names:
                patches.enter_context(mock.patch.object(gl, name, counted(kind, getattr(gl, name))))
        yield counts
