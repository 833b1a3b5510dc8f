"""The passes over the whole picture."""

import esper
import numpy as np
import pytest
from support import as_image, differs, lit_map, noise, orc, shot

from rampfire.components import Burning, Position, RampfireError, Sprite
from rampfire.systems.render import Bloom, ShaderPass
from rampfire.tools.testing import assert_same

SIZE = (160, 80)
DIM = "uniform float share; // = 0.5\nvec4 post(vec2 px) { return vec4(screen(px).rgb * share, 1.0); }"
INVERT = "vec4 post(vec2 px) { return vec4(1.0 - screen(px).rgb, 1.0); }"


def test_passes_run_in_their_order_and_follow_their_values(stage, gl, tmp_path):
    stage.images.add("noise", as_image(noise(160, 80)))
    esper.create_entity(Position(4.5, 2), Sprite("noise"))
    stage.update(0)
    plain = shot(stage, SIZE)[..., :3]
    (tmp_path / "invert.glsl").write_bytes(b"\xef\xbb\xbf" + INVERT.encode() + b"\r\n")
    stage.post_passes += (dim := ShaderPass(DIM)), ShaderPass(tmp_path / "invert.glsl")
    assert np.abs(shot(stage, SIZE)[..., :3] - (255 - plain / 2)).max() <= 1
    stage.post_passes.reverse()
    dim.values["share"] = 0.25
    assert np.abs(shot(stage, SIZE)[..., :3] - (255 - plain) / 4).max() <= 1
    stage.post_passes.clear()
    assert_same(shot(stage, SIZE)[..., :3], plain)


def test_a_broken_pass_says_where_when_it_is_made(gl):
    with pytest.raises(RampfireError, match="line 2"):
        ShaderPass("vec4 post(vec2 px) {\n return nothing; }")
    with pytest.raises(RampfireError, match="share"):
        ShaderPass(DIM, shair=1)


def test_bloom_comes_only_from_what_gives_off_light(stage):
    lit_map()
    stage.images.add("white", as_image(np.full((16, 16, 4), 255)))
    esper.create_entity(Position(8, 2), Sprite("white"))
    orc(1, 2, Burning())
    stage.update(1)
    plain = shot(stage, SIZE)
    stage.post_passes.append(Bloom())
    bloomed = shot(stage, SIZE)
    assert (bloomed >= plain).all() and not differs(bloomed, plain)[:, 64:].any()
    assert (bloomed - plain)[32:48, 12:15, 0].mean() > 4


@pytest.mark.parametrize(("setting", "value"), [("bloom", 0), ("high_contrast", True)])
def test_comfort_turns_bloom_off(stage, setting, value):
    setattr(stage.comfort, setting, value)
    orc(1, 2, Burning())
    stage.update(1)
    plain = shot(stage, SIZE)
    stage.post_passes.append(Bloom())
    assert_same(shot(stage, SIZE), plain)


def test_bloom_betrays_nothing_and_compiles_nothing_in_mid_play(stage, count_calls):
    level = lit_map()
    level.visible[:, 5:] = False
    orc(5, 2, Burning())
    stage.update(1)
    plain, links = shot(stage, SIZE), count_calls("glLinkProgram")
    stage.post_passes.append(Bloom(radius=30))
    assert_same(shot(stage, SIZE), plain)
    assert not links


@pytest.mark.parametrize("passes", [Bloom(), [Bloom], ["bloom"]])
def test_what_is_no_list_of_passes_is_named(stage, passes):
    stage.post_passes = passes
    with pytest.raises(RampfireError, match="Bloom"):
        shot(stage, SIZE)
