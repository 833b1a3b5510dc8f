"""Packs a folder of images, and writes the pack's files."""

import os
from collections.abc import Callable
from pathlib import Path

import msgspec
import numpy as np

from rampfire.components import Ramp, RampfireError
from rampfire.systems.assets import remove_leftovers, write_whole
from rampfire.systems.assets.image_files import SUFFIXES, encode_png, read_picture
from rampfire.systems.assets.picture import MAX_PIXELS, MAX_SIDE_PX, Pixels
from rampfire.systems.packs.comparison import comparison_picture, comparison_row, errors
from rampfire.systems.packs.families import Family, find_families
from rampfire.systems.packs.indexing import shared_gray
from rampfire.systems.packs.manifest import ATLAS, MANIFEST, SUMMARY, Manifest, PackedFamily, Variant, read_manifest
from rampfire.systems.packs.summary import summary
from rampfire.systems.ramps.atlas import distinct, encode_atlas
from rampfire.systems.ramps.extract import through_ramp, verdict

MOST_COMPARED = 100
MAX_IMAGES = MAX_SIDE_PX
MAX_FOLDER_PIXELS = 2 * MAX_PIXELS
OTHER_ART_SUFFIXES = (".tif", ".tiff", ".ase", ".aseprite", ".psd", ".xcf", ".kra", ".svg", ".dds")
Progress = Callable[[int, int], object]
"""Hears how many images are done, and how many there are."""


def pack_folder(
    source: str | os.PathLike[str], target: str | os.PathLike[str], progress: Progress = lambda *_: None
) -> Manifest:
    """Pack the recolors in the folder `source` as gray sheets and ramps, in the folder `target`.

    Nothing is written until all has been read, and no file is replaced but those of an earlier pack.
    """
    source, target = Path(source), Path(target)
    if not source.is_dir():
        raise RampfireError(f"{source}: no such folder")
    if target.exists() and (not target.is_dir() or target.samefile(source)):
        raise RampfireError(f"{target} is {'the input' if target.is_dir() else 'a file'}; choose another folder")
    try:
        replaceable = read_manifest(target).files() if (target / MANIFEST).exists() else set()
    except RampfireError as error:
        raise RampfireError(f"{error}; delete that pack, or choose another folder") from None

    pack, done = _Pack(), 0
    paths = _find_images(source, pack.manifest.left_out)
    folders: dict[Path, dict[str, Path]] = {}
    for name, path in zip(distinct(_name(path, source) for path in paths), paths, strict=True):
        folders.setdefault(path.parent, {})[name] = path
    for named in folders.values():
        for family in find_families(pack.read(named)):
            pack.add(family)
            progress(done := done + len(family), len(paths))
    if not pack.manifest.families:
        raise RampfireError(f"{source} holds no still image with a visible pixel")

    files = pack.finish()
    inputs = {path.resolve() for path in paths}
    for name in files:
        # A link would be written through, to somewhere outside the pack.
        path = target / name
        if path.is_symlink() or (path.exists() and (name not in replaceable or path.resolve() in inputs)):
            raise RampfireError(f"{target / name} exists and is not from an earlier pack; choose another folder")
    try:
        for folder in {(target / name).parent for name in files}:
            folder.mkdir(parents=True, exist_ok=True)
            remove_leftovers(folder)
    except OSError as error:
        raise RampfireError(f"{error.filename}: cannot make the folder: {error.strerror}") from None
    for name, data in files.items():
        write_whole(target / name, data, tidy=False)
    for name in replaceable - files.keys():
        stale = (target / name).resolve()
        if stale.is_relative_to(target.resolve()) and stale.is_file() and stale not in inputs:
            stale.unlink()
    return pack.manifest


