"""Reads an Aseprite export's frame names, which alone tell where each frame came from."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

LAST_NUMBER = re.compile(r"[0-9]{1,9}(?=[^0-9]*$)")
DEFAULT_NAME = re.compile(r"( [0-9]+|(^|#)[^0-9]*)\.ase(prite)?$")
"""Aseprite's default name is "{title} ({layer}) #{tag} {frame}.{extension}", less the parts that are not needed."""
_DEFAULT_NUMBER = re.compile(r"(?<= )[0-9]{1,9}(?=\.ase(prite)?$)")
_EXTENSION = re.compile(r"\.(ase|aseprite|png|gif)$")


class Run(NamedTuple):
    """Neighboring frames whose names differ only in a rising number."""

    title: str
    layer: str
    tag: str
    """The tag that they are named after, or ""."""
    places: dict[int, int]
    """Each frame's place in the sheet, by the number in its name."""


def find_runs(names: list[str], tags: Iterable[str], layers: Iterable[str], *, renumber: bool) -> list[Run]:
    """Splits the names into runs. Frames are counted from 0 if their names have no numbers, or with `renumber`."""
    is_default = any(map(DEFAULT_NAME.search, names))
    tag_pattern = re.compile(("(?<=#)" if is_default else "") + _any_of(tags))
    layer_pattern = re.compile(rf"\(.*\)|{_any_of(layers)}")
    runs: list[Run] = []
    counts = Counter[tuple[str, str, str]]()
    for place, name in enumerate(names):
        # The innermost tag comes last in a name.
        tag, rest = _take(tag_pattern, name)
        layer, rest = _take(layer_pattern, rest)
        digits, rest = _take(_DEFAULT_NUMBER if is_default else LAST_NUMBER, rest)
        title = _EXTENSION.sub("", rest).strip(" _-#/:.")
        if not title and not layer.startswith("("):
            title, layer = layer, ""  # a file and its only layer often share a name
        series = (title, layer, tag if "#" in name else "")
        number = int(digits) if digits and not renumber else counts[series]
        counts[series] += 1
        if not runs or runs[-1][:3] != (title, layer, tag) or number <= next(reversed(runs[-1].places)):
            runs.append(Run(title, layer, tag, {}))
        runs[-1].places[number] = place
    return runs


def group_by_source(runs: list[Run]) -> list[list[Run]]:
    """The runs of each file that was exported, in order. Of a file split by layer, only the first layer is kept."""
    sources: list[list[Run]] = []
    seen: dict[str, set[int]] = {}
    for run in runs:
        first = sources[-1][0] if sources else None
        if first and run.title == first.title and run.layer != first.layer:
            continue
        if not first or run.title != first.title or not seen.get(run.tag, set()).isdisjoint(run.places):
            sources.append([])
            seen = {}
        sources[-1].append(run)
        seen.setdefault(run.tag, set()).update(run.places)
    return sources


def _take(pattern: re.Pattern[str], name: str) -> tuple[str, str]:
    """The pattern's last match, or "", and the name without any match."""
    return ["", *(match[0] for match in pattern.finditer(name))][-1], pattern.sub("", name)


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these whole words. One with no letter could be a frame's number, so is left out."""
    escaped = [re.escape(word) for word in sorted(words, key=len, reverse=True) if any(map(str.isalpha, word))]
    return rf"(?<![^\W_])(?:{'|'.join(escaped) or '(?!)'})(?![^\W\d_])"
