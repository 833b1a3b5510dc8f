"""Bodies and all that they wear, sorted back to front into the list of triangles that one draw call takes."""

from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program
from numpy.typing import NDArray

from rampfire.components.errors import RampfireError
from rampfire.systems.gl import GrowingTexture
from rampfire.systems.gl.textures import ROWS_PER_LINE
from rampfire.systems.plan import NO_RAMP, Changes, DrawPlan, Group, Kind, Memo, Rows
from rampfire.systems.render.atlas import numbered_within
from rampfire.systems.render.births import births_of
from rampfire.systems.render.edges import Edges, edges_of
from rampfire.systems.render.filters import FilterJobs, Filters
from rampfire.systems.render.painter import Painter

MAX_TRIANGLES = 4_000_000
QUAD = -1
_EDGES = Kind.OUTLINE.value


class _Roll(NamedTuple):
    """The bodies and the items that a batch draws, whatever their colors and frames."""

    bodies: Rows
    """By entity."""
    items: Rows
    """In order within each body. The rest has an entry for each of these."""
    owners: Rows
    kind: NDArray[np.float32]
    are_particles: NDArray[np.bool_]
    are_edges: NDArray[np.bool_]
    has_edges: bool


class _Contents(NamedTuple):
    """What a batch draws, whatever the order. Moving a body changes none of it."""

    bodies: Rows
    """By entity."""
    entries: NDArray[np.int32]
    """For each item, in order within its body: its row, its paint, its number of specks or QUAD, and -1."""
    owners: Rows
    stands: NDArray[np.bool_]
    """Each item's body, and whether it is other than a decal."""
    jobs: FilterJobs | None


