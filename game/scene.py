"""Shows the rules' cues with components and the stage. The rules never wait for it."""

import math
from collections import deque
from collections.abc import Iterator

import esper

from rampfire.components import Aura, Burning, Effect, Frozen, Position, Shadow, Sprite
from rampfire.game import scenery
from rampfire.game.effects import Flash, HealthBar, Light, Sparkles, Trail
from rampfire.game.log import Log
from rampfire.game.motion import Motion
from rampfire.game.rules import cues
from rampfire.game.rules.creatures import BOSS, HERO, Element, Species
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.systems.stage import Stage

STEP_SECONDS, BLOW_SECONDS, BOLT_SECONDS_PER_TILE = 0.11, 0.16, 0.045
RAMPS: dict[Element, str] = {"fire": "fire", "hellfire": "hellfire", "frost": "frostfire"}


def status_effect(element: Element) -> Effect:
    return Frozen() if element == "frost" else Burning(ramp=RAMPS[element])


class Scene:
    """It takes over the current esper world."""

    def __init__(self, game: Game) -> None:
        esper.clear_database()
        self.game, self.log = game, Log()
        self.hero_health = game.hero.health
        """As shown so far, which may lag behind the rules."""
        self.overview_until = 0.0
        """The stage's time until which the camera should stand back to show the whole map."""
        self.stage = Stage(tile_size=scenery.TILE_PX, seed=game.seed)
        self._map = scenery.build(game.level, game.seed)
        self._map.visible[:], self._map.explored[:] = game.visible, game.explored
        self._motion = Motion()
        # Each script shows one cue, and yields the seconds to wait before it goes on.
        self._scripts: deque[Iterator[float]] = deque()
        self._wait_seconds = 0.0
        self.entities = {it.id: _create_creature(it.species, it.spot) for it in game.creatures.values()}
        for creature in game.creatures.values():
            for element in creature.statuses:
                esper.add_component(self.entities[creature.id], status_effect(element))
        self._items = {spot: _create_item(item, spot) for spot, item in game.items.items()}
        self.stage.reveal(game.explored, game.hero.spot, seconds=0.9)
        self.stage.summon(self.entities[game.hero.id], seconds=0.9)

    @property
    def busy(self) -> bool:
        return bool(self._scripts) or self._wait_seconds > 0

    def play(self, turn: list[cues.Cue]) -> None:
        """Show the turn that the rules have just resolved. What is left of the last one is finished at once."""
        self._run_scripts(math.inf)
        self._wait_seconds = 0
        self._map.visible[:], self._map.explored[:] = self.game.visible, self.game.explored
        self._scripts.extend(self._show(cue, bool(self.game.visible[cue.spot.cell])) for cue in turn)
        self._run_scripts(0)

    def update(self, delta_time: float) -> None:
        self._run_scripts(delta_time)
        self._motion.update(delta_time)
        self.stage.update(delta_time)

    def _run_scripts(self, seconds: float) -> None:
        self._wait_seconds -= seconds
        while self._scripts and self._wait_seconds <= 0:
            try:
                self._wait_seconds += next(self._scripts[0])
            except StopIteration:
                self._scripts.popleft()
        self._wait_seconds = max(self._wait_seconds, 0)

    def _show(self, cue: cues.Cue, is_seen: bool) -> Iterator[float]:
        """The stage hides what is out of sight. It is for us to spend no time and no words on it."""
        if is_seen:
            self.log.note(cue)
        if isinstance(cue, cues.Summoned):
            self.entities[cue.creature] = _create_creature(cue.species, cue.spot)
        entity, position = self.entities[cue.creature], self._position(cue.creature)

        match cue:
            case cues.Moved():
                _face(entity, cue.spot.x - position.x)
                self._motion.glide(position, cue.spot, STEP_SECONDS, swing=(0, 0.12))
            case cues.Struck() if is_seen:
                _face(entity, cue.target.x - cue.spot.x)
                self._motion.lunge(position, cue.spot, cue.target, BLOW_SECONDS)
                yield BLOW_SECONDS / 2
            case cues.Shot() if is_seen:
                _face(entity, cue.target.x - cue.spot.x)
                yield from self._fly_bolt(cue)
            case cues.HealthChanged():
                esper.add_component(entity, _flash(cue.change))
                if cue.species.key == HERO:
                    self.hero_health = cue.health
                else:
                    esper.add_component(entity, HealthBar(cue.health / cue.species.health))
            case cues.StatusBegan():
                esper.add_component(entity, status_effect(cue.element))
            case cues.StatusEnded():
                esper.remove_component(entity, type(status_effect(cue.element)))
            case cues.Summoned():
                self.stage.summon(entity, seconds=0.6)
            case cues.Died():
                # Long enough for the last blow's flash to fade, so that the shards keep their own colors.
                yield 0.16 if is_seen else 0
                self.stage.shatter(entity, seconds=2 if cue.species.key in (HERO, BOSS) else 0.8)
                esper.delete_entity(self.entities.pop(cue.creature), immediate=True)
                yield 1 if cue.species.key in (HERO, BOSS) and is_seen else 0
            case cues.PickedUp():
                self.stage.shatter(self._items[cue.spot], seconds=0.4, shard_px=1)
                esper.delete_entity(self._items.pop(cue.spot), immediate=True)
            case cues.Mapped():
                self.stage.reveal(self._map.explored, cue.spot, seconds=2.5, glow="#ffb468")
                self.overview_until = self.stage.clock.now + 3

    def _fly_bolt(self, cue: cues.Shot) -> Iterator[float]:
        tiles = math.dist(cue.spot, cue.target)
        heading = ((cue.target.x - cue.spot.x) / tiles, (cue.target.y - cue.spot.y) / tiles)
        position, ramp = Position(*cue.spot), RAMPS[cue.element]
        bolt = esper.create_entity(position, Sprite("orb", ramp=ramp, layer=scenery.BOLT_LAYER), Trail(ramp, heading))
        seconds = 0.06 + tiles * BOLT_SECONDS_PER_TILE
        self._motion.glide(position, cue.target, seconds)
        yield seconds
        self.stage.shatter(bolt, seconds=0.35, shard_px=1)
        esper.delete_entity(bolt, immediate=True)

    def _position(self, creature: int) -> Position:
        return esper.component_for_entity(self.entities[creature], Position)


def _create_creature(species: Species, spot: Spot) -> int:
    sprite = Sprite(species.key, ramp="spirit_wolf" if species.key == "wolf" else None)
    extras: dict[str, list[Effect]] = {
        HERO: [Light("#ffb070", tiles=8, strength=0.2)],
        BOSS: [Aura("#60ffb0", radius=4)],
        "wolf": [Sparkles("spirit", count=2)],
    }
    return esper.create_entity(Position(*spot), sprite, Shadow(), *extras.get(species.key, []))


def _create_item(item: str, spot: Spot) -> int:
    return esper.create_entity(Position(*spot), Sprite(item, layer=scenery.FLOOR_LAYER, remembered=True), Sparkles())


def _flash(health_change: int) -> Flash:
    """The harder the blow, the whiter, so that the steady sting of a burn does not hide its victim."""
    return Flash("white" if health_change < 0 else "#90ff80", min(0.15 * abs(health_change), 0.8), seconds=0.05)


def _face(entity: int, dx: float) -> None:
    if abs(dx) > 0.5:
        esper.component_for_entity(entity, Sprite).flip_x = dx < 0
