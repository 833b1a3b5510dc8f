"""Aseprite's JSON export, as a hash or an array."""

import re
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct, field

from rampfire.components import RampfireError
from rampfire.systems.files import NotNegative, Positive, parse_json, read_text, validated
from rampfire.systems.images.files import MAX_FRAMES, read_picture
from rampfire.systems.images.picture import Pixels, Timing, check_size
from rampfire.systems.images.sheets.aseprite_names import LAST_NUMBER
from rampfire.systems.images.sheets.aseprite_tags import Match, Span, by_name, by_place
from rampfire.systems.images.sheets.frames import Frames
from rampfire.systems.images.sheets.locate import locate_image

_ADJUSTS_TAGS = re.compile(r"1\.2\.(1[4-9]|2[0-9]|3[0-4])\b|1\.3-beta([1-9]|1[0-4])\b")
"""These versions move a tag to make up for the empty frames that they leave out."""
KIND = "an Aseprite sheet"
MAX_STEPS = 1_000_000
"""Over all the tags of a file, with their repeats played out."""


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


class _Layer(Struct):
    """A layer, whose name may be part of a frame's."""

    name: str | None = None


class _Meta(Struct, kw_only=True):
    """What an export says of the sheet as a whole."""

    app: str | None = None
    version: Any = None
    layers: list[_Layer] | None = None
    image: str | None = None
    size: _Size | None = None
    tags: list[_Tag] = field(default_factory=list, name="frameTags")


def _number_in(name: str) -> int:
    return int(number[0]) if (number := LAST_NUMBER.search(name)) else 0


def _as_array(frames: dict[str, Any]) -> list[Any]:
    # A formatter may have sorted the keys as text. Neighbors that differ in one number alone still tell their order.
    series = (sorted(run, key=_number_in) for _, run in groupby(frames, lambda name: LAST_NUMBER.sub("#", name)))
    names = [name for run in series for name in run]
    return [{**frames[name], "filename": name} if isinstance(frames[name], dict) else frames[name] for name in names]


class _Export(Struct, kw_only=True):
    """The whole file, with its frames as an array."""

    frames: Annotated[list[_Frame], Meta(min_length=1, max_length=MAX_FRAMES)]
    meta: _Meta = field(default_factory=_Meta)


def read_aseprite(path: Path) -> Frames:
    """Reads an export's frames, numbered in the sheet's order, with their names and the tags as clips."""
    fields = parse_json(path, KIND, read_text(path))
    in_order = True
    if isinstance(fields, dict) and isinstance(frames := fields.get("frames"), dict):
        # Aseprite writes a frame's box first. A formatter that moved that key has moved the frames' own keys too.
        in_order = all(next(iter(it), None) == "frame" for it in frames.values() if isinstance(it, dict))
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

    clips: dict[int | str, int | Timing] = {
        frame.filename: n for n, frame in enumerate(export.frames) if frame.filename
    }
    if sum((abs(tag.last - tag.first) + 1) * (tag.repeat or 2) for tag in export.meta.tags) > MAX_STEPS:
        raise RampfireError(f"{path}: its tags may play {MAX_STEPS:,} frames in all, counting repeats")
    try:
        matches = _match_tags(export, in_order)
    except RampfireError as error:
        raise RampfireError(f"{path}: {error}") from None
    refusals, uses = {}, Counter(tag.name for tag in export.meta.tags)
    # Of two tags with one name, the first wins, and each also goes by its file's title.
    for tag, match in reversed([*zip(export.meta.tags, matches, strict=True)]):
        if match.refusal:
            refusals[tag.name] = f"cannot play the tag {tag.name!r}: {match.refusal}"
            continue
        refusals.pop(tag.name, None)
        order = _play_order(tag, _with_blanks(match))
        clips[tag.name] = Timing(order, tuple(seconds[max(it, ~it)] for it in order), loops=not tag.repeat)
        if match.title and uses[tag.name] > 1:
            clips[f"{match.title}/{tag.name}"] = clips[tag.name]
    return Frames(str(path), pixels, clips, Timing(tuple(pixels), seconds), files=(path, image), refusals=refusals)


def _match_tags(export: _Export, in_order: bool) -> list[Match]:
    meta, names = export.meta, [frame.filename for frame in export.frames]
    tags = [Span(tag.name, tag.first, tag.last) for tag in meta.tags]
    is_foreign = meta.app and not re.search("aseprite|libresprite", meta.app, re.IGNORECASE)
    if is_foreign or not tags or any(tag.first > tag.last for tag in tags):
        return by_place(tags, len(names))
    # No version adjusts tags for the missing cels of a "(layer)", or for the untagged frames of a split by "#tag".
    is_adjusted = _ADJUSTS_TAGS.match(str(meta.version)) and not re.search("[(#]", names[0])
    renumber = bool(is_adjusted) and all(tag.last < len(names) for tag in tags)
    layers = [layer.name for layer in meta.layers or () if layer.name]
    return by_name(tags, names, layers, renumber=renumber, is_export=bool(meta.app), in_order=in_order)


def _with_blanks(match: Match) -> tuple[int, ...]:
    """An empty frame's size and duration were left out with it, so it takes those of the frame before, or after."""
    neighbor = next((place for place in match.places if place is not None), 0)
    return tuple(~neighbor if place is None else (neighbor := place) for place in match.places)


def _cut(frame: _Frame, sheet: Pixels, name: str) -> Pixels:
    """A trimmed frame gets its clear border back, so that an animation does not jitter."""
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
