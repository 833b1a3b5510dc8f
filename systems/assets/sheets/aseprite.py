"""Reads Aseprite's JSON export, whose frames are a hash or an array."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct, field

from rampfire.components import RampfireError
from rampfire.systems.assets.files import Positive, parse_json, read_text, validated
from rampfire.systems.assets.image_files import MAX_FRAMES, locate_image, read_picture
from rampfire.systems.assets.picture import Pixels, Timing, check_size
from rampfire.systems.assets.sheets.aseprite_tags import LAST_NUMBER, find_tags, number_in
from rampfire.systems.assets.sheets.frames import Frames

NotNegative = Annotated[int, Meta(ge=0)]
KIND = "an Aseprite sheet"
MAX_STEPS = 1_000_000
"""The most frames played, over all the tags of a file, with their repeats played out."""


class _Size(Struct, kw_only=True):
    """A size in pixels."""

    w: Positive
    h: Positive


class _Box(_Size):
    """A rectangle in pixels, from the top left."""

    x: NotNegative
    y: NotNegative


class _Frame(Struct, kw_only=True):
    """A frame's box in the sheet, its place in the untrimmed sprite, and its duration in milliseconds."""

    filename: str = ""
    frame: _Box
    rotated: bool = False
    place: _Box | None = field(default=None, name="spriteSourceSize")
    full_size: _Size | None = field(default=None, name="sourceSize")
    duration: Annotated[float, Meta(ge=0, le=86_400_000)] = 100


class _Tag(Struct, kw_only=True):
    """A named animation."""

    name: str
    first: NotNegative = field(name="from")
    last: NotNegative = field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: NotNegative = 0
    """0 is for ever. For a ping-pong, each way counts as one."""


class _Meta(Struct, kw_only=True):
    """What an export says of the sheet as a whole."""

    app: str | None = None
    image: str | None = None
    size: _Size | None = None
    tags: list[_Tag] = field(default_factory=list, name="frameTags")


def _as_array(frames: dict[str, Any]) -> list[Any]:
    # A formatter may have sorted the keys as text. Neighbors that differ in one number alone still tell their order.
    series = (sorted(run, key=number_in) for _, run in groupby(frames, lambda name: LAST_NUMBER.sub("#", name)))
    names = [name for run in series for name in run]
    return [{**frames[name], "filename": name} if isinstance(frames[name], dict) else frames[name] for name in names]


class _Export(Struct, kw_only=True):
    """The whole file, with its frames as an array."""

    frames: Annotated[list[_Frame], Meta(min_length=1, max_length=MAX_FRAMES)]
    meta: _Meta = field(default_factory=_Meta)


def read_aseprite(path: Path) -> Frames:
    """Reads an export's frames, numbered in the sheet's order, with their names and the tags as clips."""
    fields = parse_json(path, KIND, read_text(path))
    is_sorted = False
    if isinstance(fields, dict) and isinstance(frames := fields.get("frames"), dict):
        # Names may be in order by chance, but Aseprite writes each frame's box first, and a formatter moves that too.
        is_moved = any(next(iter(it), "") != "frame" for it in frames.values() if isinstance(it, dict))
        is_sorted = is_moved and list(frames) == sorted(frames)
        fields["frames"] = _as_array(frames)
    export = validated(path, KIND, fields, _Export)
    image = locate_image(path, export.meta.image, f"{path.stem}.png", f"{Path(path.stem).stem}.png")
    sheet = read_picture(image).frames[0]
    if (size := export.meta.size) and (size.h, size.w) != sheet.shape[:2]:
        actual = f"{sheet.shape[1]}x{sheet.shape[0]}"
        raise RampfireError(f"{path}: it was made for a {size.w}x{size.h} image, but {image} is {actual}; export both")

    sizes = [frame.full_size or frame.frame for frame in export.frames]
    check_size(path, max(size.w for size in sizes), max(size.h for size in sizes), len(sizes))
    pixels = {number: _cut(frame, sheet, f"{path}: frame {number}") for number, frame in enumerate(export.frames)}
    seconds = tuple(frame.duration / 1000 for frame in export.frames)

    tags, names = export.meta.tags, [frame.filename for frame in export.frames]
    if sum((abs(tag.last - tag.first) + 1) * (tag.repeat or 2) for tag in tags) > MAX_STEPS:
        raise RampfireError(f"{path}: its tags may play {MAX_STEPS:,} frames in all, counting repeats")
    for tag in tags:
        if tag.first > tag.last:
            raise RampfireError(f"{path}: the tag {tag.name!r} spans frames {tag.first} to {tag.last}, backward")
    spans = [(tag.name, range(tag.first, tag.last + 1)) for tag in tags]
    found = find_tags(spans, names, export.meta.app or "", is_sorted=is_sorted) if tags else []

    clips: dict[int | str, int | Timing] = {name: number for number, name in enumerate(names) if name}
    refusals = {}
    # Of two tags with one name, the first wins.
    for tag, places in {it.name: (it, places) for it, places in zip(tags[::-1], found[::-1], strict=True)}.values():
        if isinstance(places, str):
            refusals[tag.name] = f"the tag {tag.name!r} spans frames {tag.first} to {tag.last}, but {places}"
        else:
            order = _play_order(tag, tuple(places))
            clips[tag.name] = Timing(order, tuple(seconds[number] for number in order), loops=not tag.repeat)
    return Frames(str(path), pixels, clips, Timing(tuple(pixels), seconds), files=(path, image), refusals=refusals)


def _cut(frame: _Frame, sheet: Pixels, name: str) -> Pixels:
    """One frame's pixels. A trimmed frame gets its clear border back, so that an animation does not jitter."""
    if frame.rotated:
        raise RampfireError(f"{name} is rotated; export the sheet without rotation")
    box, size = frame.frame, frame.full_size or frame.frame
    cut = sheet[box.y : box.y + box.h, box.x : box.x + box.w]
    if cut.shape[:2] != (box.h, box.w):
        raise RampfireError(f"{name} lies outside the image, which is {sheet.shape[1]}x{sheet.shape[0]}")
    left, top = (frame.place.x, frame.place.y) if frame.place else (0, 0)
    # "Inner padding" makes the box larger than its place, by the same amount all round.
    pad_x, pad_y = ((box.w - frame.place.w) // 2, (box.h - frame.place.h) // 2) if frame.place else (0, 0)
    if pad_x == pad_y > 0:
        cut = cut[pad_y:-pad_y, pad_x:-pad_x]
    right, bottom = size.w - left - cut.shape[1], size.h - top - cut.shape[0]
    if right < 0 or bottom < 0:
        raise RampfireError(f"{name} does not fit in its sourceSize")
    return np.pad(cut, ((top, bottom), (left, right), (0, 0)))


def _play_order(tag: _Tag, frames: tuple[int, ...]) -> tuple[int, ...]:
    way = frames[:: -1 if tag.direction.endswith("reverse") else 1]
    if not tag.direction.startswith("pingpong"):
        return way * (tag.repeat or 1)
    # The frame at each turn shows once, not twice.
    loop = way + way[-2:0:-1]
    return (loop * tag.repeat)[: 1 + tag.repeat * (len(way) - 1)] if tag.repeat else loop
