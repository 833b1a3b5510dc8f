"""Reads a sheet that JSON describes: Aseprite's export, or TexturePacker's in its plain, Pixi and Phaser forms."""

from collections.abc import Iterator
from pathlib import Path

from rampfire.components import RampfireError
from rampfire.systems.assets.image_files import locate_image, read_first_frames
from rampfire.systems.assets.picture import Pixels
from rampfire.systems.assets.sheets.aseprite_tags import find_tags
from rampfire.systems.assets.sheets.atlas import check_regions
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.sheets.json_layout import Layout, Page, read_layout
from rampfire.systems.assets.sheets.series import Names, as_typed, clips_by_name, in_a_row
from rampfire.systems.assets.sheets.tags import DEFAULT_MILLISECONDS, check_tags


def read_json_atlas(path: Path) -> Frames:
    """Reads a sheet's frames, numbered in the file's order, with their names and the animations as clips."""
    layout, is_sorted = read_layout(path)
    entries = [entry for page in layout.pages for entry in page.frames]
    if any(entry.triangles for entry in entries):
        raise RampfireError(f"{path}: its frames are polygons, whose boxes may overlap; export with Trim, not Polygon")
    check_regions(path, [entry.region() for entry in entries])
    check_tags(path, tags := layout.meta.tags)
    # The file's own name could stand for any one of several images.
    fallbacks = (f"{path.stem}.png", f"{Path(path.stem).stem}.png") if len(layout.pages) == 1 else ()
    images = [locate_image(path, page.image, *fallbacks) for page in layout.pages]
    pixels = dict(enumerate(_cut(path, layout.pages, images)))

    names, durations = [entry.filename for entry in entries], [entry.duration for entry in entries]
    seconds = [(DEFAULT_MILLISECONDS if it is None else it) / 1000 for it in durations]
    if tags:
        clips, refusals = _tagged_clips(layout, names, seconds, is_sorted)
    else:
        seconds = seconds if any(it is not None for it in durations) else []
        clips, refusals = _untagged_clips(layout, names, seconds)
    whole = in_a_row(range(len(names)), seconds)
    return Frames(str(path), pixels, clips, whole, files=(path, *images), refusals=refusals)


def _cut(path: Path, pages: list[Page], images: list[Path]) -> Iterator[Pixels]:
    first = 0
    for page, image, sheet in zip(pages, images, read_first_frames(path, images), strict=True):
        if (size := page.size) and (size.h, size.w) != sheet.shape[:2]:
            stated, actual = f"{size.w}x{size.h}", f"{sheet.shape[1]}x{sheet.shape[0]}"
            raise RampfireError(f"{path}: it was made for a {stated} image, but {image} is {actual}; export both")
        for number, entry in enumerate(page.frames, first):
            yield entry.region().cut(sheet, f"{path}: frame {number}")
        first += len(page.frames)


def _tagged_clips(
    layout: Layout, names: list[str], seconds: list[float], is_sorted: bool
) -> tuple[Names, dict[str, str]]:
    """The frames' names and Aseprite's tags, and the tags that cannot be placed."""
    tags = layout.meta.tags
    spans = [(tag.name, range(tag.first, tag.last + 1)) for tag in tags]
    found = find_tags(spans, names, layout.meta.app or "", is_sorted=is_sorted)
    clips: Names = {name: number for number, name in enumerate(names) if name}
    refusals = {}
    # Of two tags with one name, the first wins.
    for tag, places in {it.name: (it, places) for it, places in zip(tags[::-1], found[::-1], strict=True)}.values():
        if isinstance(places, str):
            refusals[tag.name] = tag.refusal(places)
        else:
            clips[tag.name] = tag.timing(places, seconds)
    return clips, refusals


def _untagged_clips(layout: Layout, names: list[str], seconds: list[float]) -> tuple[Names, dict[str, str]]:
    """The frames' names, their series and Pixi's animations, and the animations that lack a frame."""
    clips, refusals = clips_by_name(names, seconds), {}
    numbers = {as_typed(name): number for number, name in enumerate(names)}
    for name, steps in layout.animations.items() if isinstance(layout.animations, dict) else ():
        if as_typed(name) in numbers or not (
            steps and isinstance(steps, list) and all(isinstance(it, str) for it in steps)
        ):
            continue
        if missing := [step for step in steps if as_typed(step) not in numbers]:
            clips.pop(name, None)
            refusals[name] = f"the animation {name!r} plays {missing[0]!r}, which is not in this file"
        else:
            clips[name] = in_a_row([numbers[as_typed(step)] for step in steps], seconds)
    return clips, refusals
