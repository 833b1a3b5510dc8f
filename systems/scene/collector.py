"""Keeps Python's garbage collector out of the middle of a frame."""

import gc
from collections.abc import Callable


def pause_collector() -> Callable[[], None]:
    """Hold the collector off, and return the function that puts it back as it was.

    A busy frame makes thousands of small objects, as does a query of a large world. Left on, it would look into them
    again and again, and run a 100 ms full collection every few frames.
    """
    resume = gc.enable if gc.isenabled() else gc.disable
    gc.disable()
    return resume
