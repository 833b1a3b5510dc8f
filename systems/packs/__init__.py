"""Packs: a folder of recolors as a few gray sheets and one ramp atlas."""

from rampfire.systems.packs.manifest import load_pack
from rampfire.systems.packs.writer import pack_folder

__all__ = ["load_pack", "pack_folder"]
