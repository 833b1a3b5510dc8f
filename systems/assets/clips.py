"""Gathers the animations that `Clips` name, from any number of files, into the frames of one creature."""

import re
import warnings
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from rampfire.components import Clip, Clips, RampfireError
from rampfire.components.clips import ALIASES, FileSource
from rampfire.systems.assets.picture import DEFAULT_FPS, Box, Pixels, Timing, check_size, solid_part
from rampfire.systems.assets.sheets.frames import ALL, Character, Frames

PLAYED_ONCE = ("attack", "cast", "hit", "die")
MATCHED_PX = 48
"""Poses are compared at about this many pixels across."""


class _Strip(NamedTuple):
    """One clip's distinct frames, and their timing."""

    frames: Pixels
    timing: Timing


def sources_of(clips: Clips) -> list[FileSource]:
    """Every image that the clips are made from."""
    images = [clips.image, *(clip.image for _, clip in clips.clips)]
    return [it for image in images for it in (image if isinstance(image, tuple) else [image]) if it]  # type: ignore[misc]


def find_clip(wanted: str, names: Collection[str]) -> str | None:
    """The name that stands for a clip: itself, or else an alias of it, in any spelling.

    >>> find_clip("hit", ["Idle", "Take Hit"]), find_clip("attack", ["hero_attack_1", "hero_attack_2"])
    ('Take Hit', 'hero_attack_1')
    """
    if wanted in names:
        return wanted
    aliases = ALIASES.get(wanted, ("".join(_words(wanted, digits=True)),))
    spelled = {name: _words(name, digits=wanted not in ALIASES) for name in names}
    # A whole name is a better sign than its last word, so "jump-attack" is the attack only if nothing else is.
    for part in (slice(None), slice(-1, None), slice(1)):
        for alias in aliases:
            for name, words in spelled.items():
                if "".join(words[part]) == alias:
                    return name
        if wanted not in ALIASES:
            break
    return None


def read_clips(clips: Clips, sources: Mapping[FileSource, Frames]) -> Frames:
    """The frames of all the clips, on one canvas where the creature stays in its place."""
    named = dict(clips.clips)
    if clips.image is not None:
        _warn_of_strips(sources[clips.image])
        tags = [name for name, it in sources[clips.image].clips.items() if isinstance(it, Timing)]
        tagged = {name: Clip(clips.image, name) for name in tags if isinstance(name, str)}
        # An atlas has single poses too, of which those that cues play are clips.
        poses = [name for name in sources[clips.image].clips if isinstance(name, str)]
        for role in (it for it in ALIASES if not find_clip(it, [*tagged, *named])):
            tagged |= {name: Clip(clips.image, name)} if (name := find_clip(role, poses)) else {}
        named = (tagged or {"idle": Clip(clips.image)}) | named
    roles = {find_clip(role, named): role for role in reversed(ALIASES)}
    strips = {name: _strip(name, roles.get(name) or _role_of(name), clip, sources) for name, clip in named.items()}

    idle = find_clip("idle", named) or next(iter(named))
    cells = {name: _placed(strips[idle], strips[name]).moved(it.offset[0], -it.offset[1]) for name, it in named.items()}
    canvas = reduce(Box.union, cells.values())
    title = f"the clips {', '.join(named)}"
    check_size(title, canvas.width, canvas.height, sum(len(it.frames) for it in strips.values()))
    pixels: list[Pixels] = []
    timings: dict[int | str, int | Timing] = {}
    for name, (frames, timing) in strips.items():
        timings[name] = replace(timing, frames=tuple(len(pixels) + it for it in timing.frames))
        pixels.extend(canvas.moved(-cells[name].left, -cells[name].top).cut(frames))
    cell = _placed(strips[idle], strips[idle]).moved(-canvas.left, -canvas.top)
    files = tuple(dict.fromkeys(file for it in sources.values() for file in it.files))
    return Frames(title, dict(enumerate(pixels)), timings, files=files, character=Character(idle, cell, clips.faces))


def _warn_of_strips(source: Frames) -> None:
    """Each image of a folder is one frame, so a folder of strips would show whole rows of figures."""
    is_folder = bool(source.files) and source.files[0].is_dir()
    if is_folder and 2 * sum(map(_is_row_of_figures, source.pixels.values())) > len(source.pixels):
        warnings.warn(
            f"{source.name}: its images look like strips, but Clips takes each image of a folder as one frame; cut "
            "each strip with a Sheet, as in Clips(idle=Sheet('Idle.png', 64), run=Sheet('Run.png', 64))",
            stacklevel=2,
        )


