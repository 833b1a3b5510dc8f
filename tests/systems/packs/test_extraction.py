"""Finding ramps in recolors, and packing folders of them."""

import csv
import json
import random
from fractions import Fraction

import esper
import numpy as np
import pytest
from PIL import Image
from support import KIT, ROOT, as_image, blank, luma, needs_kit, noise, pasted, random_ramp, read, shot

from rampfire.components import Position, RampfireError, Sprite
from rampfire.systems.packs import pack_folder
from rampfire.systems.ramps import extract_ramp, read_atlas
from rampfire.tools.testing import assert_same


def row(*pixels):
    """A gray level, RGB or RGBA for each pixel."""
    return np.array([[(*([it] * 3 if isinstance(it, int) else it), 255)[:4] for it in pixels]], np.uint8)


def test_levels_take_means_gaps_are_filled_and_ends_held():
    gray = row(10, 10, 20, (99, 99, 99, 0), 50)
    fit = extract_ramp(gray, row((0, 0, 0), (1, 10, 100), (11, 0, 200), (9, 9, 9), (9, 9, 9, 0)))
    assert fit.ramp.table[[0, 10, 15, 20, 255], :3].tolist() == [
        [1, 5, 50],
        [1, 5, 50],
        [6, 3, 125],
        [11, 0, 200],
        [11, 0, 200],
    ]
    assert (fit.levels, fit.conflicting_levels, fit.pixels, fit.mask_differences) == (2, 1, 3, 2)
    assert (fit.mean_error, fit.max_error, fit.verdict) == (111 / 9, 50, "no_ramp")
    assert (fit.worst.x, fit.worst.y, fit.worst.level) == (0, 0, 10)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_exact_fractions(monkeypatch, seed):
    monkeypatch.setattr("rampfire.systems.ramps.extract.CHUNK_PIXELS", 7)
    rng = random.Random(seed)
    pairs = [(rng.choice(range(3, 250, 9)), [rng.randrange(256) for _ in range(3)]) for _ in range(40)]
    means = {}
    for level in sorted({level for level, _ in pairs}):
        colors = [color for other, color in pairs if other == level]
        means[level] = [
            int(Fraction(sum(channel), len(colors)) + Fraction(1, 2)) for channel in zip(*colors, strict=True)
        ]

    def expected(level):
        low = max((it for it in means if it <= level), default=min(means))
        high = min((it for it in means if it >= level), default=max(means))
        share = Fraction(level - low, high - low) if high > low else 0
        return [int(a + (b - a) * share + Fraction(1, 2)) for a, b in zip(means[low], means[high], strict=True)]

    grays, colors = zip(*pairs, strict=True)
    fit = extract_ramp([row(*grays[:25]), row(*grays[25:])], [row(*colors[:25]), row(*colors[25:])])
    assert fit.ramp.table[:, :3].tolist() == [expected(level) for level in range(256)]


@needs_kit
def test_all_the_artists_pairs_come_out_as_listed():
    folder = KIT / "recolours"
    listed = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(listed) == 55
    columns = ("max_abs_err", "distinct_grey_levels", "conflicting_levels", "pixels", "mask_diff_pixels")
    for pair in listed:
        fit = extract_ramp(folder / pair["grey"], folder / pair["variant"])
        figures = [fit.max_error, fit.levels, fit.conflicting_levels, fit.pixels, fit.mask_differences]
        assert figures == [int(pair[column]) for column in columns], pair["variant"]
        assert (f"{fit.mean_error:.4f}", fit.verdict) == (pair["mean_abs_err"], pair["verdict"])

    wall = folder / "stone_wall"
    table = extract_ramp(wall / "stone2_gray0.png", wall / "stone2_brown0.png").ramp.table
    errors = np.abs(table[luma(read(wall / "stone2_gray1.png"))] - read(wall / "stone2_brown1.png"))[..., :3]
    assert (f"{errors.mean():.4f}", errors.max()) == ("0.0680", 14)


