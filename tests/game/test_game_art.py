"""The sample's creatures: their clips, and the hero's gear."""

from itertools import combinations

import esper
import numpy as np
import pytest

from rampfire.components import Clips, Position, Sprite
from rampfire.game.art import add_art
from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.worlds import new_game
from rampfire.game.show.figures import ARMORS, TIMINGS, WEAPONS, clips_of, parts_of, sprite_of
from rampfire.tools.testing import frame

THINGS = {"rune_wall", "brazier"}


@pytest.fixture
def stage(make_stage):
    stage = make_stage()
    add_art(stage.images, stage.ramps)
    return stage


def picture_of(stage, sprite):
    entity = esper.create_entity(Position(1, 1), sprite)
    stage.settle()
    stage.update(0)
    picture = frame(stage, (64, 64))
    esper.delete_entity(entity, immediate=True)
    return picture


def test_every_species_has_the_usual_clips_and_can_be_shown(stage):
    game = new_game(0)
    for key, species in catalog().creatures.items():
        sprite = sprite_of(game, game.spawn(key, game.hero.spot))
        assert picture_of(stage, sprite).any(), key
        if species.sprite in THINGS:
            continue
        assert isinstance(sprite.image, Clips), key
        wanted = {"idle", "walk"} | ({"attack", "die"} if species.sprite not in ("elder", "smith", "child") else set())
        wanted |= {"cast"} if any(phase.bolt for phase in species.phases) else set()
        assert wanted <= set(sprite.image.names), key


def test_clips_are_drawn_frame_by_frame_in_one_cell(stage):
    def shape(pixels):
        """Cropped, so that a shifted copy counts as the same drawing."""
        rows, columns = np.nonzero(pixels[..., 3])
        return pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].tobytes()

    for sprite, timings in TIMINGS.items():
        assert stage.images.get(sprite).frames.shape[:3] == (1, 16, 16), sprite
        clips = {name: stage.images.get(clips_of(sprite), name).frames for name in timings}
        assert len({frames.shape[1:] for frames in clips.values()}) == 1, sprite
        for name, frames in clips.items():
            assert len(set(map(shape, frames))) == len(frames) > 1, (sprite, name)


@pytest.mark.parametrize("key", ARMORS + WEAPONS)
def test_gear_has_a_frame_for_each_of_the_heros(stage, key):
    for name in TIMINGS["valkyrie"]:
        body, gear = (stage.images.get(f"{stem}_{name}", "all").frames for stem in ("valkyrie", f"valkyrie_{key}"))
        assert gear.shape == body.shape
        assert gear[..., 3].any(axis=(1, 2)).all()


@pytest.mark.parametrize(("slot", "keys"), [("weapon", WEAPONS), ("armor", ARMORS)])
def test_each_piece_of_gear_changes_the_heros_picture(stage, slot, keys):
    game, pictures = new_game(0), {}
    for key in (None, *keys):
        game.equipped = {slot: key} if key else {}
        pictures[key] = picture_of(stage, sprite_of(game, game.hero))
    for one, other in combinations(pictures, 2):
        assert (pictures[one] != pictures[other]).any(axis=2).sum() >= 20, (one, other)


def test_gear_with_no_drawing_shows_as_the_plainest(stage):
    assert parts_of("barrel", "ladle") == parts_of("leather", "spear")
    assert picture_of(stage, Sprite(clips_of("valkyrie"), parts=parts_of("barrel", "ladle"))).any()
