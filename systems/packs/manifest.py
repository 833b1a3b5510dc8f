"""`pack.json`, which says what a pack holds and how true it is to its originals."""

import os
from pathlib import Path

from msgspec import Struct

from rampfire.components import RampfireError
from rampfire.systems.assets import Images, parse_versioned, read_text
from rampfire.systems.assets.sheets import read_frames
from rampfire.systems.ramps import Ramps, read_atlas
from rampfire.systems.ramps.extract import Verdict

MANIFEST, ATLAS, SUMMARY = "pack.json", "ramps.png", "summary.txt"
VERSION = 1


class Variant(Struct):
    """One original image in a pack, and how far its rebuilt form is from it. Errors are channel values, out of 255."""

    name: str
    ramp: str | None
    """Its row's name in the atlas. `None` if the sheet is simply the original."""
    verdict: Verdict
    mean_error: float
    max_error: int


class PackedFamily(Struct):
    """One family in a pack: its sheet and comparison picture, as paths within the pack, and its variants."""

    sheet: str
    comparison: str
    variants: list[Variant]
    bytes_before: int
    bytes_after: int
    """The memory of the sheet and its ramps, as RGBA textures. `bytes_before` is that of the originals."""


class Manifest(Struct):
    """The content of `pack.json`: the families, and the files that were left out."""

    version: int = VERSION
    families: list[PackedFamily] = []
    left_out: dict[str, str] = {}
    """The reason that each file was left out, by its name."""

    def files(self) -> set[str]:
        """The paths of all the pack's files, from its folder."""
        atlas = [ATLAS] if any(variant.ramp for it in self.families for variant in it.variants) else []
        return {MANIFEST, SUMMARY, *atlas, *(file for it in self.families for file in (it.sheet, it.comparison))}


def read_manifest(folder: Path) -> Manifest:
    """Read the `pack.json` in a pack's folder."""
    return parse_versioned(folder / MANIFEST, "a pack", read_text(folder / MANIFEST, "strict"), Manifest, VERSION)


def load_pack(folder: str | os.PathLike[str], images: Images, ramps: Ramps) -> list[str]:
    """Add a pack's images and ramps under their originals' names, and return those names.

    Each image is its family's sheet, shown in the ramp of the same name.
    """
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
