"""Finds the frames of each tag in an Aseprite export.

A tag's `from` and `to` count the frames of its own source file. The sheet may hold several files, and may leave out
empty or untagged frames, so those are not places in the sheet.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rampfire.components import RampfireError
from rampfire.systems.images.sheets.aseprite_names import DEFAULT_NAME, Run, find_runs, group_by_source

_ADVICE = "export it with the item filename {title}_{tag}_{tagframe}"


class Span(NamedTuple):
    """A tag's name, and its first and last frame in its source file."""

    name: str
    first: int
    last: int


class Match(NamedTuple):
    """What a tag plays."""

    places: Sequence[int | None]
    """Each frame's place in the sheet, or `None` if it was left out as empty."""
    title: str = ""
    """Of its source file."""
    refusal: str = ""
    """Why its frames cannot be told."""


_UNOWNED = Match((), refusal=f"the sheet holds several files, and nothing tells whose tag it is; {_ADVICE}")


class _Numbering(NamedTuple):
    """How the numbers in the names stand to a source file's frames."""

    base: int
    per_tag: bool = False

    def frames(self, run: Run, tags: list[Span]) -> dict[int, int]:
        """The run's places in the sheet, by frame of the source file."""
        shift = self._shift(self.tag_of(run, tags))
        return {number + shift: place for number, place in run.places.items()}

    def tag_of(self, run: Run, tags: list[Span]) -> Span | None:
        """The first tag that the run is named after, and lies within."""
        low, high = min(run.places), max(run.places)
        named = (tag for tag in tags if run.tag and tag.name == run.tag)
        return next(
            (it for it in named if it.first <= low + self._shift(it) and high + self._shift(it) <= it.last), None
        )

    def _shift(self, tag: Span | None) -> int:
        return (tag.first if tag and self.per_tag else 0) - self.base


def by_place(tags: list[Span], count: int) -> list[Match]:
    """Matches for a sheet whose tags do count its own frames."""
    for name, first, last in tags:
        if not first <= last < count:
            raise RampfireError(f"the tag {name!r} spans frames {first} to {last}, but the last is {count - 1}")
    return [Match(range(tag.first, tag.last + 1)) for tag in tags]


def by_name(
    tags: list[Span], names: list[str], layers: list[str], *, renumber: bool, is_export: bool, in_order: bool
) -> list[Match]:
    """Matches found through the frames' names.

    `is_export` says that Aseprite signed the file, and `in_order` that its frames are still in the order written.
    """
    runs = find_runs(names, [tag.name for tag in tags], layers, renumber=renumber)
    numberings = [_Numbering(base, per_tag) for base in (0, 1) for per_tag in (False, True)]
    numbering = max(numberings, key=lambda it: sum(bool(it.tag_of(run, tags)) for run in runs))
    # A tag's name on frames that are not the tag's is part of the file's title.
    runs = [run if numbering.tag_of(run, tags) else run._replace(title=run.title + run.tag, tag="") for run in runs]
    sources, is_default = group_by_source(runs), any(map(DEFAULT_NAME.search, names))
    end = max(tag.last for tag in tags)
    has_gaps = any(max(run.places) - min(run.places) >= len(run.places) or min(run.places) > 1 for run in runs)

    if not any(run.tag for run in runs):
        numbers = sorted({number for run in runs for number in run.places})
        longest = max(len(run.places) for run in runs)
        # Tags that run on from one series of names into the next can only be places, as other programs write them.
        runs_on = not has_gaps and len(sources) > 1 and longest <= end < len(names)
        if runs_on and (end == len(names) - 1 or sum(tag.first == 0 for tag in tags) < 2):
            return by_place(tags, len(names))
        if (base := _base(numbers, tags, is_default)) is None:
            cause = f"frames are left out, and nothing tells whether the names count from 0 or from 1; {_ADVICE}"
            return [Match((), refusal=cause)] * len(tags)
        numbering = _Numbering(base)
        # Frames missing from the end were empty, unless the sheet could as well be one tag exported by itself.
        is_one_tag = any(tag.first and (tag.first >= longest or tag.last - tag.first + 1 == longest) for tag in tags)
        is_whole = len(sources) == 1 and [*runs[0].places] == numbers == [*range(base, base + longest)]
        if is_whole and (is_one_tag or not is_export):
            return by_place(tags, longest)

    ends = [max(number for run in source for number in numbering.frames(run, tags)) for source in sources]
    are_layers = all(source[0].title in layers for source in sources) or (not is_default and len(set(ends)) == 1)
    owners = _owners(tags, sources, ends, may_be_layers=are_layers, in_order=in_order)
    matches = []
    for tag, owner in zip(tags, owners, strict=True):
        siblings = [it for it, other in zip(tags, owners, strict=True) if other == owner]
        matches.append(_UNOWNED if owner is None else _match(tag, sources[owner], [tag, *siblings], numbering))
    # Numbers that no tag reaches are not frame numbers.
    is_blank = all(set(match.places) == {None} for match in matches)
    return by_place(tags, len(names)) if is_blank and end < len(names) else matches


