"""Law 5 on every kind, and what each kind promises."""

import itertools

import numpy as np
import pytest
from support import ONE_OF_EACH_SORT, as_image, blank, differs, image_widget, mixed, noise, pasted, read, widget_shot

from rampfire.components import RampfireError
from rampfire.systems.easing import EASINGS, Bezier
from rampfire.systems.shaders.source import ShaderSource, compile_error
from rampfire.systems.transitions import Pools, Transition, kind_names
from rampfire.tools.testing import assert_same

pytestmark = pytest.mark.usefixtures("window")
every_kind = pytest.mark.parametrize("kind", kind_names())
OLD, NEW = noise(200, 121, seed=1), noise(200, 121, seed=2)
BLACK, WHITE = np.full_like(OLD, (0, 0, 0, 255)), np.full_like(OLD, 255)
DISTINCT = [name for name in kind_names() if not name.endswith(("_left", "_right", "_up", "_down"))]


def smooth(seed):
    y, x = np.indices(OLD.shape[:2])
    waves = [127.5 + 127 * np.sin(x / 23 + y / 31 * channel + seed) for channel in range(3)]
    return np.dstack([*waves, np.full(x.shape, 255)]).astype(int)


def error(frame, picture):
    return np.abs(frame - picture)[..., :3].mean() / 255


@every_kind
@pytest.mark.slow
def test_the_ends_are_exact_with_every_easing(kind):
    """A kind sees only the eased progress. All take the curves that stray farthest, and one of each sort the rest."""
    easings = ["linear", Bezier(0, 9, 1, -9), lambda time: 0.5, *(EASINGS if kind in ONE_OF_EACH_SORT else ())]
    for easing, (old, new) in itertools.product(easings, [(OLD, NEW), (BLACK, WHITE)]):
        start, early, late, end = mixed(old, new, Transition(kind, easing=easing), 0, 0.001, 0.999, 1)
        assert_same(start, old)
        assert_same(end, new)
        assert error(early, old) < 0.01 and error(late, new) < 0.01, easing


@every_kind
@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.slow
def test_the_shader_itself_leaves_and_meets_its_pictures_and_never_jumps(kind, backward):
    """At 0 and 1 the shader is not run, so this looks just inside them."""
    old, new = smooth(0), smooth(2)
    for eased, picture in ((0.002, old), (0.998, new)):
        (frame,) = mixed(old, new, Transition(kind, easing=lambda _, eased=eased: eased, backward=backward), 0.5)
        assert error(frame, picture) < 0.01
    options = {"tile_px": 10} if kind.startswith("tiles") else {}
    transition, moments = Transition(kind, backward=backward, **options), np.linspace(0, 1, 61)
    frames = mixed(old, new, transition, *moments)
    assert np.array_equal(mixed(old, new, transition, *moments[::-6]), frames[::-6]), "it differs when played again"
    assert max(error(*pair) for pair in itertools.pairwise(frames)) < 0.4 * error(old, new)
    assert min(error(frames[30], old), error(frames[30], new)) > 0.05


@every_kind
def test_an_overshoot_is_clamped_and_a_clear_picture_stays_clear(kind):
    assert_same(mixed(OLD, NEW, Transition(kind, easing="in_back"), 0.3)[0], OLD)
    assert_same(mixed(OLD, NEW, Transition(kind, easing="out_back"), 0.7)[0], NEW)
    for frame in mixed(noise(200, 121, alpha=0), noise(200, 121, alpha=0), kind, 0.3, 0.6):
        assert_same(frame, blank((200, 121)))


def test_there_are_over_two_dozen_kinds_that_differ():
    frames = [mixed(smooth(0), smooth(2), Transition(kind), 0.4)[0] for kind in DISTINCT if "tiles" not in kind]
    assert len(frames) + 6 == len(DISTINCT) >= 24
    assert min(error(*pair) for pair in itertools.combinations(frames, 2)) > 0.02


def test_a_crossfade_mixes_srgb_and_translucent_pictures_without_a_fringe():
    assert_same(mixed(OLD, NEW, Transition(easing="in_quad"), 0.5)[0], 0.75 * OLD + 0.25 * NEW, within=1)
    old, new = noise(64, 64, 3, alpha=None), noise(64, 64, 4, alpha=None)
    expected = (pasted(blank(), old, 0, 0) + pasted(blank(), new, 0, 0)) / 2
    assert_same(mixed(old, new, "crossfade", 0.5)[0], expected, within=1.5)


