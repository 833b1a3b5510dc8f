"""The studio without its window. Whatever goes wrong, the last version that worked goes on showing."""

import itertools
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from copy import deepcopy
from dataclasses import fields
from pathlib import Path

import numpy as np

from rampfire.components import RampfireError
from rampfire.systems.ramps.library import file_and_row
from rampfire.tools import catalog, output
from rampfire.tools.studio.preview import Preview
from rampfire.tools.studio.recipe import Recipe
from rampfire.tools.studio.sources import UserCode, Watcher, is_watchable

SHEET_FPS, SHEET_COLUMNS, GIF_SIDE_PX = 12, 8, 288


class Session:
    def __init__(self, wanted: Recipe) -> None:
        self.recipe, self.preview = Recipe(), Preview({})
        self.preview.apply(self.recipe)
        self.error = self.notice = ""
        self.seconds, self.direction, self.is_paused = 0.0, 1, False
        self._code, self._watcher = UserCode(), Watcher()
        self._known_effects: set[str] = set()
        self._known_cues: set[str] = set()
        self._last_frame: output.Frame = np.zeros((1, 1, 4), np.uint8)
        self._wanted: Recipe | None = wanted
        """Files that have not loaded yet, and are tried again when one is saved."""
        self.reload()

    def update(self, delta_time: float) -> None:
        if self._watcher.take_change():
            self.reload()
        if not self.is_paused:
            self.seconds = (self.seconds + self.direction * delta_time) % self.preview.loop_seconds

    def frame(self, zoom: int) -> output.Frame:
        """The present moment. A cue runs the user's code and reads their files on every loop, which may fail at any."""
        try:
            with self._blaming(self.recipe):
                self._last_frame = self.preview.frame(self.seconds, zoom)
        except Exception as error:
            self.error = _words(error)
        return self._last_frame

    def reload(self) -> None:
        recipe = deepcopy(self._wanted or self.recipe)
        named = (recipe.file, recipe.sprite, recipe.ramp, recipe.transition)
        self._watcher.add(path for it in named if it and is_watchable(path := file_and_row(it)[0]))
        preview = None
        try:
            with self._blaming(recipe):
                preview = Preview(self._code.run(recipe.file))
                self._choose_what_is_new(recipe, preview)
                preview.apply(recipe)
        except (Exception, SystemExit) as error:
            self.error = _words(error)
        else:
            self.preview, preview, self.recipe, self._wanted = preview, self.preview, recipe, None
            self._known_effects, self.error, self.notice = set(self.preview.own_effects), "", ""
            self._known_cues = set(self.preview.own_cues)
        self._watcher.takes_any_file = bool(self.error)
        self._watcher.add(
            [*self._code.modules.values(), *self.preview.files(), *(preview.named_files() if preview else ())]
        )
        if preview:
            preview.close()

    def change(self, edit: Callable[[Recipe], object]) -> None:
        """Edit the recipe. An edit that cannot be shown is not made, and the notice says why."""
        edit(recipe := deepcopy(self.recipe))
        try:
            with self._blaming(recipe):
                self.preview.apply(recipe)
        except Exception as error:
            self.notice = _words(error)
            self._watcher.add(self.preview.named_files())
            # A cue reads its files anew, and one may have gone. The next frame will say so.
            with suppress(Exception):
                self.preview.apply(self.recipe)
        else:
            self.recipe, self.notice = recipe, ""
            self._watcher.add(self.preview.files())
            if self._wanted:
                edit(self._wanted)

    def drop(self, path: Path) -> None:
        if (wanted := deepcopy(self.recipe)).take(path):
            before, self._wanted = self._wanted, wanted
            self.reload()
            # Code is mended while the studio runs. Any other bad file is let go, or it would hold up every reload.
            if self._wanted and path.suffix.lower() not in (".py", ".glsl"):
                self._wanted, notice = before, self.error
                self.reload()
                self.notice = notice
        else:
            self.notice = f"{path.name}: drop an image, a sheet, a folder, a palette, a .glsl transition or a .py file"

    def export_gif(self) -> None:
        zoom, count = max(GIF_SIDE_PX // self.preview.size_px[1], 1), round(self.preview.loop_seconds * output.GIF_FPS)
        frames = (self.preview.frame(it / output.GIF_FPS, zoom) for it in range(count)[:: self.direction])
        self._export(".gif", lambda path: output.save_gif(path, frames), "")

    def export_sheet(self) -> None:
        """Save the loop as a sheet, at the sprite's own size and on a clear ground; or a cue's contact sheet."""
        if film := self.preview.film:
            self._export(".png", lambda path: output.save_png(path, film.contact_sheet()), "")
            return
        count, side = round(self.preview.loop_seconds * SHEET_FPS), self.preview.side_px

        def save(path: Path) -> None:
            frames = [self.preview.frame(it / SHEET_FPS, 1, is_clear=True) for it in range(count)[:: self.direction]]
            output.save_png(path, output.as_sheet(frames, SHEET_COLUMNS))

        self._export(".png", save, f": {count} frames of {side} px, at {SHEET_FPS} a second")

    def close(self) -> None:
        self._watcher.close()
        self.preview.close()

    def _choose_what_is_new(self, recipe: Recipe, preview: Preview) -> None:
        """The first cue that is new in the file is the one being worked on; or, with none, the first new effect."""
        new_cues = [name for name in preview.own_cues if name not in self._known_cues]
        new = [name for name in preview.own_effects if name not in self._known_effects and not new_cues][:1]
        recipe.effects = list(dict.fromkeys(name for name in (*recipe.effects, *new) if name in preview.kinds))
        is_asked_for = recipe.cue != self.recipe.cue
        if not is_asked_for and recipe.cue not in preview.cue_kinds:
            recipe.cue = None
        # A changed value for a field that is gone is let go, but a misspelt one on the command line is reported.
        for name, kind in preview.cue_kinds.items():
            if (values := recipe.values.get(("cue", name))) and not (is_asked_for and name == recipe.cue):
                recipe.values["cue", name] = {it.name: values[it.name] for it in fields(kind) if it.name in values}
        if new_cues and not (is_asked_for or recipe.burst or recipe.transition):
            recipe.cue = new_cues[0]

    def _export(self, suffix: str, save: Callable[[Path], None], details: str) -> None:
        """Save into the current folder, under a name that nothing has, and say how that went."""
        stem = "-".join([Path(self.recipe.sprite).stem, *filter(None, [self.recipe.cue]), *self.recipe.effects[:3]])
        path = next(it for number in itertools.count(1) if not (it := Path(f"{stem}-{number}{suffix}")).exists())
        try:
            save(path)
            self.notice = f"Saved {path.resolve()}{details}"
        except Exception as error:
            self.notice = _words(error)

    def _blaming(self, recipe: Recipe) -> AbstractContextManager[None]:
        return catalog.blaming([recipe.file] if recipe.file else [])


def _words(error: BaseException) -> str:
    return str(error) if isinstance(error, RampfireError) else f"{type(error).__name__}: {error}"
