"""The user's files: running them again, and hearing when they are saved."""

import sys
import time
from collections.abc import Iterable
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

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


class Watcher(FileSystemEventHandler):
    """It watches folders and not files, since many editors save by putting a new file in the old one's place."""

    def __init__(self) -> None:
        self._files: set[Path] = set()
        self._folders: set[Path] = set()
        self._changed_at: float | None = None
        self.takes_any_file = False
        """While something is broken, the cure may be a file that was never read."""
        self._observer = Observer()
        self._observer.start()

    def add(self, files: Iterable[Path]) -> None:
        self._files |= {file.resolve() for file in files}
        for folder in {file.parent for file in self._files if file.parent.is_dir()} - self._folders:
            self._observer.schedule(self, str(folder))
            self._folders.add(folder)

    def take_change(self) -> bool:
        if self._changed_at is None or time.monotonic() - self._changed_at < QUIET_SECONDS:
            return False
        self._changed_at = None
        return True

    def on_any_event(self, event: FileSystemEvent) -> None:
        is_write = event.event_type in ("created", "modified", "moved") and not event.is_directory
        if is_write and (self.takes_any_file or Path(str(event.dest_path or event.src_path)) in self._files):
            self._changed_at = time.monotonic()

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()