def _match(tag: Span, source: list[Run], tags: list[Span], numbering: _Numbering) -> Match:
    """A tag's frames in its source file: those named after it, and the rest from the tags within it or across it."""
    runs = [(numbering.tag_of(run, tags), numbering.frames(run, tags)) for run in source]
    if own := [frames for other, frames in runs if other == tag]:
        parts = own + [it for other, it in runs if other and (other.first > tag.first or other.last < tag.last)]
    else:
        parts = [frames for _, frames in runs]
    found = [[part[number] for part in parts if number in part] for number in range(tag.first, tag.last + 1)]
    if not own and max(map(len, found)) > 1:
        return _UNOWNED
    if not any(found) and any(run.tag for run in source):
        return Match((), refusal="none of its frames was exported")
    return Match([places[0] if places else None for places in found], source[0].title)


def _base(numbers: list[int], tags: list[Span], is_default: bool) -> int | None:
    """The number in the name of a file's first frame, or `None` if it cannot be told."""
    first, last = min(tag.first for tag in tags), max(tag.last for tag in tags)
    if numbers[0] == 0 or numbers[0] > last + 1:
        return 0
    for base in (0, 1):
        if (first + base, last + base) == (numbers[0], numbers[-1]):
            return base
    has_all_from_1 = numbers[: last + 1] == [*range(1, last + 2)]
    if has_all_from_1 and (not is_default or numbers[-1] == len(numbers)):
        return 1
    return 0 if is_default else None


def _owners(
    tags: list[Span], sources: list[list[Run]], ends: list[int], *, may_be_layers: bool, in_order: bool
) -> list[int | None]:
    """Each tag's source file, or `None` if several could be.

    Aseprite lists the tags file by file, and those of a file by their first frame, the longest first.
    """
    everyone = list(range(len(sources)))
    named = [
        [it for it in everyone if any(run.tag == tag.name != "" for run in sources[it])]
        or [it for it in everyone if f"{tag.name}_".replace("-", "_").startswith(f"{sources[it][0].title}_")]
        for tag in tags
    ]
    overlaps = [after.first <= tag.last or after.name == tag.name for tag, after in pairwise(tags)]
    restarts = [(after.first, -after.last) < (tag.first, -tag.last) for tag, after in pairwise(tags)]
    # Series that could be layers are taken for them if the tags could all be one file's.
    is_one_file = not any(restarts) and len({tag[1:] for tag in tags}) == len(tags)
    if may_be_layers and is_one_file and all(not it or 0 in it for it in named):
        return [0] * len(tags)

    for number, tag in enumerate(tags if in_order else ()):
        namesakes = [other for other, it in enumerate(tags) if it.name == tag.name]
        if len(namesakes) == len(named[number]):
            named[number] = [named[number][namesakes.index(number)]]
    holding = [[it for it in everyone if tag.last <= ends[it]] or everyone for tag in tags]
    closing = [
        [it for it in everyone if tag.last == ends[it]] if is_last else holders
        for tag, holders, is_last in zip(tags, holding, [*overlaps, True], strict=True)
    ]
    # From the likeliest reading down: tags lie side by side up to each file's end; they may nest; ends may be empty.
    readings = [(closing, overlaps), (holding, overlaps), (holding, restarts), ([everyone] * len(tags), restarts)]
    for fitting, breaks in readings if in_order else ():
        choices = [by_names or by_size for by_names, by_size in zip(named, fitting, strict=True)]
        if earliest := _earliest(choices, breaks):
            latest = _earliest([[-it for it in choice] for choice in reversed(choices)], breaks[::-1])[::-1]
            return [one if one == -other else None for one, other in zip(earliest, latest, strict=True)]
    return [choice[0] if len(choice := by_names or everyone) == 1 else None for by_names in named]


def _earliest(choices: list[list[int]], breaks: list[bool]) -> list[int]:
    """The least pick from each choice such that the picks never fall, and rise at each break; or nothing."""
    picks: list[int] = []
    for choice, is_break in zip(choices, [False, *breaks], strict=True):
        if not (allowed := [it for it in choice if not picks or it >= picks[-1] + is_break]):
            return []
        picks.append(min(allowed))
    return picks