class _Pack:
    """A pack as it is built, in memory."""

    def __init__(self) -> None:
        self.manifest = Manifest()
        self._files: dict[str, bytes] = {}
        self._ramps: dict[str, Ramp] = {}

    def read(self, paths: dict[str, Path]) -> dict[str, Pixels]:
        """Read one folder's images by name, and note those that are left out."""
        images, pixel_count = {}, 0
        for name, path in paths.items():
            frames = read_picture(path).frames
            if len(frames) > 1 or not frames[..., 3].any():
                self.manifest.left_out[name] = "it is animated" if len(frames) > 1 else "it is wholly clear"
                continue
            images[name] = frames[0]
            if (pixel_count := pixel_count + frames.size // 4) > MAX_FOLDER_PIXELS:
                raise RampfireError(f"{path.parent}: one folder may hold {MAX_FOLDER_PIXELS:,} pixels; split it")
        return images

    def add(self, family: Family) -> None:
        """Add a family's sheet, ramps and comparison picture."""
        originals = list(family.values())
        # Alone, an image would save nothing and use up a ramp.
        is_kept = len(originals) == 1
        sheet, ramps = (originals[0], []) if is_kept else shared_gray(originals)
        self._ramps.update(zip(family, ramps, strict=False))

        def rebuilt(name: str) -> Pixels:
            return sheet if is_kept else through_ramp(sheet, self._ramps[name])

        variants = []
        for name, original in family.items():
            wrong = errors(original, rebuilt(name))
            mean, largest = float(wrong.sum() / (3 * np.count_nonzero(original[..., 3]))), int(wrong.max())
            variants.append(Variant(name, None if is_kept else name, verdict(mean, largest), mean, largest))
        worst = sorted(variants, key=lambda variant: -variant.max_error)[:MOST_COMPARED]
        labels = {it.name: f"off by up to {it.max_error}" if it.max_error else "exact" for it in worst}
        rows = [comparison_row(f"{name}: {label}", family[name], rebuilt(name)) for name, label in labels.items()]

        first = next(iter(family))
        packed = PackedFamily(
            sheet=f"sheets/{first}.png",
            comparison=f"compare/{first}.png",
            variants=variants,
            bytes_before=sheet.nbytes * len(originals),
            bytes_after=sheet.nbytes + sum(len(ramp.rgba) for ramp in ramps),
        )
        self.manifest.families.append(packed)
        self._files |= {packed.sheet: encode_png(sheet), packed.comparison: encode_png(comparison_picture(rows))}

    def finish(self) -> dict[str, bytes]:
        """The bytes of each file by its path. The manifest is first, so that a pack cut short can be written over."""
        atlas = {ATLAS: encode_atlas(self._ramps)} if self._ramps else {}
        manifest = msgspec.json.format(msgspec.json.encode(self.manifest)) + b"\n"
        return {MANIFEST: manifest, SUMMARY: summary(self.manifest).encode(), **atlas, **self._files}


def _find_images(source: Path, left_out: dict[str, str]) -> list[Path]:
    """The image files under a folder. Hidden files, such as macOS's "._" twins, are passed over without a word."""
    paths = []
    for folder, subfolders, files in os.walk(source):
        entries = [Path(folder) / name for name in sorted(subfolders + files) if not name.startswith(".")]
        subfolders.clear()
        for path in entries:
            if reason := _why_left_out(path):
                left_out[_printable(path.relative_to(source).as_posix())] = reason
            elif path.is_dir():
                subfolders.append(path.name)
            elif path.suffix.lower() in SUFFIXES:
                paths.append(path)
        if len(paths) > MAX_IMAGES:
            raise RampfireError(f"{source}: a pack holds at most {MAX_IMAGES} images; pack its folders one by one")
    return paths


def _why_left_out(path: Path) -> str | None:
    if not path.is_dir():
        return "export it as a PNG" if path.suffix.lower() in OTHER_ART_SUFFIXES else None
    if path.is_symlink():
        return "it is a link to a folder"
    return "it is a pack" if all((path / name).exists() for name in (MANIFEST, SUMMARY, "sheets")) else None


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _name(path: Path, source: Path) -> str:
    """An image's name in the pack. It always has a folder in it, so that "orc.png" cannot take a built-in name."""
    folder = path.parent.relative_to(source).as_posix()
    return _printable(f"{source.resolve().name or 'pack' if folder == '.' else folder}/{path.stem}")