class Batch:
    """One group's draw. There are no vertex buffers: the shader finds its piece from `gl_VertexID`, and so its rows."""

    def __init__(
        self, ctx: ArcadeContext, plan: DrawPlan, group: Group, painter: Painter, filters: Filters, edges: Edges
    ) -> None:
        self._plan, self._group, self._painter, self._filters, self._edges = plan, group, painter, filters, edges
        edge_columns = Changes(plan.items, "image", "ramp", "looped", "body_frame", "radius", "size_px")
        self._edge_inputs, self._edge_states = (edge_columns, Changes(plan.bodies, "pixel")), Memo[bytes]()
        self._indices = ctx.buffer(reserve=12)
        self._geometry, self.pieces = ctx.geometry(index_buffer=self._indices), GrowingTexture(ctx, 4, "i4")
        self._bodies = Changes(plan.bodies, "presence", "sight", "color", "scatter", "group")
        self._depths = Changes(plan.bodies, "center", "layer")
        self._items = Changes(plan.items, "kind", "order", "image", "ramp", "own", "recolored", "looped")
        self._kinds, self._rolls, self._edge_paints = Changes(plan.items, "kind", "order"), Memo[_Roll](), Memo[Rows]()
        self._filtered = Memo[tuple[Rows, FilterJobs]]()
        self._states, self._contents, self._order = Memo[bytes](), Memo[_Contents](), Memo[None]()
        self._paints, self._counts, self._rooms = Memo[Rows](), Memo[bytes](), Memo[NDArray[np.float32]]()
        self._entries, self._are_quads = np.zeros((0, 4), np.int32), np.zeros(0, bool)
        self._trails: list[tuple[int, int, int]] = []
        """For each trail: its item, its first piece, and how many it has."""
        self.triangles = 0
        self.jobs: FilterJobs | None = None

    def arrange(self, zoom: float, listed: Rows | None = None, plain: Rows | None = None) -> None:
        """Bring it up to date, for a view with this many pixels to a world pixel.

        A host's list gives the body at each of its places, and the places of plain sprites.
        """
        plan = self._plan
        members = None if listed is None or plain is None else (listed.tobytes(), plain.tobytes())
        states = self._states.get((self._bodies.version, members), lambda: self._states_of(listed).tobytes())
        shaded = len(plan.filters) and (plan.items.version, plan.filters.version, plan.effects.version)
        room = self._counts.get(plan.items.version, self._make_room)
        members_and_kinds = states, self._kinds.version
        roll = self._rolls.get(members_and_kinds, lambda: self._roll_of(np.frombuffer(states, np.float32) > 0))
        edges = self._edge_state(roll, members_and_kinds, zoom), self._painter.stale_edges
        inputs = (states, self._items.version, room, shaded, edges, self._painter.paints.generation)
        contents = self._contents.get(inputs, lambda: self._contents_of(roll, edges))
        self._order.get((inputs, members or self._depths.version), lambda: self._sort(contents, listed, plain))
        self.jobs = contents.jobs
        if self._trails:
            self._place_trails()

    def draw(self, program: Program) -> None:
        """Draw it, with all of the program's textures bound."""
        program.use()
        self._geometry.instance(program).render(self._geometry.ctx.TRIANGLES, 0, 3 * self.triangles)

    def _states_of(self, listed: Rows | None) -> NDArray[np.float32]:
        """For each body, 0 if it is not drawn here, and else a number that changes with its paints and its shards."""
        bodies = self._plan.bodies
        is_member = (
            bodies["group"] == self._group.value if listed is None else np.isin(np.arange(len(bodies.live)), listed)
        )
        states = 1 + bodies["sight"] + 2 * bodies["shard_px"] * (bodies["scatter"] > 0)
        return np.asarray(states * (self._plan.shown_bodies() & is_member))

    def _make_room(self) -> bytes:
        """Keep room for the most particles that each emitter has had, so that fewer are only a number in the shader."""
        self._room = self._rooms.get(self._items.version, self._plan.items["count"].copy)
        return bytes(np.maximum(self._room, self._plan.items["count"], out=self._room).data)

    def _edge_state(self, roll: _Roll, roll_version: object, zoom: float) -> bytes:
        """What `edges_of` gives for its edges. It changes with a figure's frame, or to stay a screen pixel wide."""
        inputs = roll_version, roll.has_edges and (zoom, [it.version for it in self._edge_inputs])
        return self._edge_states.get(
            inputs, lambda: edges_of(self._plan, roll.items[roll.are_edges], zoom).tobytes() if roll.has_edges else b""
        )

    def _roll_of(self, is_drawn: NDArray[np.bool_]) -> _Roll:
        bodies, items = self._plan.bodies, self._plan.items
        members, rows = np.flatnonzero(is_drawn), np.flatnonzero(items.live & is_drawn[items["body"].astype(np.intp)])
        members = members[np.lexsort((bodies["serial"][members], bodies["entity"][members]))]
        rows = rows[np.argsort(items["order"][rows].astype(np.uint16), kind="stable")]
        kind = items["kind"][rows]
        are_particles = (kind >= Kind.PARTICLES.value) & (kind <= Kind.TETHER.value)
        owners, are_edges = items["body"][rows].astype(np.intp), kind >= _EDGES
        return _Roll(members, rows, owners, kind, are_particles, are_edges, bool(are_edges.any()))

    def _contents_of(self, roll: _Roll, edges: tuple[bytes, int]) -> _Contents:
        """Most changes are to a color that needs no new paint, so each kind of paint is kept while its inputs are."""
        bodies, items = self._plan.bodies, self._plan.items
        members, rows, owners, kind, are_particles, are_edges, has_edges = roll
        recolored = items["recolored"][rows] * bodies["sight"][owners]
        share = recolored / np.maximum(recolored + items["own"][rows, 0], 1e-6)
        # A particle goes through its ramp by age, in the vertex shader.
        ramp = np.where(are_particles, NO_RAMP, items["ramp"][rows])
        paints, atlas = np.zeros(len(rows), np.intp), self._painter.paints
        looks = np.array([items["image"][rows], ramp, items["recolor"][rows], share])[:, ~are_edges]
        paints[~are_edges] = self._paints.get((looks.tobytes(), atlas.generation), lambda: self._painter.paint(*looks))
        # If the atlas starts over from here on, all this is done again.
        generation, jobs = atlas.generation, None
        if has_edges:
            table = np.frombuffer(edges[0], np.float32).reshape(-1, np.count_nonzero(are_edges))
            paints[are_edges] = self._edge_paints.get(
                (edges, generation), lambda: self._edges.paint(self._group, table)
            )
        if generation == atlas.generation and (filtered := self._filters.inputs_of(rows)) is not None:
            paints, jobs = self._filtered.get(
                (filtered.tobytes(), paints.tobytes(), generation), lambda: self._filters.jobs_for(filtered, paints)
            )

        specks = np.where(are_particles, self._room[rows], QUAD)
        are_shards = (kind == Kind.SPRITE.value) & (bodies["scatter"][owners] > 0)
        if generation == atlas.generation and are_shards.any():
            regions, side = atlas.regions.take(paints[are_shards]), bodies["shard_px"][owners[are_shards], np.newaxis]
            # As in shards.glsl, their grid starts from the corner of the figure's box.
            spare = (regions["box"] / 2 - regions["origin"]) % side
            specks[are_shards] = np.ceil((regions["size"] + spare) / side).prod(axis=1)
        entries = np.column_stack([rows, paints, specks, np.full(len(rows), -1)]).astype(np.int32)
        return _Contents(members, entries, owners, kind != Kind.DECAL.value, jobs if jobs and jobs.ranks else None)

    def _sort(self, contents: _Contents, listed: Rows | None, plain: Rows | None) -> None:
        """Bodies go by layer, then higher y first, then id; or as a host's list has them. Decals come before all."""
        bodies, members, entries = self._plan.bodies, contents.bodies, contents.entries
        if listed is None:
            listed = members[_falling_order(bodies["center"][members, 1])]
            listed = listed[np.argsort(bodies["layer"][listed], kind="stable")]
        # One spare place at the end, for -1. Small whole numbers sort in linear time.
        depths = np.zeros(len(bodies.live) + 1, np.min_scalar_type(2 * len(listed)))
        depths[listed] = np.arange(len(listed))
        keys = depths[contents.owners] + contents.stands * depths.dtype.type(len(listed))
        if plain is not None:
            keys = np.concatenate([keys, (plain + len(listed)).astype(keys.dtype)])
            entries = np.concatenate([entries, np.column_stack(np.broadcast_arrays(0, 0, QUAD, plain))], dtype=np.int32)
        entries = entries.take(np.argsort(keys, kind="stable"), axis=0)
        if self._plan.tracks or self._trails or not np.array_equal(entries, self._entries):
            self._upload(entries)
            self._entries = entries

    def _upload(self, entries: NDArray[np.int32]) -> None:
        """Write a *piece* for each quad or speck: its item, its paint, its number in the item, and its plain sprite.

        A speck is one triangle. A quad is two, which share their corners, so that the vertex shader runs four times
        and not six. Each vertex is 4 * piece + corner.
        """
        counts, are_quads = np.abs(entries[:, 2]), entries[:, 2] == QUAD
        if (triangles := int(counts.sum(dtype=np.int64) + are_quads.sum())) > MAX_TRIANGLES:
            raise RampfireError(
                f"{triangles:,} shards, particles and half-sprites at once; the most is {MAX_TRIANGLES:,}"
            )
        pieces, are_quads = entries.repeat(counts, axis=0), are_quads.repeat(counts)
        pieces[:, 2] = numbered_within(counts)
        self.pieces.write_table(pieces)
        self._trails = []
        if self._plan.tracks:
            are_trails = (self._plan.items["kind"][entries[:, 0]] == Kind.TRAIL.value) & (entries[:, 2] > 0)
            self._pieces, trails = pieces, np.column_stack([entries[:, 0], counts.cumsum() - counts, counts])
            self._trails = list(map(tuple, trails[are_trails].tolist()))
        if not np.array_equal(are_quads, self._are_quads):
            corners = np.add.outer(4 * np.arange(len(pieces), dtype=np.int32), np.array([0, 1, 2, 2, 1, 3], np.int32))
            indices = corners.reshape(-1, 3).compress(np.column_stack([are_quads | True, are_quads]).ravel(), axis=0)
            self._indices.orphan(max(indices.nbytes, 12))
            self._indices.write(indices.tobytes())
        self.triangles, self._are_quads = triangles, are_quads

    def _place_trails(self) -> None:
        """Tell the pieces of each trail where they were born, and upload the lines that have changed."""
        changed = list[int]()
        for item, first, count in self._trails:
            births, held = births_of(self._plan, item, count), self._pieces[first : first + count, 3]
            if (births != held).any():
                held[:] = births
                changed += first // ROWS_PER_LINE, (first + count - 1) // ROWS_PER_LINE + 1
        if changed:
            self.pieces.write_table(
                self._pieces[min(changed) * ROWS_PER_LINE : max(changed) * ROWS_PER_LINE], min(changed)
            )


def _falling_order(heights: NDArray[np.float32]) -> Rows:
    """A stable `argsort`, from the highest down. Sorting whole numbers that end in their own places is far faster."""
    bits = (0 - heights).view(np.int32).astype(np.int64)
    return np.asarray(np.sort((bits ^ (bits >> 63 & 0x7FFFFFFF)) << 32 | np.arange(len(bits))) & 0xFFFFFFFF)