def test_extract_writes_a_row_for_each_input_and_never_hides_a_misfit(rampfire):
    Image.fromarray(row(0, 100, 100)).save("gray.png")
    Image.fromarray(row((1, 2, 3), (200, 0, 0), (200, 0, 0))).save("red.png")
    Image.fromarray(row((1, 2, 3), (200, 0, 0), (0, 0, 200))).save("two.png")
    words = rampfire("ramp extract gray.png red.png two.png --compare where.png -o ramps.png")
    assert "red: exact" in words and "two: not a match" in words and "x=1, y=0" in words
    assert {name: it.table[100, :3].tolist() for name, it in read_atlas("ramps.png").items()} == {
        "red": [200, 0, 0],
        "two": [100, 0, 100],
    }
    assert (read("where.png") == 255).all(axis=-1).sum() > 1000
    _, two = json.loads(rampfire("ramp extract gray.png red.png two.png --json -o ramps.png"))
    assert (two["verdict"], two["levels"], two["max_error"]) == ("no_ramp", 2, 100)


def test_extract_pairs_the_frames_of_folders_by_number(rampfire, tmp_path):
    for folder, names, pixels in (("gray", ("2", "10"), (0, 9)), ("red", ("a02", "a10"), ((5, 0, 0), (50, 0, 0)))):
        (tmp_path / folder).mkdir()
        for name, pixel in zip(names, pixels, strict=True):
            Image.fromarray(row(pixel)).save(f"{folder}/{name}.png")
    rampfire("ramp extract gray red -o ramps.png")
    assert read_atlas("ramps.png")["red"].table[[0, 9], 0].tolist() == [5, 50]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("extract a.png a.png wide.png -o old.png", "a.png and wide.png: .*16x16 and the colored one 20x16"),
        ("extract a.png clear.png -o old.png", "no pixel is visible in both"),
        ("extract a.png art/cut.png -o old.png", "cut.png: cannot read"),
        ("extract a.png wide.png -o a.png", "is an input"),
        ("extract a.png a.png -o new.gif", "must end in .png"),
        ("extract a.png a.png --compare old.png -o old.png", "different names"),
        ("import bad.hex -o old.png", "bad.hex, line 1"),
        ("import old.png -o old.png", "is an input"),
        ("pack art -o new", "cut.png: cannot read"),
        ("pack gone -o new", "no such folder"),
        ("pack mine -o mine", "is the input"),
        ("pack mine -o .", "ramps.png exists and is not from an earlier pack"),
        ("pack mine -o a.png", "is a file"),
    ],
)
def test_bad_input_writes_and_overwrites_nothing(rampfire, tmp_path, command, message):
    for folder in ("art", "mine"):
        (tmp_path / folder).mkdir()
    for name in ("a", "old", "ramps", "art/a", "mine/a", "mine/b"):
        as_image(noise()).save(f"{name}.png")
    as_image(noise(20)).save("wide.png")
    as_image(noise(alpha=0)).save("clear.png")
    (tmp_path / "art/cut.png").write_bytes((tmp_path / "a.png").read_bytes()[:300])
    (tmp_path / "bad.hex").write_text("red")

    def everything():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    before = everything()
    with pytest.raises(SystemExit, match=message):
        rampfire(f"ramp {command}")
    assert everything() == before


def save(folder, **images):
    folder.mkdir(parents=True, exist_ok=True)
    for name, pixels in images.items():
        as_image(pixels).save(folder / f"{name}.png")


def drawn(stage, name, size):
    esper.clear_database()
    esper.create_entity(Position(size[0] / 32 - 0.5, size[1] / 32 - 0.5), Sprite(name))
    stage.update(0)
    return shot(stage, size)


def families(manifest):
    return sorted(sorted(it.name for it in family.variants) for family in manifest.families)


