"""Locks between processes. The system drops one when its holder ends, however it ends."""

import errno
import os
import sys
import time
import weakref
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_RETRY_SECONDS = 0.005


class FileLock:
    """An exclusive lock on an empty file, which is removed on release. Two in one process also exclude each other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._release: weakref.finalize[[Path, int], FileLock] | None = None

    def acquire(self, wait_seconds: float = 0) -> bool:
        """Takes the lock, and returns whether it is now held. Raises `OSError` if the file cannot be made."""
        deadline = time.monotonic() + wait_seconds
        while not self._release:
            descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
            # Its last holder may have removed the file between our opening it and locking it.
            if self._lock(descriptor) and _is_at(self.path, descriptor):
                self._release = weakref.finalize(self, _remove, self.path, descriptor)
            else:
                os.close(descriptor)
                if time.monotonic() >= deadline:
                    return False
                time.sleep(_RETRY_SECONDS)
        return True

    def release(self) -> None:
        """Lets go of the lock, if it is held."""
        if self._release:
            self._release()
            self._release = None

    def _lock(self, descriptor: int) -> bool:
        try:
            if sys.platform == "win32":
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            else:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # On a file system that has no locks, everyone gets it.
            return error.errno not in (errno.EAGAIN, errno.EACCES)
        return True


def named_lock(folder: Path, name: str) -> FileLock:
    """A lock whose file `remove_dead_locks` clears away if its holder is killed."""
    return FileLock(folder / f".rampfire-{name}.lock")


def remove_dead_locks(folder: Path) -> None:
    """Removes the files of locks that nobody holds."""
    for lock in map(FileLock, folder.glob(".rampfire-*.lock")):
        with suppress(OSError):
            lock.acquire()
            lock.release()


def real_path(path: Path) -> Path:
    """The path with its symbolic links followed. Unlike `Path.resolve`, it leaves a loop for the next use to report."""
    return Path(os.path.realpath(path))


def _is_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except OSError:
        return False


def _remove(path: Path, descriptor: int) -> None:
    """Windows removes no file that anyone has open. Elsewhere, it is only safe to remove it while it is locked."""
    is_windows = sys.platform == "win32"
    if is_windows:
        os.close(descriptor)
    with suppress(OSError):
        if is_windows or _is_at(path, descriptor):
            path.unlink()
    if not is_windows:
        os.close(descriptor)