@pytest.mark.parametrize(("way", "axis", "sign"), [("left", 1, -1), ("right", 1, 1), ("up", 0, 1), ("down", 0, -1)])
def test_push_and_swipe_go_the_way_that_they_are_named(way, axis, sign):
    old, new = noise(80, 80, 1), noise(80, 80, 2)
    pushed = np.roll(np.concatenate([old, new], axis), 20 * sign, axis)[:80, :80]
    assert_same(mixed(old, new, f"push_{way}", 0.25)[0], pushed)
    passed = np.indices((80, 80))[axis] < 20 if sign > 0 else np.indices((80, 80))[axis] >= 60
    assert_same(mixed(old, new, Transition("swipe", direction=way), 0.25)[0], np.where(passed[..., None], new, old))


def test_through_a_color_plays_twice():
    first, middle, second = mixed(OLD, NEW, Transition(through="white"), 0.25, 0.5, 0.75)
    assert_same(first, (OLD + WHITE) / 2, within=1)
    assert_same(middle, WHITE)
    assert_same(second, (NEW + WHITE) / 2, within=1)


@pytest.mark.parametrize("origin", [(0.5, 0.5), (0, 0), (0.31, 0.77), (3, -2)])
def test_hexes_start_gently_lie_flush_and_use_the_whole_time(origin):
    wave = Transition("hex_flip", origin=origin, radius_px=12, flip_range=0.2)
    first, middle, late, last = mixed(smooth(0), smooth(2), wave, 0.004, 0.8, 0.97, 0.997)
    assert np.abs(first - smooth(0)).max() <= 24 and np.abs(last - smooth(2)).max() <= 24
    assert np.abs(late - smooth(2)).max() > np.abs(last - smooth(2)).max() or origin[0] < 1
    assert differs(middle, smooth(2)).mean() > 0.01
    # Behind the wave and ahead of it, every pixel is the picture's own.
    (frame,) = mixed(OLD, NEW, wave, 0.45)
    assert (~differs(frame, OLD) | ~differs(frame, NEW)).mean() > 0.3


def test_the_hex_on_the_origin_turns_over_and_carries_the_new_picture_upright():
    wave = Transition("hex_flip", radius_px=40, flip_range=0.1, lift=0, swell=0, whiten=0)
    turning, landing = mixed(smooth(0), smooth(2), wave, 0.03, 0.0905)
    middle = np.s_[45:75, 85:115]
    assert error(turning[middle], smooth(0)[middle]) > 0.02 and turning[60, 100, :3].max() > 20
    assert_same(landing[middle], smooth(2)[middle], within=3)


