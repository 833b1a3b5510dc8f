"""The user's files: running them again, and hearing when they are saved."""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from rampfire.systems.assets.image_files import is_image_name
from rampfire.tools import catalog

# An editor may save in several steps.
QUIET_SECONDS = 0.12


class UserCode:
    """The modules beside the effects file are run again with it."""

    def __init__(self) -> None:
        self.modules: dict[str, Path] = {}
        self._folder: str | None = None
        """What running the last file added to `sys.path`."""

    def run(self, file: Path | None) -> dict[str, object]:
        if file is None:
            return {}
        for name in self.modules:
            sys.modules.pop(name, None)
        if self._folder in sys.path:
            sys.path.remove(self._folder)
        self._folder = None if str(file.parent) in sys.path else str(file.parent)
        # Bytecode is dated to the second, so two quick saves would fool it.
        before, sys.dont_write_bytecode = set(sys.modules), True
        try:
            return catalog.names_in([file])
        finally:
            for name in set(sys.modules) - before:
                path = Path(getattr(sys.modules[name], "__file__", None) or "/").resolve()
                is_installed = "site-packages" in path.parts or name.startswith("rampfire")
                if path.is_relative_to(file.resolve().parent) and not is_installed:
                    self.modules[name] = path


def is_watchable(path: Path) -> bool:
    """Is it the path of a file or of a folder of frames, and not the name of something built in?"""
    return bool(path.suffix) or os.path.isdir(path)  # noqa: PTH112  (it never raises)


class Watcher(FileSystemEventHandler):
    """Hears when files are saved.

    It watches their folders, since many editors put a new file in the old one's place.
    """

    def __init__(self) -> None:
        self._files: set[Path] = set()
        """These may be folders of frames, in which every image counts."""
        self._watches: dict[tuple[Path, bool], ObservedWatch] = {}
        """By the folder, and by whether the folders within it are watched too."""
        self._replaced: set[Path] = set()
        """Folders that were removed or made anew, whose watches hear nothing more."""
        self._changed_at: float | None = None
        self.takes_any_file = False
        """While something is broken, the cure may be a file that was never read."""
        self._observer = Observer()
        self._observer.start()

    def add(self, files: Iterable[Path]) -> None:
        self._files |= {file.resolve() for file in files}
        while self._replaced:
            if watch := self._watches.pop((self._replaced.pop(), False), None):
                self._observer.unschedule(watch)
        folders = {it for file in self._files for it in (file, file.parent) if it.is_dir()}
        # Windows holds a watched folder open, so an export could not remove one of frames and make it anew.
        from_above = folders & self._files if sys.platform == "win32" else set()
        wanted = {(it.parent, True) if it in from_above else (it, False) for it in folders}
        for folder, is_deep in wanted - self._watches.keys():
            # An export may be removing the folder at this moment.
            with suppress(FileNotFoundError):
                self._watches[folder, is_deep] = self._observer.schedule(self, str(folder), recursive=is_deep)

    def take_change(self) -> bool:
        if self._changed_at is None or time.monotonic() - self._changed_at < QUIET_SECONDS:
            return False
        self._changed_at = None
        return True

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type not in ("created", "modified", "moved", "deleted"):
            return
        paths = [Path(str(it)) for it in (event.src_path, event.dest_path) if it]
        if event.is_directory:
            replaced = self._files.intersection(paths if event.event_type != "modified" else ())
            self._replaced.update(replaced)
            matters = bool(replaced)
        else:
            is_saved = event.event_type != "deleted" and (self.takes_any_file or paths[-1] in self._files)
            matters = is_saved or any(is_image_name(it) and it.parent in self._files for it in paths)
        if matters:
            self._changed_at = time.monotonic()

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()
