"""The batch's shader in its variants. A software renderer runs both sides of every branch, so each leaves some out."""

from typing import Literal, get_args

from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.render import guests
from rampfire.systems.render.batch import Batch
from rampfire.systems.render.programs import load_program
from rampfire.systems.render.stretches import Sort

Way = Literal["own", "crisp list", "smooth list"]


class BatchPrograms:
    def __init__(self, ctx: ArcadeContext) -> None:
        def load(way: Way, *, shards: bool = False, only: Sort = Sort.ANY) -> Program:
            flags = {"LISTED": way != "own", "SMOOTH": way == "smooth list", "SHARDS": shards}
            flags |= {"ONLY_SHARDS": only == Sort.SHARDS, "ONLY_GUESTS": only == Sort.GUESTS}
            return load_program(ctx, "batch", guests.SAMPLERS, guests.TABLES, "", **flags)

        self._any = {(way, shards): load(way, shards=shards) for way in get_args(Way) for shards in (False, True)}
        self._only = {
            ("own", Sort.SHARDS): load("own", shards=True, only=Sort.SHARDS),
            **dict.fromkeys([(way, Sort.GUESTS) for way in get_args(Way)], load("crisp list", only=Sort.GUESTS)),
        }

    def for_batch(self, way: Way, batch: Batch) -> dict[Sort, Program]:
        return {sort: self._only.get((way, sort), self._any[way, batch.has_shards]) for sort in batch.sorts}

    def close(self) -> None:
        for program in {*self._any.values(), *self._only.values()}:
            program.delete()
