"""Image files as people bring them."""

import json

import numpy as np
import png
import pytest
from PIL import Image
from support import KIT, as_image, needs_kit, noise

from rampfire.components import RampfireError
from rampfire.systems.assets import Images


def test_a_path_may_be_in_any_script(tmp_path):
    as_image(pixels := noise(alpha=None)).save(path := tmp_path / "trôll 龍.PNG")
    assert np.array_equal(Images().get(path).frames[0, ::-1], pixels)


@pytest.mark.parametrize(
    ("bits", "samples"), [(16, [0, 0x8080, 0xFFFF]), (8, [0, 128, 255]), (4, [0, 8, 15]), (2, [0, 2, 3])]
)
def test_grays_of_any_depth_with_a_color_key(tmp_path, bits, samples):
    with (path := tmp_path / "gray.png").open("wb") as file:
        png.Writer(3, 1, greyscale=True, bitdepth=bits, transparent=samples[2]).write(file, [samples])
    middle = round(samples[1] * 255 / samples[2])
    assert Images().get(path).frames[0, 0].tolist() == [[0, 0, 0, 255], [middle] * 3 + [255], [255, 255, 255, 0]]


@needs_kit
def test_pngsuite_decodes_to_its_reference_pixels():
    paths = sorted((KIT / "png").glob("*.png"))
    assert paths
    for path in paths:
        reference = sorted((KIT / "png" / "reference").glob(f"{path.stem}*.json"))[-1]
        expected = np.array(json.loads(reference.read_text()))
        expected >>= 8 if expected.max() > 255 else 0
        # The references round some 16-bit files and truncate others.
        within = 1 if path.stem.endswith("16") else 0
        assert np.abs(Images().get(path).frames.ravel() - expected).max() <= within, path.name


def test_bad_files_are_named_with_their_cause(tmp_path):
    as_image(noise(64, 64)).save(whole := tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes(whole.read_bytes()[:400])
    (tmp_path / "text.png").write_text("not a picture")
    (tmp_path / "empty.png").touch()
    (tmp_path / "folder.png").mkdir()
    Image.new("1", (4097, 1)).save(tmp_path / "wide.png")
    Image.new("1", (15000, 15000)).save(tmp_path / "vast.png")
    causes = {
        "gone": "no such image file",
        "cut": "cannot read",
        "text": "not an image",
        "empty": "not an image",
        "folder": "cannot read",
        "wide": "4096",
        "vast": "4096",
    }
    for name, cause in causes.items():
        with pytest.raises(RampfireError, match=f"{name}.png: .*{cause}"):
            Images().get(tmp_path / f"{name}.png")


def test_a_list_of_pillow_images_is_its_frames():
    images, frames = Images(), [noise(seed=it) for it in range(3)]
    images.add("mine", list(map(as_image, frames)))
    assert (images.get("mine", 2).frames[0][::-1] == frames[2]).all()
    for bad in ([], [as_image(noise()), as_image(noise(8))], ["orc"]):
        with pytest.raises(RampfireError, match="all of one size"):
            images.add("mine", bad)
