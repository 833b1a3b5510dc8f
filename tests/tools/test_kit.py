"""The test kit: it passes all that is built in, and catches what is broken on purpose."""

import itertools
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import distribution

import esper
import numpy as np
import pytest
from support import EFFECTS, ONE_OF_EACH_SORT, lit_map, orc, user_environment

from rampfire.components import Effect, GroundFire, Light, Position, Sprite, cues, looks
from rampfire.components.names import effects_by_name
from rampfire.systems.shaders.source import DIRECTIONS
from rampfire.systems.transitions import Transition, kind_names
from rampfire.tools.testing import broken_laws, check_laws, frame, step

# Another processor may round a particle into the next pixel.
TIES = 20
_CHANCES = itertools.count()
pytestmark = pytest.mark.usefixtures("window")
# test_transitions.py holds every kind to the same laws in a fraction of the time.
TRANSITIONS = [
    pytest.param(name, marks=() if name in ONE_OF_EACH_SORT else pytest.mark.slow)
    for name in kind_names()
    if name.rpartition("_")[2] not in DIRECTIONS
]


@pytest.mark.parametrize(
    "subject",
    [*EFFECTS, Light, *TRANSITIONS],
    ids=lambda it: getattr(it, "__name__", it),
)
@pytest.mark.slow
def test_all_that_is_built_in_keeps_the_laws(subject):
    assert broken_laws(subject) == []


@dataclass
class Unseeded(Effect):
    def describe(self):
        return [looks.Tint("red", next(_CHANCES) % 7 / 7)]


@dataclass
class Wrapping(Effect):
    def describe(self):
        return [
            looks.Shader("vec4 look(vec2 px) { return sprite(px) * vec4(vec3(0.5 + 0.5 * sin(time * 1.3)), 1.0); }")
        ]


@dataclass
class Nosy(Effect):
    def describe(self):
        return [looks.Tint("red", 1 / (1 + len(esper.get_component(Nosy))))]


@dataclass
class Forgetful(Effect):
    strength: float = 1.0

    @cached_property
    def worn(self):
        return [looks.Tint("red", self.strength)]

    def describe(self):
        return self.worn


@dataclass
class Derived(Effect):
    strength: float = 1.0
    amount: float = field(default=0, init=False)

    def __post_init__(self):
        self.amount = self.strength

    def describe(self):
        return [looks.Tint("red", self.amount)]


@dataclass
class Lingering(Effect):
    exit_seconds = 2

    def describe(self):
        return [looks.Tint("red")]


@dataclass
class Clipped(Effect):
    def describe(self):
        return [looks.Shader("vec4 look(vec2 px) { return sprite(px - 5.0); }", margin=1)]


@dataclass
class Recompiling(Effect):
    strength: float = 1.0

    def describe(self):
        return [looks.Shader(f"vec4 look(vec2 px) {{ return sprite(px) * {self.strength:f}; }}")]


@dataclass
class Swarming(Effect):
    def describe(self):
        return [looks.Overlay("solid", size=(0.1, 0.1), offset=(it / 99, 0)) for it in range(99)]


@pytest.mark.parametrize(
    ("kind", "law"),
    [
        (Unseeded, 1),
        (Wrapping, 1),
        (Nosy, 2),
        (Forgetful, 3),
        (Derived, 3),
        (Lingering, 3),
        (Clipped, 4),
        (Recompiling, 8),
        (Swarming, 8),
    ],
)
def test_it_names_the_law_that_an_effect_breaks(kind, law):
    assert {breach.law for breach in broken_laws(kind)} == {law}
    with pytest.raises(AssertionError, match=f"{kind.__name__} breaks:\n- law {law} "):
        check_laws(kind)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("mix(getFromColor(uv), getToColor(uv), 0.2 + 0.8 * progress)", "off the old picture"),
        ("mix(getFromColor(uv), getToColor(uv), 0.8 * progress)", "off the new picture"),
        (
            "progress < 0.505 ? getFromColor(uv) : getToColor(uv)",
            "cuts from one picture to the other near progress 0.50",
        ),
    ],
)
def test_it_names_how_a_shader_breaks_its_ends(tmp_path, body, words):
    (path := tmp_path / "a.glsl").write_text(f"vec4 transition(vec2 uv) {{ return {body}; }}")
    ((law, how),) = broken_laws(path)
    assert law == 5 and words in how


