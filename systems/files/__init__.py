"""Reading and writing users' files, with errors that name them."""

import json
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

from rampfire.components.errors import RampfireError
from rampfire.systems.files.atomic import write_whole as write_whole

Model = TypeVar("Model", bound=msgspec.Struct)
Positive = Annotated[int, msgspec.Meta(gt=0)]
NotNegative = Annotated[int, msgspec.Meta(ge=0)]
MAX_TEXT_BYTES = 16 << 20


def read_text(path: Path, errors: Literal["replace", "strict"] = "replace") -> str:
    """By default, bytes that are not UTF-8 are replaced, so that a Latin-1 name in a comment does no harm."""
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise RampfireError(f"{path}: a text file may be at most {MAX_TEXT_BYTES >> 20} MB")
        return path.read_text("utf-8-sig", errors=errors)
    except UnicodeDecodeError:
        raise RampfireError(f"{path}: this is not UTF-8 text; save the file as UTF-8") from None
    except OSError as error:
        raise RampfireError(f"{path}: cannot read it: {error.strerror}{_looked_in(path)}") from None


def _looked_in(path: Path) -> str:
    return "" if path.is_absolute() else f" (relative to {Path.cwd()})"


def parse_json(path: Path, kind: str, json_text: str) -> object:
    """`kind` is what the file should be, such as "a pack"."""
    try:
        return json.loads(json_text)
    except (ValueError, RecursionError) as error:
        raise RampfireError(f"{path}: not {kind}: Invalid JSON: {error}") from None


def validated(path: Path, kind: str, fields: object, model: type[Model]) -> Model:
    try:
        return msgspec.convert(fields, model, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RampfireError(f"{path}: not {kind}: {error}") from None


class _Versioned(msgspec.Struct):
    version: Positive


def parse_versioned(path: Path, kind: str, json_text: str, model: type[Model], newest: int) -> Model:
    """The version is checked first, because a later one may have any other shape."""
    fields = parse_json(path, kind, json_text)
    if (version := validated(path, kind, fields, _Versioned).version) > newest:
        raise RampfireError(f"{path} is {kind} of version {version}, but this rampfire reads up to {newest}")
    return validated(path, kind, fields, model)


def indented_json(content: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(content))
