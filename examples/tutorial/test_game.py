import esper
import numpy as np
from PIL import Image

from magic import Doomed, Starfall
from rampfire.components import Position, Sprite, cues
from rampfire.tools.testing import assert_same, check_laws, frame, step
from rules import Game

pytest_plugins = ["rampfire.tools.testing.plugin"]


def test_two_blows_kill_a_doomed_rat(world):
    game = Game()
    rat = game.spawn("rat", 4, 5, Doomed())
    happened = game.move(game.hero, 1, 0) + game.move(game.hero, 1, 0)
    assert cues.Shatter(rat, source=game.hero) in happened


def test_doom_leaves_no_trace(stage):
    orc = esper.create_entity(Position(1, 0.5), Sprite("orc"))

    def picture():
        step(stage, seconds=1)
        return frame(stage, (192, 160), zoom=4, background="#201c30")

    before = picture()
    esper.add_component(orc, Doomed())
    during = picture()
    esper.remove_component(orc, Doomed)
    after = picture()

    Image.fromarray(np.hstack([before, during, after]).astype("uint8")).save("doom.png")
    assert (during != before).any()
    assert_same(after, before)


def test_our_magic_keeps_the_laws(window):
    check_laws(Doomed)
    check_laws(Starfall)
