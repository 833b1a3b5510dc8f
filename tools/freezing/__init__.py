"""Tells PyInstaller what a frozen game needs of rampfire. It finds this through the `pyinstaller40` entry point."""

from pathlib import Path

SAMPLE_DATA = ("boons.toml", "creatures.toml", "floors.toml", "items.toml", "rooms.toml", "sample", "stories")
"""What only the sample game reads of `rampfire.data`."""


def hook_folders() -> list[str]:
    """Where PyInstaller should look for our hook."""
    return [str(Path(__file__).parent)]