SHADER = """// Author: é
precision mediump float;
uniform float amount; // = 0.25 ; and a remark
uniform vec3 paint /* = vec3(1.0, 0, 0.5) */, unused /* = vec3(1) */;
uniform bool smooth;//=true
uniform ivec2 cells; // = ivec2(3)
/* uniform float hidden; */
vec4 transition (vec2 uv) {
  if (uv.y > 0.5) return mix(getFromColor(uv), getToColor(uv), progress);
  return vec4(paint * vec3(amount, 1.0, 1.0) + vec3(0.0, ratio / 10.0, 0.0), smooth && cells.y == 3 ? 1.0 : 0.0);
}
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_imported_shader_gets_the_contract_and_its_defaults(tmp_path, newline):
    (path := tmp_path / "möbius.GLSL").write_text(SHADER, "utf-8-sig", newline=newline)
    (frame,) = mixed(OLD, NEW, path, 0.5)
    assert_same(frame[61:], (OLD + NEW)[61:] / 2, within=1)
    assert frame[0, 0].tolist() == pytest.approx([64, 42, 128, 255], abs=1)
    for paint in ("#c80000", (200, 0, 0, 255), (200 / 255, 0, 0)):
        assert mixed(OLD, NEW, Transition(path, amount=1, paint=paint), 0.5)[0][0, 0].tolist() == [200, 42, 0, 255]


def test_a_shader_may_take_images(tmp_path):
    (path := tmp_path / "a.glsl").write_text("uniform sampler2D m; vec4 transition(vec2 p) { return texture2D(m, p); }")
    assert_same(mixed(BLACK, WHITE, Transition(path, m=as_image(OLD)), 0.5)[0], OLD)
    with pytest.raises(RampfireError, match="needs an image"):
        Transition(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("mix(", "mox(", r"bad\.glsl, line 9: .*mox"),
        ("ratio / 10.0", "ratio /", r"bad\.glsl, line 10: "),
        ("= 0.25", "= vec2(1, 2)", r"bad\.glsl, line 3: the default must be a float"),
        ("= 0.25", "= 1.0/3.0", r"bad\.glsl, line 3: the default must be"),
        ("ivec2 cells", "mat2 cells", r"bad\.glsl, line 6: a uniform is"),
        ("vec4 transition", "vec4 main", r"bad\.glsl: .*defines vec4 transition"),
    ],
)
def test_a_broken_shader_names_its_file_and_line_and_changes_nothing(tmp_path, old, new, message):
    (path := tmp_path / "bad.glsl").write_text(SHADER.replace(old, new), "utf-8")
    widget = image_widget(OLD)
    with pytest.raises(RampfireError, match=message):
        widget.show("white", path)
    assert_same(widget_shot(widget), OLD)


@pytest.mark.parametrize("log", ["0(7) : error C1008: undefined variable", "ERROR: 0:7: undefined variable"])
def test_other_drivers_messages_are_placed_too(log):
    assert (
        str(compile_error(ShaderSource("a.glsl", "\n" * 20, {}), f"Error compiling (0): {log}\n"))
        == "a.glsl, line 7: undefined variable"
    )


def test_no_built_in_kind_compiles_in_play_and_a_frame_is_two_draws(count_calls):
    widget = image_widget(OLD)
    compiles = count_calls("glCompileShader")
    draws = count_calls("glDrawArraysInstanced", "glDrawElementsInstanced", "glDrawArrays", "glDrawElements")
    for kind in kind_names():
        widget.show("white", kind).seek(0.5)
        draws.clear()
        widget_shot(widget)
        assert len(draws) == 2
    assert not compiles


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("iris", -1), {}, "seconds must be a finite number of 0 or more"),
        (("iris", float("nan")), {}, "seconds must be a finite number"),
        (("irs",), {}, "did you mean 'iris'"),
        (("iris",), {"orign": 1}, "did you mean 'origin'"),
        (("iris",), {"origin": (1, 2, 3)}, "origin of iris must be a vec2"),
        (("blinds",), {"slats": 1.5}, "whole number"),
        (("crossfade",), {"x": 1}, "has no options"),
        (("tiles_row",), {"tile_px": 0}, "tile_px of tiles_row"),
        ((3,), {}, "a transition is a name"),
    ],
)
def test_bad_transitions_are_named(arguments, options, message):
    with pytest.raises(RampfireError, match=message):
        Transition(*arguments, **options)


def test_pools_repeat_by_seed_never_twice_running_and_combat_is_the_curtain():
    pools, twin = Pools(seed=3), Pools(seed=3)
    picks = [pools.pick("stairs") for _ in range(40)]
    names = [it.kind.name for it in picks]
    assert names == [twin.pick("stairs").kind.name for _ in range(40)]
    assert len(set(names)) == 5 and all(one != other for one, other in itertools.pairwise(names))
    assert len({it.seed for it in picks}) == 40
    assert {pools.pick("combat").kind.name for _ in range(9)} == {"tiles_curtain"}
    pools.add("shop", ["iris"])
    assert pools.pick("shop").kind.name == "iris"


def test_the_command_renders_every_kind_and_keeps_translucent_ends_exact(rampfire, tmp_path):
    old, new = noise(70, 40, 1, alpha=None) | 1, noise(70, 40, 2, alpha=None) | 1
    as_image(old).save("a.png")
    as_image(new).save("b.png")
    assert rampfire("list transitions").split() == kind_names() and rampfire("list easings").split() == list(EASINGS)
    for kind in kind_names():
        for progress, picture in enumerate((old, new)):
            rampfire(f"transition {kind} a.png b.png --easing out_elastic --progress {progress} -o out.png")
            assert_same(read("out.png")[0], picture)
    rampfire("transition iris orc b.png --set origin=0,1 --background black --seconds 0.4 -o out.gif")
    assert read("out.gif").shape[1:] == (40, 70, 4) and len(read("out.gif")) > 8
    for command in ("iris a.png b.png -o a.png", "iris a.png c.png -o c.gif", "iris a.png b.png --progress 2 -o c.gif"):
        with pytest.raises(SystemExit, match="rampfire: "):
            rampfire(f"transition {command}")
    assert not (tmp_path / "c.gif").exists()
    assert_same(read("a.png")[0], old)
