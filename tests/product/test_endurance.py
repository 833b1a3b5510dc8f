"""No cache goes stale, and no limit gives way."""

import itertools
import random
import sys
from contextlib import closing

import pytest
from machine import Host, random_moves
from support import ROOT, python

from rampfire.tools.testing import assert_same, fresh_world


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_each_frame_is_what_a_new_stage_draws_from_the_same_changes(make_stage, seed):
    """The new stage starts from the last settled world, makes the moves since then, and draws only once."""
    rng, moves, host = random.Random(seed), random_moves(seed), Host(make_stage())
    for number in range(40):
        if number % 10 == 0:
            checkpoint, since = host.checkpoint(), []
        since += (made := [*itertools.islice(moves, rng.randrange(9)), ("update", 0, rng.choice([0, 0.05, 0.2]))])
        for move in made:
            host.make(move)
        picture = host.picture()

        with fresh_world(), closing(make_stage()) as stage:
            (twin := Host(stage)).restore(checkpoint)
            for move in since:
                twin.make(move)
            assert_same(picture, twin.picture())


@pytest.mark.slow
def test_limits_hold_at_their_values_and_refuse_just_past(window, tmp_path):
    done = python(ROOT / "tests" / "scripts" / "limits.py", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_finding_paths_holds_on_to_no_memory():
    script = """
import numpy as np
from rampfire.game.rules.grid import Spot, mask_of, step_toward
for _ in range(2):
    for _ in range(1500):
        step_toward(Spot(0, 0), mask_of((40, 40), Spot(39, 39)), np.ones((40, 40), bool))
    print(open("/proc/self/statm").read().split()[1])
"""
    pages_before, pages_after = map(int, python("-c", script).stdout.split())
    assert pages_after - pages_before < 200
