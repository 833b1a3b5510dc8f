"""Keeps a run's file in step with the run, on a thread, so that no frame waits for the disk."""

from concurrent.futures import Future, ThreadPoolExecutor

from rampfire.components import RampfireError
from rampfire.game.rules.plain import to_plain
from rampfire.game.rules.state import Game
from rampfire.game.storage.formats import Save, encode_save
from rampfire.game.storage.store import Store

RETRY_SECONDS = 2


class Autosave:
    """Saves one run after each change, and deletes it when it is over.

    One job runs at a time, so a late write cannot undo the deletion. A job has the store and a snapshot to itself.
    """

    def __init__(self, store: Store[Save], game: Game, log: list[str]) -> None:
        self._store, self._game, self._log = store, game, log
        self.failure = ""
        """Why the last job failed, for the player to read, or empty."""
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._job: Future[None] | None = None
        self._has_changed = self._was_polled = False
        self._seconds_since_job = 0.0

    def note_change(self) -> None:
        self._has_changed = True

    def update(self, delta_time: float) -> None:
        """Call it once a frame. It polls only if the last frame did not, as when nothing is drawn."""
        self._seconds_since_job += delta_time
        if not self._was_polled:
            self.poll()
        self._was_polled = False

    def poll(self) -> None:
        """Starts a job if one is due, and never waits. Call it after drawing, so the job runs between frames."""
        self._was_polled = True
        if self._job and not self._job.done():
            return
        self._finish_job()
        if self._has_changed or (self.failure and self._seconds_since_job >= RETRY_SECONDS):
            self._start_job()

    def flush(self) -> bool:
        """Waits until the disk holds the run as it is now. Returns whether it does."""
        self._finish_job()
        self._start_job()
        self._finish_job()
        return not self.failure

    def close(self) -> None:
        """Stops saving, and leaves the file for any game to continue."""
        self._worker.shutdown()
        self._store.release()

    def _start_job(self) -> None:
        self._has_changed, self._seconds_since_job = False, 0
        if self._game.outcome == "playing":
            state, log = to_plain(self._game), list(self._log)
            self._job = self._worker.submit(lambda: self._store.write(encode_save(state, log)))
        else:
            self._job = self._worker.submit(self._store.delete)

    def _finish_job(self) -> None:
        job, self._job = self._job, None
        if job:
            try:
                job.result()
                self.failure = ""
            except RampfireError as error:
                self.failure = f"Not saved! {error}"
