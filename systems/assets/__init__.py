"""Pixels and text from files: built-in art, users' images and sheets, and safe reading and writing."""

from rampfire.systems.assets.files import parse_versioned, read_text, remove_leftovers, write_whole
from rampfire.systems.assets.images import Images, cell_size
from rampfire.systems.assets.lettering import ink_of
from rampfire.systems.assets.picture import Picture

__all__ = [
    "Images",
    "Picture",
    "cell_size",
    "ink_of",
    "parse_versioned",
    "read_text",
    "remove_leftovers",
    "write_whole",
]