def test_it_catches_a_shape_that_takes_its_own_chances():
    seeds = itertools.count()
    wipe = Transition(
        lambda x, y, width, height: np.random.default_rng(next(seeds)).random(len(x)), tile_px=20, among=1
    )
    assert [breach.law for breach in broken_laws(wipe)] == [1]


def test_it_catches_a_stage_that_shows_the_unseen_or_loses_looks_in_a_shatter(monkeypatch):
    from rampfire.systems.scene.render_world import RenderWorld

    snapshot = RenderWorld.snapshot
    monkeypatch.setattr("rampfire.systems.tilemap.sight.BodyFog.apply", lambda *_: None)
    monkeypatch.setattr(RenderWorld, "snapshot", lambda *given: (it := snapshot(*given), it.instances.clear())[0])
    assert {breach.law for breach in broken_laws(EFFECTS[0])} == {5, 6}


USERS_TEST = """
import esper
from rampfire.components import Frozen, Position, Sprite
from rampfire.tools.testing import frame, step

def test_frost(stage, reference):
    assert not esper.get_component(Sprite)
    esper.create_entity(Position(1, 1), Sprite("orc"), Frozen(%s))
    step(stage, 1)
    reference(frame(stage, (48, 48)))
"""


@pytest.mark.slow
def test_a_users_project_updates_and_compares_references(pytester, monkeypatch):
    monkeypatch.setattr("os.environ", user_environment())
    pytester.makeconftest('pytest_plugins = ["rampfire.tools.testing.plugin"]')
    pytester.makepyfile(test_ice=USERS_TEST % 1)
    folder = pytester.path / "references" / "test_ice"
    pytester.runpytest_subprocess("--update-references").assert_outcomes(passed=1)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
    kept = (folder / "test_frost.png").read_bytes()

    pytester.makepyfile(test_ice=USERS_TEST % 0.5)
    pytester.runpytest_subprocess().stdout.fnmatch_lines(["*pixels differ*test_frost.diff.png*"])
    assert (folder / "test_frost.diff.png").exists() and (folder / "test_frost.png").read_bytes() == kept


def test_installing_it_changes_no_other_tests(pytester):
    assert {it.group for it in distribution("rampfire").entry_points} <= {"console_scripts", "pyinstaller40"}
    pytester.makepyfile(
        "import sys\ndef test_alone(): assert not {'rampfire', 'esper', 'arcade', 'numpy'} & set(sys.modules)"
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_the_statuses_look_as_they_did(stage, reference):
    for number, (_, kind) in enumerate(sorted(effects_by_name().items())):
        esper.create_entity(Position(number % 9 * 2 + 0.5, number // 9 * 2.5 + 0.5), Sprite("orc", seed=1), kind())
    step(stage, 1.3)
    reference(frame(stage, (288, 168), background="#404058"), spare=TIES)


def test_a_lit_fight_looks_as_it_did(stage, reference):
    level, mage, victim = lit_map(), orc(1, 3), orc(7, 3)
    level.ambient = "#404870"
    esper.create_entity(GroundFire(np.pad(np.ones((1, 3)), ((0, 4), (3, 4)))))
    stage.timeline.play(
        cues.Missile(mage, victim),
        cues.Blast(victim, 1),
        cues.Hit(victim, 12, mage),
        cues.Beam(mage, (1, 0), seconds=1),
    )
    step(stage, 0.7)
    reference(frame(stage, (320, 160), zoom=2), spare=TIES)


def test_an_effect_may_refuse_the_values_that_it_is_tried_with():
    @dataclass
    class Picky(Effect):
        sides: int = 3

        def describe(self):
            return [looks.Tint("red", 1 / (self.sides - 1))]

    assert broken_laws(Picky) == []
