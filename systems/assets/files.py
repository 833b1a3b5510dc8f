"""Reading and writing files: the built-in data, and users' files, with errors that name them."""

import json
import os
import stat
import sys
import threading
import tomllib
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from rampfire.components import RampfireError

Model = TypeVar("Model", bound=msgspec.Struct)
Positive = Annotated[int, msgspec.Meta(gt=0)]
NotNegative = Annotated[int, msgspec.Meta(ge=0)]
MAX_TEXT_BYTES = 16 << 20


class Paths:
    """Turns relative paths into absolute ones, and remembers where each was found.

    After a `chdir`, a relative path that leads nowhere goes on meaning the file that it did.
    """

    def __init__(self) -> None:
        self._found: dict[Path, Path] = {}

    def locate(self, source: str | os.PathLike[str]) -> Path:
        """The path at which to read a file or a folder. One that was never found is left as it is, for the error."""
        path = Path(source)
        if not path.is_absolute() and os.path.exists(path):  # noqa: PTH110  (it never raises)
            self._found[path] = path.absolute()
        return self._found.get(path, path)


def built_in_texts(folder: str, suffix: str) -> dict[str, str]:
    """The text of each file with this suffix in a folder of `rampfire.data`, by its name without the suffix."""
    found = (it for it in (files("rampfire.data") / folder).iterdir() if it.name.endswith(suffix))
    return {file.name.removesuffix(suffix): file.read_text("utf-8") for file in found}


@cache
def built_in_table(name: str) -> dict[str, Any]:
    """The content of a TOML file in `rampfire.data`, such as "ramps.toml". It is shared, so do not change it."""
    return tomllib.loads((files("rampfire.data") / name).read_text("utf-8"))


def read_text(path: Path, errors: Literal["replace", "strict"] = "replace") -> str:
    """Read a UTF-8 file of up to 16 MB, less any byte order mark.

    Args:
        errors: "replace" stands in for bytes that are not UTF-8, as in a Latin-1 comment. "strict" refuses them.
    """
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise RampfireError(f"{path}: a text file may be at most {MAX_TEXT_BYTES >> 20} MB")
        return path.read_text("utf-8-sig", errors=errors)
    except UnicodeDecodeError:
        raise RampfireError(f"{path}: this is not UTF-8 text; save the file as UTF-8") from None
    except OSError as error:
        raise cannot_read(path, error) from None


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """A file's bytes. A larger file than `max_bytes`, which is a whole number of MB, is refused unread."""
    try:
        if path.stat().st_size > max_bytes:
            raise RampfireError(f"{path}: a file of this kind may be at most {max_bytes >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise cannot_read(path, error) from None


def cannot_read(path: Path, error: OSError) -> RampfireError:
    """The error for a file or a folder that the system would not open."""
    looked_in = "" if path.is_absolute() else f" (relative to {Path.cwd()})"
    # Windows says "Permission denied" of a folder that is opened as a file, and so of one that may not be listed.
    is_folder = sys.platform == "win32" and isinstance(error, PermissionError) and os.path.isdir(path)  # noqa: PTH112
    return RampfireError(f"{path}: cannot read {'the folder' if is_folder else 'it'}: {error.strerror}{looked_in}")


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
                if old:
                    partial.chmod(stat.S_IMODE(old.st_mode))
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
    """Decode a file's JSON text. `kind` says in an error what the file should be, such as "a pack"."""
    try:
        return json.loads(json_text)
    except (ValueError, RecursionError) as error:
        raise RampfireError(f"{path}: not {kind}: Invalid JSON: {error}") from None


def validated(path: Path, kind: str, fields: object, model: type[Model]) -> Model:
    """Convert a file's decoded JSON to a msgspec model, or raise an error that names the file and the field."""
    try:
        return msgspec.convert(fields, model, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RampfireError(f"{path}: not {kind}: {error}") from None


class _Versioned(msgspec.Struct):
    """The one field that every version of a file has."""

    version: Positive


def parse_versioned(path: Path, kind: str, json_text: str, model: type[Model], newest: int) -> Model:
    """Decode a file's JSON text into a msgspec model, having first refused a `version` that is too new.

    Args:
        path: The file, for errors to name.
        kind: What the file should be, for errors to say, such as "a score file".
        model: The `msgspec.Struct` to return.
        newest: The highest version that is accepted.
    """
    fields = parse_json(path, kind, json_text)
    if (version := validated(path, kind, fields, _Versioned).version) > newest:
        raise RampfireError(f"{path} is {kind} of version {version}, but this rampfire reads up to {newest}")
    return validated(path, kind, fields, model)
