"""Pixels on the CPU: built-in art, users' files, and the rims derived from their shapes."""

from rampfire.systems.images.library import Images
from rampfire.systems.images.picture import Picture

__all__ = ["Images", "Picture"]