@pytest.mark.parametrize("alpha", ["opaque", "shared", "each its own"])
def test_256_combinations_with_no_gray_are_rebuilt_exactly_on_the_stage(stage, tmp_path, alpha):
    # Neither variant alone tells the combinations apart: each has only 16 colors.
    y, x = np.indices((16, 16))
    one, other = noise(seed=1)[0][y], noise(seed=2)[0][x]
    if alpha != "opaque":
        one[..., 3] = 1 + 15 * x
        other[..., 3] = one[..., 3] if alpha == "shared" else 1 + 15 * y
    save(tmp_path / "robe", one=one, other=other)
    (family,) = pack_folder(tmp_path / "robe", tmp_path / "out").families
    assert [it.verdict for it in family.variants] == ["exact", "exact"]
    assert np.ptp(read(tmp_path / "out" / family.sheet)[..., :3], axis=-1).max() == 0
    assert (family.bytes_before, family.bytes_after) == (2048, 1024 + 2048)

    assert stage.load_pack(tmp_path / "out") == ["robe/one", "robe/other"]
    for name, pixels in (("robe/one", one), ("robe/other", other)):
        assert_same(
            drawn(stage, name, (16, 16)), pasted(blank((16, 16)), pixels, 0, 0), within=1.5 * (alpha != "opaque")
        )
    assert stage.images.get("robe/one") is stage.images.get("robe/other")


def test_a_gray_that_explains_its_family_is_kept_as_it_is(tmp_path):
    gray = np.dstack([noise()[..., :1].repeat(3, axis=2), np.full((16, 16), 255)])
    save(tmp_path / "in", blue=random_ramp(0).table[gray[..., 0]], gray=gray)
    (family,) = pack_folder(tmp_path / "in", tmp_path / "out").families
    assert_same(read(tmp_path / "out" / family.sheet)[0], gray)


def test_folders_sizes_silhouettes_and_drawings_make_separate_families(tmp_path):
    def tile(drawing, ramp):
        return random_ramp(ramp).table[noise(32, 32, drawing)[..., 0]] // 16 + noise(32, 32, drawing)[..., :1] // 2

    def opaque(pixels):
        return pixels | (0, 0, 0, 255)

    holed = noise()
    holed[0, 0] = 0
    save(tmp_path / "in", a=noise(), b=noise(seed=1), wide=noise(8, 32), holed=holed, clear=noise(alpha=0))
    save(tmp_path / "in" / "sub", a=noise(), photo=noise(40, 40))
    save(tmp_path / "in" / "walls", **{f"{a}{b}": opaque(tile(a, b)) for a in (1, 2) for b in (3, 4)})
    (tmp_path / "in" / "._a.png").write_text("a macOS twin")
    for _ in range(2):
        manifest = pack_folder(tmp_path / "in", tmp_path / "in" / "out")
        assert families(manifest) == [
            ["in/a", "in/b"],
            ["in/holed"],
            ["in/wide"],
            ["sub/a"],
            ["sub/photo"],
            ["walls/13", "walls/14"],
            ["walls/23", "walls/24"],
        ]
    assert manifest.left_out == {"in/clear": "it is wholly clear", "out": "it is a pack"}
    assert_same(read(tmp_path / "in/out/sheets/sub/photo.png")[0], noise(40, 40))


