"""Tests of the effect in hexed.py. Run them with: pytest examples/test_hexed.py"""

import esper
from hexed import Hexed

from rampfire.components import Position, Sprite
from rampfire.tools.testing import check_laws, frame, step

pytest_plugins = ["rampfire.tools.testing.plugin"]


def test_only_its_outline_needs_a_pass(effects):
    orc = esper.create_entity(Position(0, 0), Sprite("orc"), Hexed())
    effects.process(0.1)
    assert sorted(it.route for it in effects.explain(orc)) == ["behind", "in_place"]


def test_it_is_outlined_in_violet(stage):
    esper.create_entity(Position(1, 1), Sprite("orc"), Hexed())
    step(stage, 1)
    assert (frame(stage) == (238, 130, 238, 255)).all(axis=-1).sum() > 40


def test_it_keeps_the_laws(window):
    check_laws(Hexed)
