"""Reading and writing users' files, with errors that name them."""

import json
import os
import stat
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

from rampfire.components.errors import RampfireError

Model = TypeVar("Model", bound=msgspec.Struct)
Positive = Annotated[int, msgspec.Meta(gt=0)]
NotNegative = Annotated[int, msgspec.Meta(ge=0)]
MAX_TEXT_BYTES = 16 << 20


def read_text(path: Path, errors: Literal["replace", "strict"] = "replace") -> str:
    """A UTF-8 file's text. By default, bytes that are not UTF-8 are replaced, as in a Latin-1 comment."""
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


def write_whole(path: Path, data: bytes, *, tidy: bool = True) -> None:
    """Write a file so that it is either as it was or all of `data`, whatever happens.

    A symbolic link is written through, even if it dangles, and a file that is there keeps its permissions. With
    `tidy`, its folder's leftovers are removed too, which takes a look through that folder.
    """
    target = Path(os.path.realpath(path))
    partial = target.parent / f".rampfire-{os.getpid()}-{threading.get_ident()}.part"
    if tidy:
        remove_leftovers(target.parent)
    try:
        old = target.stat() if os.path.lexists(target) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise OSError(0, "it is not a regular file")
        with partial.open("wb") as file:
            # Before the data, so that a private file is never open to others. Some file systems have no permissions.
            with suppress(OSError):
                partial.chmod(stat.S_IMODE(old.st_mode)) if old else None
            file.write(data)
            file.flush()
            # Or a power cut could leave the new name on an empty file.
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise RampfireError(f"{path}: cannot write it: {error.strerror}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def remove_leftovers(folder: Path) -> None:
    """Remove the partial files that `write_whole` left in a folder, in processes that were killed."""
    for partial in folder.glob(".rampfire-[1-9]*.part"):
        with suppress(OSError, ValueError, OverflowError):
            try:
                # On Windows any signal is a real one, but there a file that is being written cannot be removed.
                if (process := int(partial.stem.split("-")[1])) != os.getpid():
                    partial.unlink() if sys.platform == "win32" else os.kill(process, 0)
            except ProcessLookupError:
                partial.unlink()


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
    """A JSON file's content as a msgspec model. Its `version` is checked first, as a later one may have any shape."""
    fields = parse_json(path, kind, json_text)
    if (version := validated(path, kind, fields, _Versioned).version) > newest:
        raise RampfireError(f"{path} is {kind} of version {version}, but this rampfire reads up to {newest}")
    return validated(path, kind, fields, model)


def indented_json(content: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(content))
