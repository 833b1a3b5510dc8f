"""Reads a Wang set, which Tiled's editor calls a terrain set, from a tileset in XML or JSON."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any
from xml.etree.ElementTree import Element

import msgspec

from rampfire.components import RampfireError, unknown_name
from rampfire.systems.assets.files import parse_json, read_text, validated
from rampfire.systems.assets.sheets.tiled import read_document

_KIND = "a tileset with the terrains of Tiled 1.5 or later"


class _Color(msgspec.Struct):
    """One terrain of a set."""

    name: str = ""


class _WangTile(msgspec.Struct):
    """The terrains round a tile, clockwise from its top edge. They count from 1, and 0 is none."""

    tileid: int
    wangid: Annotated[list[int], msgspec.Meta(min_length=8, max_length=8)]


class _WangSet(msgspec.Struct):
    """Some terrains, and the tiles on which they meet."""

    colors: Annotated[list[_Color], msgspec.Meta(min_length=1)]
    name: str = ""
    wangtiles: list[_WangTile] = []


class _Tile(msgspec.Struct):
    """How likely the editor is to paint a tile, among those that fit."""

    id: int
    probability: float = 1


class _Tileset(msgspec.Struct):
    """As much of a tileset as its terrains need."""

    wangsets: list[_WangSet]
    tiles: list[_Tile] = []


def read_wang_masks(path: Path, set_name: str | None, color_name: str | None) -> dict[int, int] | None:
    """The tiles that have one terrain, the best first, each with the mask of where: N=1, NE=2 and so on clockwise.

    It is `None` for a file that has no Wang set. Without names, the first set and its first terrain are read.
    """
    fields = _fields_of(path)
    if not (isinstance(fields, dict) and fields.get("wangsets")):
        return None
    tileset = validated(path, _KIND, fields, _Tileset)
    wang_set = tileset.wangsets[_place_of(path, "Wang set", set_name, tileset.wangsets)]
    color = 1 + _place_of(path, "Wang color", color_name, wang_set.colors)
    tiles = [it for it in wang_set.wangtiles if color in it.wangid]
    # A terrain may have borders with several others. Only those with its commonest neighbor match one another.
    met = Counter(other for it in tiles for other in set(it.wangid) - {color, 0})
    usual = {0, color, *(other for other, _ in met.most_common(1))}
    chances = {it.id: it.probability for it in tileset.tiles}
    tiles.sort(key=lambda it: (not usual.issuperset(it.wangid), -chances.get(it.tileid, 1)))
    return {it.tileid: sum(1 << bit for bit, there in enumerate(it.wangid) if there == color) for it in tiles}


def _fields_of(path: Path) -> object:
    """A tileset as its JSON form has it."""
    if path.suffix.lower() in (".json", ".tsj"):
        return parse_json(path, _KIND, read_text(path))
    if path.suffix.lower() != ".tsx":
        return None
    root = read_document(path, "tileset")
    sets = [_set_fields(it) for it in root.iterfind("wangsets/wangset")]
    return {"wangsets": sets, "tiles": [it.attrib for it in root.iterfind("tile")]}


def _set_fields(element: Element) -> dict[str, Any]:
    tiles = [it.attrib | {"wangid": it.get("wangid", "").split(",")} for it in element.iterfind("wangtile")]
    return {**element.attrib, "colors": [it.attrib for it in element.iterfind("wangcolor")], "wangtiles": tiles}


def _place_of(path: Path, kind: str, name: str | None, choices: Sequence[_WangSet | _Color]) -> int:
    names = [it.name for it in choices]
    if name is not None and name not in names:
        raise RampfireError(f"{path}: {unknown_name(kind, str(name), names)}")
    return 0 if name is None else names.index(name)
