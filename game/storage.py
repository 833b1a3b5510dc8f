"""The run and the settings, as versioned JSON in the player's folder."""

import hashlib
import itertools
import json
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, Self

from msgspec import Struct, field
from msgspec.json import encode

from rampfire.components import RampfireError
from rampfire.game.rules.plain import from_plain, to_plain
from rampfire.game.rules.state import Game
from rampfire.systems.assets.files import Model, indented_json, parse_versioned, read_text, write_whole
from rampfire.systems.comfort import INSTANT, Comfort

VERSION = 1


class Settings(Struct, forbid_unknown_fields=True):
    version: int = VERSION
    speed: float | Literal["instant"] = 1.0
    reduced_motion: bool = False
    shake: float = 1.0
    high_contrast: bool = False
    flashes_per_second: int = 3
    fullscreen: bool = False
    keys: dict[str, str] = {}

    def __post_init__(self) -> None:
        self.apply_to(Comfort())  # which checks the ranges

    def apply_to(self, comfort: Comfort) -> None:
        comfort.speed = INSTANT if self.speed == "instant" else self.speed
        for name in ("reduced_motion", "shake", "high_contrast", "flashes_per_second"):
            setattr(comfort, name, getattr(self, name))


class Save(Struct, kw_only=True, dict=True):
    version: int = VERSION
    checksum: str
    log: list[str]
    state: dict[str, Any] = field(name="game")

    def __post_init__(self) -> None:
        # One changed digit may still make a valid game, but not this player's.
        if self.checksum != _checksum(self.state):
            raise ValueError("its checksum does not match")
        self._game = from_plain(self.state, Game)

    @classmethod
    def of(cls, game: Game, log: list[str]) -> Self:
        state = to_plain(game)
        return cls(checksum=_checksum(state), log=log, state=state)

    @cached_property
    def game(self) -> Game:
        self._game.look_around()
        return self._game


def _checksum(game: object) -> str:
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()


class Store(Generic[Model]):
    """A file that cannot be read is named in `problems` and left as it is; the next free name is used instead."""

    def __init__(self, folder: Path, name: str, kind: str, model: type[Model]) -> None:
        self._folder, self._name, self._kind, self._model = folder, name, kind, model
        self.problems: list[str] = []

    def load(self) -> Model | None:
        return self._find()[1]

    def save(self, content: Model) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RampfireError(f"{self._folder}: cannot make the folder: {error.strerror}") from None
        write_whole(self._find()[0], encode(content) if isinstance(content, Save) else indented_json(content))

    def delete(self) -> None:
        path, content = self._find()
        try:
            if content:
                path.unlink()
        except OSError as error:
            raise RampfireError(f"{path}: cannot delete it: {error.strerror}") from None

    def _find(self) -> tuple[Path, Model | None]:
        self.problems, found = [], None
        paths = sorted([*self._folder.glob(f"{self._name}.json"), *self._folder.glob(f"{self._name}-[0-9]*.json")])
        for path in paths:
            try:
                found = path, parse_versioned(path, self._kind, read_text(path, "strict"), self._model, VERSION)
            except RampfireError as error:
                self.problems.append(f"{error}. It has been kept.")
        names = (self._name + f"-{number}" * (number > 1) for number in itertools.count(1))
        return found or (next(path for name in names if (path := self._folder / f"{name}.json") not in paths), None)
