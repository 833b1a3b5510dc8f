"""Leads a driver's complaint back to the user's file."""

import re

from rampfire.components import RampfireError
from rampfire.systems.shaders.source import ShaderSource

# The start of a message as Mesa, NVIDIA, and AMD or Apple write it.
_PLACE = re.compile(r"(?:\d+:(\d+)\(\d+\)|\d+\((\d+)\) ?): (?:\w+ )?error[^:\n]*: *(.*)|ERROR: \d+:(\d+): *(.*)")


def compile_error(source: ShaderSource, log: str) -> RampfireError:
    """The user's code must come last in what was compiled, after a `#line 1`."""
    if place := _PLACE.search(log):
        line, cause = (group for group in place.groups() if group is not None)
        last_line = source.code.count("\n") + 1
        return RampfireError(f"{source.name}, line {min(int(line), last_line)}: {cause.strip()}")
    return RampfireError(f"{source.name}: {log.splitlines()[0]}")
