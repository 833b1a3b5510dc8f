"""What a saved game and a settings file hold."""

import hashlib
import json
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, get_args

import msgspec
from msgspec import Struct, field

from rampfire.game.rules import boons
from rampfire.game.rules.catalog import Spell
from rampfire.game.rules.plain import from_plain, to_plain
from rampfire.game.rules.state import Game
from rampfire.systems.comfort import INSTANT, Comfort


class Settings(Struct, forbid_unknown_fields=True):
    NEWEST: ClassVar[int] = 1

    version: int = NEWEST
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
    NEWEST: ClassVar[int] = 2

    version: int = NEWEST
    checksum: str
    log: list[str]
    state: dict[str, Any] = field(name="game")

    def __post_init__(self) -> None:
        # One changed digit may still make a valid game, but not this player's.
        if self.checksum != _checksum(self.state):
            raise ValueError("its checksum does not match")
        self._game = from_plain(self.state, Game)
        if self.version == 1:
            _upgrade_from_1(self._game)

    @classmethod
    def of(cls, game: Game, log: list[str]) -> Self:
        state = to_plain(game)
        return cls(checksum=_checksum(state), log=log, state=state)

    @cached_property
    def game(self) -> Game:
        self._game.look_around()
        return self._game


def encode(content: Struct) -> bytes:
    """A file's bytes. Only the settings are laid out for people to read."""
    return (
        msgspec.json.encode(content) if isinstance(content, Save) else msgspec.json.format(msgspec.json.encode(content))
    )


def encode_save(state: dict[str, Any], log: list[str]) -> bytes:
    """The bytes of a `Save`, from a game as `to_plain` gives it. Making one would rebuild the game to check it."""
    return msgspec.json.encode({"version": Save.NEWEST, "checksum": _checksum(state), "log": log, "game": state})


def _upgrade_from_1(game: Game) -> None:
    """She knew every spell from the start, and keeps them. She is owed a boon for each fragment that she holds."""
    game.boons = list(get_args(Spell))
    for _ in range(game.fragments):
        boons.owe(game, "boon")


def _checksum(game: object) -> str:
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()
