"""The state of one creature: the hero, a friend or a foe."""

from dataclasses import dataclass, field

from rampfire.game.rules.catalog import HERO, Attack, Phase, Species, Status, catalog
from rampfire.game.rules.grid import Spot


@dataclass
class Threat:
    """An attack that is being wound up."""

    key: str
    spots: list[Spot]
    rounds: int
    """Until it falls."""

    @property
    def attack(self) -> Attack:
        return catalog().attacks[self.key]


@dataclass(eq=False)
class Creature:
    id: int
    key: str
    spot: Spot
    health: int
    most_health: int
    is_friend: bool = False
    elite: str | None = None
    is_alert: bool = False
    faces_left: bool = False
    reloading: int = 0
    phase_number: int = 0
    age: int = 0
    statuses: dict[Status, int] = field(default_factory=dict)
    """The rounds left of each."""
    threat: Threat | None = None

    @property
    def species(self) -> Species:
        return catalog().creatures[self.key]

    @property
    def phase(self) -> Phase:
        return self.species.phases[self.phase_number]

    @property
    def name(self) -> str:
        return "you" if self.key == HERO else f"the {self.elite or ''} {self.species.name}".replace("  ", " ")

    def steps_to(self, other: "Creature") -> int:
        """The steps from its edge to the other's, so that 1 is within a blow's reach."""
        return max(self.spot.steps_to(other.spot) - self.species.bulk - other.species.bulk, self is not other)

    def fills(self, spot: Spot) -> bool:
        return self.spot.steps_to(spot) <= self.species.bulk

    def face(self, spot: Spot) -> None:
        if spot.x != self.spot.x:
            self.faces_left = spot.x < self.spot.x
