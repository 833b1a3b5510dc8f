"""Keeps Python's garbage collector out of the middle of a frame."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Hold the collector off. A busy frame makes thousands of small objects, as does a query of a large world.

    Left on, it would look into them again and again, and run a 100 ms full collection every few frames.
    """
    resume = gc.enable if gc.isenabled() else gc.disable
    gc.disable()
    try:
        yield
    finally:
        resume()
