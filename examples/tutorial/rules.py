import esper
import tcod.map

from cave import WALL, make_cave
from magic import Doomed, Starfall
from rampfire.components import Burning, HealthBar, Light, Lively, Position, Shadow, Sprite, cues

FULL_HEALTH = 20


class Game:
    def __init__(self):
        self.cave = make_cave()
        esper.create_entity(self.cave)
        self.health = {}  # of each living creature
        self.hero = self.spawn("valkyrie", 3, 5)
        self.spawn("orc", 15, 5, Burning())
        self.spawn("skeleton", 16, 7)
        self.spawn("goblin", 15, 3)
        esper.add_component(self.hero, Light("#ffc070", tiles=8, intensity=1.5, flicker=0.2))
        self.look_around()

    def spawn(self, image, x, y, *effects):
        creature = esper.create_entity(Position(x, y), Sprite(image), Shadow(), Lively(), *effects)
        self.health[creature] = FULL_HEALTH
        return creature

    def tile_of(self, creature):
        place = esper.component_for_entity(creature, Position)
        return place.x, place.y

    def move(self, creature, right, down):
        x, y = self.tile_of(creature)
        x, y = x + right, y + down
        for other in self.health:
            if self.tile_of(other) == (x, y):
                return self.attack(creature, other)
        if self.cave.tiles[y, x] == WALL:
            return []
        esper.add_component(creature, Position(x, y))
        return [cues.Step(creature)]

    def look_around(self):
        x, y = self.tile_of(self.hero)
        self.cave.visible[:] = tcod.map.compute_fov(self.cave.tiles != WALL, (y, x), radius=9)
        self.cave.explored |= self.cave.visible

    def end_turn(self):
        self.look_around()
        return [cue for monster in self.monsters_in_sight() for cue in self.chase(monster)]

    def monsters_in_sight(self):
        monsters = [it for it in self.health if it != self.hero]
        return [it for it in monsters if self.cave.visible[self.tile_of(it)[::-1]]]

    def chase(self, monster):
        if self.hero not in self.health:
            return []
        (x, y), (hero_x, hero_y) = self.tile_of(monster), self.tile_of(self.hero)
        if abs(hero_x - x) > abs(hero_y - y):
            return self.move(monster, 1 if hero_x > x else -1, 0)
        return self.move(monster, 0, 1 if hero_y > y else -1)

    def attack(self, attacker, victim):
        if self.hero not in (attacker, victim):
            return []
        damage = 7 if attacker == self.hero else 2
        return [cues.Lunge(attacker, victim), *self.hurt(victim, damage, attacker)]

    def hurt(self, victim, damage, source):
        if esper.has_component(victim, Doomed):
            damage *= 2
        self.health[victim] -= damage
        hit = cues.Hit(victim, damage, source=source)
        if self.health[victim] > 0:
            esper.add_component(victim, HealthBar(self.health[victim] / FULL_HEALTH))
            return [hit]
        del self.health[victim]
        esper.delete_entity(victim, immediate=True)
        return [hit, cues.Stain(victim), cues.Shatter(victim, source=source)]

    def cast_doom(self):
        victims = self.monsters_in_sight()
        for victim in victims:
            esper.add_component(victim, Doomed())
        bolts = [cues.Missile(self.hero, victim, ramp="amethyst") for victim in victims]
        return [cues.Together(*bolts)]

    def cast_starfall(self):
        happened = []
        for number, victim in enumerate(self.monsters_in_sight()):
            happened.append(cues.After(0.2 * number, Starfall(self.tile_of(victim))))
            happened += self.hurt(victim, 12, self.hero)
        return happened
