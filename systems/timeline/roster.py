"""Keeps the entities that cues name on screen, until the last of those cues is over."""

from collections.abc import Iterable
from typing import Any

from rampfire.systems.scene import RenderEntity
from rampfire.systems.timeline.body_players import CatchUp, CatchUpPlayer
from rampfire.systems.timeline.groups import Node, Player
from rampfire.systems.timeline.player import CueContext, Participant
from rampfire.systems.timeline.sight import CueSight

SIGHT_MARGIN_TILES = 3
"""How far a body may yet be moved, between its cue being handed in and the next update."""


class Roster:
    """The participants of one timeline, and the players' claims on them."""

    def __init__(self, context: CueContext) -> None:
        self._scene, self._context, self._full_sight = context.scene, context, CueSight(context.scene.ground)
        self.participants: dict[RenderEntity, Participant] = {}

    def catch_ups(self, players: Iterable[Player]) -> list[Node]:
        """A `CatchUp` for each entity that these players will hold, and that an earlier turn is still holding."""
        entities, updates, catch_ups = self._scene.world.entities, self._scene.plan.updates, list[Node]()
        for subject in {it.subject: None for it in players if it.holds and type(it.subject) is int}:
            entity = entities.get(subject)
            is_held = entity and entity.override and entity.override.held is not None
            if entity and is_held and self.participants[entity].held_in_update != updates:
                catch_ups.append(CatchUpPlayer(CatchUp(entity.id, dict(entity.described)), self._context))
        return catch_ups

    def take_on(self, has_map: bool, kept: dict[int, Participant], player: Player) -> Player:
        """Keep the entities that a player names, and return the player to schedule.

        That is a stand-in which shows nothing, if its cue is about an entity with no body. `kept` holds those that
        this turn has kept already.
        """
        scene, participants = self._scene, player.participants
        for place in (player.subject, player.doer):
            if type(place) is int and place not in kept and not scene.find(place):
                return self.take_on(has_map, kept, player.without_bodies())
        for place in player.places():
            if type(place) is int and place not in participants and (it := kept.get(place) or self._keep(place, kept)):
                participants[place], it.uses = it, it.uses + 1
        player.sight = self._sight_of(player) if has_map else self._full_sight
        if player.pins:
            doer = player.participants[player.doer]
            if not doer.pins:
                self._context.poses.set(doer.entity, *self._context.poses.spot_of(doer.entity))
            doer.pins += 1
        if player.holds and (subject := player.participants.get(player.subject)):
            player.held, subject.held_in_update = subject, scene.plan.updates
            scene.overrides.hold(subject.entity)
        player.on_handed_in()
        return player

    def _keep(self, entity_id: int, kept: dict[int, Participant]) -> Participant | None:
        if (entity := self._scene.find(entity_id)) is None:
            return None
        self._scene.overrides.keep(entity)
        kept[entity_id] = self.participants.get(entity) or self.participants.setdefault(entity, Participant(entity))
        return kept[entity_id]

    def _sight_of(self, player: Player) -> CueSight:
        """The field of view as it is now, wherever the cue's places are or are known to be going."""
        spots, margin = list[Any](), player.reach
        for place in player.places():
            if participant := player.participants.get(place):
                entity, position = participant.entity, participant.entity.position
                spots += (
                    self._context.poses.spot_of(entity),
                    participant.heading,
                    position and self._scene.grid.flip_spot((position.x, position.y)),
                )
                margin = max(margin, max(entity.span) / 2)
            elif type(place) is tuple:
                spots.append(place)
        return CueSight(self._scene.ground, [spot for spot in spots if spot], margin + SIGHT_MARGIN_TILES)

    def let_go(self, player: Player) -> None:
        """Release the entities that a player names. Each catches up with the world once no other player names it."""
        overrides = self._scene.overrides
        if player.pins:
            doer = player.participants[player.doer]
            doer.pins -= 1
            if not doer.pins:
                doer.planned = doer.heading = None
                self._context.poses.clear(doer.entity)
        while player.participants:
            _, participant = player.participants.popitem()
            participant.uses -= 1
            if not participant.uses:
                del self.participants[participant.entity]
                if participant.stays_held:
                    overrides.resume(participant.entity)
                overrides.release(participant.entity)
