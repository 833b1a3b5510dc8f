"""Replacing a file in one step, and clearing up after writers that were killed.

A writer fills `.rampfire-NAME.part` while it holds `.rampfire-NAME.lock`, and then renames it.
"""

import errno
import os
import re
import stat
import sys
from contextlib import suppress
from pathlib import Path

from rampfire.components.errors import RampfireError
from rampfire.systems.files.locks import FileLock

_LEFTOVER = re.compile(r"\.rampfire-(.+)\.(?:part|lock)")
# Whoever is clearing up the folder holds a lock for a moment, and may have caught ours as it was made.
_WAIT_SECONDS = 5
# A folder this large is cleared only once by each process, or filling it would take quadratic time.
_LARGE_FOLDER_ENTRIES = 500
_large_folders: set[Path] = set()


def write_whole(path: Path, data: bytes) -> None:
    """Writes a file so that it is either as it was or all of `data`, whatever happens.

    A symbolic link is written through, even if it dangles, and an existing file keeps its permissions.
    """
    try:
        target = real_path(path)
        remove_leftovers(target.parent)
        lock = named_lock(target.parent, f"x{os.urandom(8).hex()}")
        if not lock.acquire(_WAIT_SECONDS):
            raise OSError(errno.EBUSY, "another process has locked its folder")
        partial = lock.path.with_suffix(".part")
        try:
            _fill(partial, data, like=target)
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()
            lock.release()
    except OSError as error:
        raise RampfireError(f"{path}: cannot write it: {error.strerror}") from None


def real_path(path: Path) -> Path:
    """The path with its symbolic links followed. Unlike `Path.resolve`, it leaves a loop for the next use to report."""
    return Path(os.path.realpath(path))


def named_lock(folder: Path, name: str) -> FileLock:
    """A lock whose file `remove_leftovers` clears away if its holder is killed."""
    return FileLock(folder / f".rampfire-{name}.lock")


def remove_leftovers(folder: Path) -> None:
    """Removes the partial files and locks of processes that have ended. What cannot be removed is left in silence."""
    try:
        entries = [] if folder in _large_folders else os.listdir(folder)  # noqa: PTH208
    except OSError:
        return
    if len(entries) >= _LARGE_FOLDER_ENTRIES:
        _large_folders.add(folder)
    for name in {match[1] for entry in entries if (match := _LEFTOVER.fullmatch(entry))}:
        # Up to 0.2.1, a writer took no lock, and named the file for its process.
        if name.isdecimal() and _is_another_live_process(int(name)):
            continue
        with suppress(OSError):
            if (lock := named_lock(folder, name)).acquire():
                try:
                    if lock.is_enforced or name.isdecimal():
                        lock.path.with_suffix(".part").unlink(missing_ok=True)
                finally:
                    lock.release()


def _fill(partial: Path, data: bytes, like: Path) -> None:
    try:
        old = like.stat()
    except FileNotFoundError:
        old = None
    if old and not (stat.S_ISREG(old.st_mode) or stat.S_ISDIR(old.st_mode)):
        raise OSError(errno.EINVAL, "it is not a regular file")
    with partial.open("xb") as file:
        # Before the data, so that a private file is never open to others. Some file systems allow neither call.
        if sys.platform != "win32" and old:
            with suppress(OSError):
                os.fchown(file.fileno(), old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
            with suppress(OSError):
                os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))
        file.write(data)
        file.flush()
        # Or a power cut could leave the new name on an empty file.
        os.fsync(file.fileno())


def _is_another_live_process(pid: int) -> bool:
    # On Windows any signal is a real one, but there a file that is being written cannot be removed anyway.
    if sys.platform == "win32" or pid in (0, os.getpid()):
        return False
    try:
        os.kill(pid, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True
