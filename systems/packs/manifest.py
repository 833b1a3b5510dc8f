"""`pack.json`, which says what a pack holds and how true it is to its originals."""

import os
from pathlib import Path

from msgspec import Struct

from rampfire.components import RampfireError
from rampfire.systems.assets import Images
from rampfire.systems.assets.files import parse_versioned, read_text
from rampfire.systems.assets.sheets import read_frames
from rampfire.systems.ramps import Ramps, read_atlas
from rampfire.systems.ramps.extract import Verdict

MANIFEST, ATLAS, SUMMARY = "pack.json", "ramps.png", "summary.txt"
VERSION = 1


class Variant(Struct):
    name: str
    ramp: str | None
    """Its row's name in the atlas. `None` if the sheet is simply the original."""
    verdict: Verdict
    mean_error: float
    max_error: int


class PackedFamily(Struct):
    sheet: str
    comparison: str
    variants: list[Variant]
    bytes_before: int
    bytes_after: int
    """As RGBA textures."""


class Manifest(Struct):
    version: int = VERSION
    families: list[PackedFamily] = []
    left_out: dict[str, str] = {}
    """The reason for each."""

    def files(self) -> set[str]:
        atlas = [ATLAS] if any(variant.ramp for it in self.families for variant in it.variants) else []
        return {MANIFEST, SUMMARY, *atlas, *(file for it in self.families for file in (it.sheet, it.comparison))}


def read_manifest(folder: Path) -> Manifest:
    return parse_versioned(folder / MANIFEST, "a pack", read_text(folder / MANIFEST, "strict"), Manifest, VERSION)


def load_pack(folder: str | os.PathLike[str], images: Images, ramps: Ramps) -> list[str]:
    """Each original's name becomes an image, which is its family's sheet in its own ramp, and also names that ramp."""
    folder = Path(folder)
    manifest = read_manifest(folder)
    # Everything is read before anything is named, so that a broken pack changes nothing.
    sheets = [(family, read_frames(folder / family.sheet)) for family in manifest.families]
    variants = [(variant, sheet) for family, sheet in sheets for variant in family.variants]
    atlas = read_atlas(folder / ATLAS) if any(variant.ramp for variant, _ in variants) else {}
    if missing := [variant.ramp for variant, _ in variants if variant.ramp and variant.ramp not in atlas]:
        raise RampfireError(f"{folder / ATLAS} has no row named {missing[0]!r}; pack the folder again")
    for name, ramp in atlas.items():
        ramps.add(name, ramp)
    for variant, sheet in variants:
        images.add(variant.name, sheet, ramp=variant.ramp)
    return [variant.name for variant, _ in variants]