def _is_row_of_figures(pixels: Pixels) -> bool:
    """Is it wide, with two or more drawings of about one size that have clear columns between them?"""
    if pixels.shape[1] < 2 * len(pixels):
        return False
    drawn = np.count_nonzero(pixels[..., 3], axis=0)
    areas = np.bincount(np.cumsum(drawn == 0), drawn)
    return bool(np.count_nonzero(areas > areas.max() / 2) > 1)


def _words(name: str, *, digits: bool) -> list[str]:
    stem = re.sub(r"\.(png|gif|ase|aseprite)$", "", name, flags=re.IGNORECASE)
    words = re.findall(r"[^\W\d_]+|\d+" if digits else r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", stem))
    return [word.casefold() for word in words]


def _role_of(name: str) -> str | None:
    return next((role for role in PLAYED_ONCE if find_clip(role, [name])), None)


def _strip(name: str, role: str | None, clip: Clip, sources: Mapping[FileSource, Frames]) -> _Strip:
    try:
        frames, timing = _frames_of(name, clip, sources)
    except RampfireError as error:
        raise RampfireError(f"the clip {name!r}: {error}") from None
    if clip.impact is not None and clip.impact >= len(timing.frames):
        last = len(timing.frames) - 1
        raise RampfireError(f"the clip {name!r} has no frame {clip.impact} for its impact: it counts from 0 to {last}")
    usually_loops = timing.loops and role not in PLAYED_ONCE and not clip.hold
    holds = role == "die" or (not timing.loops and role not in PLAYED_ONCE) if clip.hold is None else clip.hold
    loops = usually_loops if clip.loop is None else bool(clip.loop)
    seconds = (1 / clip.fps,) * len(timing.frames) if clip.fps else timing.seconds
    if len(seconds := tuple(clip.seconds or seconds)) != len(timing.frames):
        raise RampfireError(f"the clip {name!r} has {len(timing.frames)} frames, but {len(seconds)} seconds")
    return _Strip(frames, Timing(timing.frames, seconds, loops, not (loops or holds), clip.impact))


def _frames_of(name: str, clip: Clip, sources: Mapping[FileSource, Frames]) -> tuple[Pixels, Timing]:
    if isinstance(clip.image, tuple):
        firsts = {number: next(iter(sources[it].pixels.values())) for number, it in enumerate(clip.image)}
        source = Frames("its list of images", firsts)
    else:
        source = sources[clip.image]  # type: ignore[index]
    if isinstance(clip.frames, tuple):
        steps = [source.resolve(it) for it in clip.frames]
        numbers = tuple(it if isinstance(it, int) else it.frames[0] for it in steps)
        own = dict(zip(source.whole.frames, source.whole.seconds, strict=True)) if source.whole else {}
        chosen: int | Timing = Timing(numbers, tuple(own.get(it, 1 / DEFAULT_FPS) for it in numbers))
    else:
        tags = [it for it, chosen in source.clips.items() if isinstance(it, str) and isinstance(chosen, Timing)]
        chosen = source.resolve(clip.frames or find_clip(name, [*tags, *source.refusals]) or ALL)  # type: ignore[arg-type]
    picture = source.picture(chosen)
    timing = chosen if isinstance(chosen, Timing) else Timing((0,), (3 / DEFAULT_FPS,))
    return picture.frames, picture.timing or replace(timing, frames=(0,) * len(timing.frames))


def _placed(idle: _Strip, strip: _Strip) -> Box:
    """Where a clip's cell lies, from the idle clip's.

    The artist has lined up cells of one size. Any other is stood on the same ground, and slid to where its first pose
    is most like the idle one.
    """
    _, height, width, _ = strip.frames.shape
    cell, (standing, pose) = Box(0, 0, width, height), (it.frames[it.timing.frames[0]] for it in (idle, strip))
    home, box = Box.around(solid_part(standing)), Box.around(solid_part(pose))
    if standing.shape == pose.shape:
        return cell
    if not (home and box):
        return cell.moved((standing.shape[1] - width) // 2, len(standing) - height)
    # A runner may start in the air.
    bottoms = [it.bottom for frame in strip.frames if (it := Box.around(solid_part(frame)))]
    down = home.bottom - max(it for it in bottoms if it <= box.bottom + box.height // 10)
    step, target = max(home.width // MATCHED_PX, 1), home.cut(standing)

    def likeness(right: int) -> tuple[int, int]:
        one, other = target[::step, ::step], home.moved(-right, -down).cut(pose)[::step, ::step]
        are_shared = (one[..., 3] > 0) & (other[..., 3] > 0)
        return int(are_shared.sum() + 2 * (are_shared & (one == other).all(axis=-1)).sum()), -abs(right - centered)

    centered = (home.left + home.right - box.left - box.right) // 2
    near = max(range(centered - box.width // 2, centered + box.width // 2 + 1, step), key=likeness)
    return cell.moved(max(range(near - step, near + step + 1), key=likeness), down)
