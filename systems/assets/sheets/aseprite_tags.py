"""Finds the frames of each tag in an Aseprite export.

A tag's `from` and `to` count the frames of its own source file. A sheet may hold several files and may leave frames
out, so those need not be places in its list. Only the frames' names tell where each came from.
"""

import re
from collections import Counter
from itertools import accumulate, pairwise

LAST_NUMBER = re.compile(r"[0-9]{1,9}(?=[^0-9]*$)")
_WHOSE = "nothing tells which file or layer it belongs to; export each by itself, or as an array with Split Tags"
_WHICH = "frames are missing, and the names do not tell which; export all frames, without Ignore Empty"

Tags = list[tuple[str, range]]
"""Each tag's name, and its frames in its source file."""
Series = list[tuple[str, str, dict[int, int]]]
"""Runs of frames whose names differ only in a rising number: the title, the tag named or "", and places by number."""
Found = list[list[int] | str]
"""For each tag, its frames' places in the list, or why they cannot be told."""


def find_tags(tags: Tags, names: list[str], app: str, *, is_sorted: bool) -> Found:
    """Find each tag's frames among the `names` of a sheet's frames, less any that were left out.

    `app` is the program that wrote the file, and `is_sorted` says that a formatter sorted the names.
    """
    series, end = _split(names, tags), max(span.stop for _, span in tags)
    in_order, is_default = not is_sorted or len(series) == 1, names[0].endswith((".ase", ".aseprite"))
    named = {(tag, place) for _, tag, places in series if tag for place in places.values()}
    found = _by_tag_name(tags, series, in_order) if named else _by_number(tags, series, in_order, is_default)

    # One file's tags are places if the names count the list, or if the frames named after tags fill the tags' places.
    spanned = {(tag, place) for tag, span in tags for place in span}
    if len({title for title, _, _ in series}) == 1:
        is_filled = len(named) == len({place for _, place in spanned})
    else:
        is_filled = not is_default and len(spanned) == end == len(names)  # as some tools write under Aseprite's name
    is_counted = [*map(number_in, names)] in ([*range(len(names))], [*range(1, len(names) + 1)])
    are_places = len(_by_file(tags)) == 1 and (is_counted or (in_order and is_filled and named <= spanned))
    # Other programs count places. If the writer is unknown or numbers nothing, names must lack no frame to overrule it.
    is_other = bool(app) and not re.search("aseprite|libresprite", app.lower())
    if not (is_other or is_default or (app and any(map(LAST_NUMBER.search, names)))):
        is_other = any(isinstance(it, str) or len(it) < len(span) for it, (_, span) in zip(found, tags, strict=True))
    return [[*span] for _, span in tags] if end <= len(names) and (are_places or (in_order and is_other)) else found


def number_in(name: str) -> int:
    """The last number in a name, or 0."""
    return int(number[0]) if (number := LAST_NUMBER.search(name)) else 0


def _split(names: list[str], all_tags: Tags) -> Series:
    """Reads the names as series. A frame is named after the last tag in its name, preferably before a number."""
    longest = dict(sorted((tag, len(span)) for tag, span in all_tags))
    tags = {_words(tag): tag for tag in longest if any(map(str.isalpha, tag))}
    lengths, series = {*map(len, tags)}, Series()
    for place, name in enumerate(map(_words, names)):
        cuts = [(word.start(), word.start() + length) for word in re.finditer(r"\w+", name) for length in lengths]
        cuts = [(a, b) for a, b in cuts if b <= len(name) and name[a:b] in tags and not name[b : b + 1].isalpha()]
        a, b = max(cuts, key=lambda cut: (any(map(str.isdigit, name[cut[1] :])), cut[1], -cut[0]), default=(0, 0))
        digits = LAST_NUMBER.search(rest := f"{name[:a]} {name[b:]}")
        key = (_words(LAST_NUMBER.sub("", rest)), tags.get(name[a:b], ""))
        last = next(reversed(series[-1][2])) if series and series[-1][:2] == key else -1
        number = int(digits[0]) if digits else last + 1
        if not 0 <= last < number:
            series.append((*key, {}))
        series[-1][2][number] = place
    # A tag's name on a run that is longer than the tag is a file's title.
    return [(title, tag if tag and max(it) - min(it) < longest[tag] else "", it) for title, tag, it in series]


def _words(name: str) -> str:
    """A name without its extension, and with a space for each separator."""
    return re.sub(r"\.ase(prite)?$|[\W_]+", " ", name).strip()


def _by_file(tags: Tags, *, nested: bool = True) -> list[Tags]:
    """Splits the tags where they start over. Aseprite lists a file's by their first frame, the longest first."""
    keys = [(span.start, -span.stop if nested else 0) for _, span in tags]
    starts = [at for at in range(1, len(tags)) if keys[at] <= keys[at - 1]]
    return [tags[a:b] for a, b in pairwise([0, *starts, len(tags)])]


def _by_tag_name(tags: Tags, series: Series, in_order: bool) -> Found:
    """A tag plays the series named after it. A short one is refused if its other frames may bear another name."""
    uses, runs = Counter(tag for tag, _ in tags), Counter(tag for _, tag, _ in series)
    sure = {tag for tag in uses if runs[tag] == uses[tag] and (in_order or uses[tag] == 1)}
    own = {tag: [*places.values()] for _, tag, places in reversed(series) if tag and tag in sure}
    doubt = len(own) < len(uses) or any(b.start < a.stop for it in _by_file(tags) for (_, a), (_, b) in pairwise(it))
    return [_WHICH if doubt and tag in own and len(own[tag]) < len(it) else own.get(tag, _WHOSE) for tag, it in tags]


def _by_number(tags: Tags, series: Series, in_order: bool, is_default: bool) -> Found:
    """A tag plays its numbers in its own file's series, unless they reach past it or may count from either 0 or 1."""
    if not (owners := _owners(tags, series, in_order)):
        return [_WHOSE] * len(tags)
    owned = [(span, series[owner][2]) for (_, span), owner in zip(tags, owners, strict=True)]
    room = min(next(reversed(own)) - span[-1] for span, own in owned)
    has_0 = any(0 in places for _, _, places in series)
    # Names count from 1 if they run from 1 with no gap. Default ones count from 0, unless the tags end just one short.
    base = int(room > 0 and not has_0 and all(max(places) == len(places) for _, _, places in series))
    if room < 0 or not (has_0 or base or (is_default and len(series) == 1 and room != 1)):
        return [_WHICH] * len(tags)
    return [[own[it + base] for it in span if it + base in own] or _WHICH for span, own in owned]


def _owners(tags: Tags, series: Series, in_order: bool) -> list[int]:
    """Each tag's series: the only one, the one whose title starts its name, or the one in its turn. Or else none."""
    titles = {f"{title} ": at for at, (title, _, _) in enumerate(series)}
    starts = [accumulate(f"{word} " for word in _words(tag).split()) for tag, _ in tags]
    titled = [[titles[start] for start in it if start in titles] for it in starts]
    if len(series) == 1 or (all(titled) and len(titles) == len(series)):
        return [it[-1] if it else 0 for it in titled]
    files, flat, ends = _by_file(tags), _by_file(tags, nested=False), [max(places) for _, _, places in series]
    # A shorter tag from the same frame may be nested. It starts a file only if that explains the series' own lengths.
    if ends == [file[-1][1][-1] for file in flat] and (len(flat) == len(tags) or len({*ends}) == len(ends)):
        files = flat
    return [at for at, file in enumerate(files) for _ in file] if in_order and len(files) == len(series) else []
