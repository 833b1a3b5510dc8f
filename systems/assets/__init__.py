"""Pixels on the CPU: built-in art, users' files, and the rims derived from their shapes."""

from rampfire.systems.assets.images import Images
from rampfire.systems.assets.picture import Picture

__all__ = ["Images", "Picture"]
