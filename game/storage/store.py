"""The files of one kind in a folder, and the rule that keeps one game from writing over another's."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from rampfire.components import RampfireError
from rampfire.game.storage.formats import Save, Settings, encode
from rampfire.game.storage.locks import FileLock, named_lock, real_path, remove_dead_locks
from rampfire.systems.assets import parse_versioned, read_text, remove_leftovers, write_whole

# Another game that only looks at a lock holds it for a moment.
GLANCE_SECONDS = 0.05
EDIT_SECONDS = 2
Model = TypeVar("Model", Save, Settings)


@dataclass(frozen=True)
class Stored(Generic[Model]):
    """A file as it was when it was read."""

    path: Path
    text: str
    content: Model
    modified: float
    """In seconds since the epoch."""

    def is_in_use(self) -> bool:
        """Whether a game has claimed the file right now."""
        lock = _lock_of(self.path)
        with suppress(OSError):
            if not lock.acquire():
                return True
            lock.release()
        return False


class Store(Generic[Model]):
    """Reads `name.json`, `name-2.json` and so on, and writes to at most one of them: its own.

    A file is its own if it made or claimed it, holds its lock, and finds in it what it last read or wrote. The last
    check is for writers that take no lock, such as a sync tool. Having no file of its own, it takes a free name.
    """

    def __init__(self, folder: Path, name: str, kind: str, model: type[Model]) -> None:
        self._folder, self._name, self._kind = folder, name, kind
        self._model: type[Model] = model
        self.problems: list[str] = []
        """With the files that the last read could not use. Those are left as they are."""
        self._path: Path | None = None
        self._text: str | None = None
        self._lock: FileLock | None = None

    def read_all(self) -> list[Stored[Model]]:
        """Every file that can be read, in the order of their names, which puts `name.json` last."""
        for folder in {self._folder, *(real_path(it).parent for it in self._folder.glob(f"{self._name}*.json"))}:
            remove_leftovers(folder)
            remove_dead_locks(folder)
        self.problems, found = [], []
        for path in sorted(self._folder.glob(f"{self._name}*.json")):
            if (path.stem == self._name or path.match(f"{self._name}-[0-9]*.json")) and not _is_free(path):
                try:
                    text = read_text(path, "strict")
                    content = parse_versioned(path, self._kind, text, self._model, self._model.NEWEST)
                    with suppress(FileNotFoundError):
                        found.append(Stored(path, text, content, path.stat().st_mtime))
                except RampfireError as error:
                    self.problems.append(f"{error}. It has been kept.")
        return found

    def load(self) -> Model | None:
        """Reads the last file by name, and takes it for its own when it next writes."""
        self.release()
        if not (found := self.read_all()):
            return None
        self._path, self._text = found[-1].path, found[-1].text
        return found[-1].content

    def claim(self, stored: Stored[Model]) -> None:
        """Takes that file for its own at once, unless another game has it."""
        self.release()
        self._path, self._text = stored.path, stored.text
        # A run in a read-only folder can still be played. The first write will report the cause.
        with suppress(OSError):
            self._own_path()

    def release(self) -> None:
        """Leaves its file for any game to claim."""
        if self._lock:
            self._lock.release()
        self._path = self._text = self._lock = None

    def save(self, content: Model) -> None:
        self.write(encode(content))

    def write(self, data: bytes) -> None:
        """Saves what is already encoded."""
        with self._in_folder():
            # A run that is open elsewhere gets a file of its own only once it differs.
            if self._path and self._text == data.decode() == _text_of(self._path):
                return
            write_whole(self._own_path() or self._take_free_path(), data)
        self._text = data.decode()

    def delete(self) -> None:
        """Deletes its own file, if it has one. A link to that file stays, and leads to the next one written."""
        try:
            if path := self._own_path():
                real_path(path).unlink(missing_ok=True)
        except FileNotFoundError:
            pass  # The whole folder has gone.
        except OSError as error:
            raise RampfireError(f"{self._path}: cannot delete it: {error.strerror}") from None
        self.release()

    @contextmanager
    def editing(self) -> Iterator[Model | None]:
        """Gives what is stored now, and keeps other editors waiting until the block has saved its change."""
        lock = named_lock(self._folder, self._name)
        with self._in_folder():
            if not lock.acquire(EDIT_SECONDS):
                raise RampfireError(f"{self._folder}: another game is writing the {self._name}")
        try:
            yield self.load()
        finally:
            self.release()
            lock.release()

    @contextmanager
    def _in_folder(self) -> Iterator[None]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise RampfireError(f"{self._folder}: cannot write in the folder: {error.strerror}") from None

    def _own_path(self) -> Path | None:
        if not self._path:
            return None
        self._lock = self._lock or _lock_of(self._path)
        if self._lock.acquire(GLANCE_SECONDS) and (_is_free(self._path) or _text_of(self._path) == self._text):
            return self._path
        self._lock.release()
        return None

    def _take_free_path(self) -> Path:
        self.release()
        for number in itertools.count(1):
            path = self._folder / f"{self._name}{f'-{number}' * (number > 1)}.json"
            if _is_free(path) and (lock := _lock_of(path)).acquire():
                if _is_free(path):
                    self._path, self._lock = path, lock
                    break
                lock.release()
        return path


def _lock_of(path: Path) -> FileLock:
    """The lock of a file. It lies beside the real file, so that all links to that share it."""
    real = real_path(path)
    return named_lock(real.parent, real.name)


def _is_free(path: Path) -> bool:
    """Whether no file is there. A link into a missing folder is not free: its drive may only be unplugged."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError) and (not path.is_symlink() or real_path(path).parent.is_dir())
    return False


def _text_of(path: Path) -> str | None:
    try:
        return read_text(path, "strict")
    except RampfireError:
        return None
