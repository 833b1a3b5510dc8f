"""Each creature's sprite: its clips, and what the hero wields and wears.

The art is in `data/sample`, an image to a clip: `orc_walk`, or `valkyrie_axe_walk` for a part. Plain `orc` is an icon.
"""

from functools import cache
from typing import Any

from rampfire.components import Clip, Clips, Part, Sprite
from rampfire.game.rules.catalog import HERO
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.state import Game

Timings = dict[str, dict[str, Any]]
"""The keywords of each `Clip`, by its name."""

_WALKER: Timings = {"idle": {"seconds": (0.6, 0.35, 0.45, 0.15)}, "walk": {"fps": 14}}
_FIGHTER: Timings = _WALKER | {"attack": {"seconds": (0.08, 0.07, 0.06, 0.05), "impact": 1}, "die": {"fps": 14}}
_CASTER: Timings = _FIGHTER | {"cast": {"seconds": (0.05, 0.08, 0.09, 0.05), "impact": 2}}
_HERO: Timings = _CASTER | {"hit": {"fps": 14}}
_BOSS: Timings = {
    "idle": {"fps": 4},
    "walk": {"fps": 14},
    "attack": {"seconds": (0.06, 0.07, 0.09, 0.06), "impact": 2},
    "cast": {"seconds": (0.07, 0.14, 0.18, 0.08), "impact": 2},
    "crouch": {"fps": 10, "loop": False, "hold": True},
    "howl": {"seconds": (0.1, 0.1, 0.25, 0.25), "loop": False},
    "die": {"seconds": (0.12, 0.14, 0.16, 0.1, 0.2, 0.22, 0.1, 0.1, 0.22, 0.14)},
}

TIMINGS: dict[str, Timings] = {
    **dict.fromkeys(("elder", "smith", "child"), _WALKER),
    **dict.fromkeys(("rat", "slime", "wolf", "goblin", "orc", "skeleton", "golem"), _FIGHTER),
    **dict.fromkeys(("spider", "toadstool", "serpent", "archer", "draugr", "shaman"), _CASTER),
    **dict.fromkeys(("wisp", "imp"), _CASTER | {"idle": {"fps": 6}}),
    "bat": _FIGHTER | {"idle": {"fps": 8}},
    "valkyrie": _HERO,
    "sun_wolf": _BOSS,
}
"""By sprite. Any other, such as a brazier, is shown as its plain image."""

# Her cell leaves room for a spear's reach. By "feet" she would shift with the width of each weapon.
_ANCHORS: dict[str, tuple[int, int]] = {"valkyrie": (12, 14)}

ARMORS = ("leather", "mail", "plate", "cloak")
WEAPONS = ("spear", "sword", "hammer", "axe", "brand", "storm_spear")


def sprite_of(game: Game, creature: Creature) -> Sprite:
    name = creature.species.sprite
    worn = game.equipped if creature.key == HERO else {}
    return Sprite(
        clips_of(name) if name in TIMINGS else name,
        ramp=creature.species.ramp,
        flip_x=creature.faces_left,
        seed=creature.id,
        layer=int(creature.key == HERO),  # nobody hides her
        anchor=_ANCHORS.get(name, "center"),
        parts=parts_of(worn.get("armor"), worn.get("weapon")),
    )


@cache
def clips_of(sprite: str, part: str | None = None) -> Clips:
    stem = f"{sprite}_{part}" if part else sprite
    clips: dict[str, Any] = {name: Clip(f"{stem}_{name}", **timing) for name, timing in TIMINGS[sprite].items()}
    return Clips(**clips)


@cache
def parts_of(armor: str | None, weapon: str | None) -> tuple[Part, ...]:
    """Gear that has no drawing shows as the first of its kind."""
    slots = ((armor, ARMORS), (weapon, WEAPONS))
    return tuple(Part(clips_of("valkyrie", key if key in drawn else drawn[0])) for key, drawn in slots if key)