def test_too_many_combinations_are_merged_and_the_error_is_told_truly(stage, rampfire, tmp_path):
    shades = noise(48, 48)[..., :1] // 2
    variants = {name: (shades + noise(48, 48, seed) // 32) | (0, 0, 0, 255) for seed, name in enumerate("ab", 1)}
    save(tmp_path / "in", **variants)
    words = rampfire("ramp pack in -o out")
    stage.load_pack("out")
    for name, pixels in variants.items():
        errors = np.abs(drawn(stage, f"in/{name}", (48, 48)) - pixels)[..., :3]
        assert 0 < errors.mean() < 2.2
        assert f"in/{name}  not exact: mean error {errors.mean():.2f}, largest {errors.max()}" in words
    assert (tmp_path / "out" / "summary.txt").read_text() == words


def test_version_1_of_the_pack_opens(stage):
    assert stage.load_pack(ROOT / "tests" / "formats" / "pack-1") == ["gem/blue", "gem/red"]
    assert drawn(stage, "gem/red", (2, 1)).tolist() == [[[90, 0, 0, 255], [255, 80, 80, 255]]]


def test_a_newer_pack_is_neither_loaded_nor_written_over(stage, tmp_path):
    save(tmp_path / "in", a=noise())
    (tmp_path / "pack.json").write_text('{"version": 2}')
    for attempt in (lambda: stage.load_pack(tmp_path), lambda: pack_folder(tmp_path / "in", tmp_path)):
        with pytest.raises(RampfireError, match="version 2"):
            attempt()


@needs_kit
def test_the_artists_recolors_pack_unaided(stage, tmp_path):
    manifest = pack_folder(KIT / "recolours", tmp_path)
    assert len(stage.load_pack(tmp_path)) == len(list((KIT / "recolours").rglob("*.png")))
    assert ["stone_wall/stone2_brown1", "stone_wall/stone2_gray1"] in families(manifest)
    for family in manifest.families:
        for variant in family.variants:
            original = read(KIT / "recolours" / f"{variant.name}.png")[0]
            size = original.shape[1::-1]
            assert variant.max_error <= (0 if variant.name.startswith(("shield", "robe", "fountain")) else 8)
            blending = 1.5 * (original[..., 3] % 255).any()
            expected = pasted(blank(size), original, 0, 0)
            assert_same(drawn(stage, variant.name, size), expected, within=variant.max_error + blending)


def test_many_small_tiles_are_sorted_by_drawing(tmp_path):
    def tile(drawing, palette):
        return noise(seed=palette)[0][noise(seed=drawing)[..., 0] // 32]

    save(tmp_path / "in", **{f"{drawing}-{n}": tile(drawing, 9 * drawing + n) for drawing in range(10) for n in (0, 1)})
    expected = [[f"in/{drawing}-0", f"in/{drawing}-1"] for drawing in range(10)]
    assert families(pack_folder(tmp_path / "in", tmp_path / "out")) == expected


def test_a_soft_edge_stays_in_the_sheet_though_the_variants_differ_in_alpha(tmp_path):
    one, other = row((9, 9, 9, 60), (9, 0, 0, 255)), row((9, 9, 9, 60), (0, 0, 9, 100))
    save(tmp_path / "in", one=one, other=other)
    (family,) = pack_folder(tmp_path / "in", tmp_path / "out").families
    assert read(tmp_path / "out" / family.sheet)[..., 3].ravel().tolist() == [60, 255]
    assert [it.verdict for it in family.variants] == ["exact", "exact"]


def test_packing_and_loading_again_leaves_nothing_stale(stage, tmp_path):
    source, out = tmp_path / "in", tmp_path / "out"
    save(source, b=noise(seed=1), c=noise(seed=2))
    for newcomer in ("d", "a"):
        pack_folder(source, out)
        stage.load_pack(out)
        assert_same(drawn(stage, "in/b", (16, 16)), noise(seed=1))
        save(source, **{newcomer: noise(seed=ord(newcomer))})
    manifest = pack_folder(source, out)
    assert {path.relative_to(out).as_posix() for path in out.rglob("*.*")} == manifest.files()


def test_a_users_atlas_beside_a_pack_that_wrote_none_is_safe(tmp_path):
    save(tmp_path / "in", a=noise())
    pack_folder(tmp_path / "in", tmp_path / "out")
    save(tmp_path / "out", ramps=noise())
    save(tmp_path / "in", b=noise(seed=1))
    with pytest.raises(RampfireError, match="not from an earlier pack"):
        pack_folder(tmp_path / "in", tmp_path / "out")
