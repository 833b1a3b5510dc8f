"""Gets an OpenGL context, with or without a display, and explains what is missing when it cannot.

arcade reads its settings on import, so nothing may import it before one of these has run.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes.util import find_library
from functools import cache
from typing import TYPE_CHECKING

from rampfire.components import RampfireError

if TYPE_CHECKING:
    import arcade

__all__ = ["hidden_window"]

# Each library that pyglet loads on Linux, with its package on Debian and on Fedora.
_LIBRARIES = {
    "GL": ("libgl1", "mesa-libGL"),
    "EGL": ("libegl1", "mesa-libEGL"),
    "fontconfig": ("libfontconfig1", "fontconfig"),
    "freetype": ("libfreetype6", "freetype"),
    "Xrender": ("libxrender1", "libXrender"),
}


def has_display() -> bool:
    """pyglet speaks only X11 on Linux, which Wayland desktops offer through the same variable."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") and not os.environ.get("ARCADE_HEADLESS"))


def go_headless() -> None:
    """Have arcade do without a display, if it can and has not chosen yet."""
    os.environ.setdefault("PYGLET_AUDIO", "silent")
    if sys.platform == "linux" and "arcade" not in sys.modules:
        os.environ["ARCADE_HEADLESS"] = "1"


def any_window() -> "arcade.Window":
    """The one that is open, or else the hidden one."""
    if "arcade" in sys.modules:
        import arcade

        with suppress(RuntimeError):
            if not (window := arcade.get_window()).closed:
                return window
    return hidden_window()


@cache
def hidden_window(width: int = 64, height: int = 64) -> "arcade.Window":
    """Make a hidden window to draw offscreen with, or return the one that was made before.

    On Linux it needs no display. Call it before anything imports arcade.
    """
    go_headless()
    with starting_gl():
        import arcade

        return arcade.Window(width, height, visible=False, antialiasing=False)


@contextmanager
def starting_gl() -> Iterator[None]:
    """Wrap the import of arcade and the making of a window in this."""
    os.environ.setdefault("PYGLET_AUDIO", "silent")
    try:
        yield
    except RampfireError:
        raise
    except Exception as error:  # pyglet has no common base class for these
        raise RampfireError(f"cannot start OpenGL 3.3 ({error or type(error).__name__}). {_advice()}") from error


def _advice() -> str:
    if sys.platform != "linux":
        return "Update the graphics driver."
    is_headless = not has_display()
    needed = ["GL", "EGL" if is_headless else "Xrender", "fontconfig", "freetype"]
    missing = [_LIBRARIES[name] for name in needed if not find_library(name)]
    debian, fedora = (" ".join(names) for names in zip(*missing, ("libgl1-mesa-dri", "mesa-dri-drivers"), strict=True))
    install = f"`apt install {debian}` on Debian or Ubuntu, or `dnf install {fedora}` on Fedora"
    if missing or is_headless:
        return f"Install what is missing: {install}."
    return f"Check that DISPLAY={os.environ['DISPLAY']} is running and has a GL driver: {install}."
