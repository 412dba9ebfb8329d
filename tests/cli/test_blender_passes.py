"""The add-on's passes and its weapons, on the cards that tests/blender builds."""

import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest

from blender_support import SCRIPTS, blender, headless, needs_blender, origin_of, read_passes
from doom_support import last_screen
from support import FREEDOOM, files_in, read, read_tex, rgba, run, write

pytestmark = needs_blender

CARDS = "plain image procedural two cutout backed flash linked metal lamp bare veil mail".split()
RED, GREEN, BLUE = (231, 63, 63), (63, 188, 63), (63, 63, 231)  # The scene's, in sRGB.
ORANGE, TEAL = (200, 100, 30), (20, 140, 160)
ONE_VIEW = "--model model --name cards --directions 1"
FRAME = "png/cards_still_d0_0001.png"


def editing(script):
    return ["--python-expr", f"import bpy; scene = bpy.context.scene; {script}"]


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    blender("--python-exit-code", 1, "-P", SCRIPTS / "build_cards.py", cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["Cycles", "Eevee"])
def frame(request, scenes, tmp_path_factory):
    folder, is_eevee = tmp_path_factory.mktemp(request.param), request.param == "Eevee"
    scene, saved = scenes / "cards.blend", read(scenes / "cards.blend")
    script = ["--python-exit-code", 1, "-P", SCRIPTS / "render_in_place.py", "--", request.param]
    blender(scene, *script, cwd=folder, display=is_eevee)
    assert files_in(folder / "png") == [Path(FRAME).name] and read(scene) == saved
    return folder / FRAME


@pytest.fixture(scope="module")
def passes(frame):
    return read_passes(frame)


def halves(plane, card):
    """The samples on the left and the right half of a card."""
    left = 32 * CARDS.index(card) + 8
    return plane[8:24, left : left + 8], plane[8:24, left + 8 : left + 16]


def is_near(samples, color, tolerance=2):
    return np.abs(samples - color).max() <= tolerance


def test_the_frame_keeps_its_size_and_the_passes_belong_to_it(frame, passes):
    pixels = rgba(frame)
    assert pixels.shape == (8, 104, 4) and passes.fineness == 4
    assert passes.crc == zlib.crc32(pixels.tobytes())
    assert (pixels[2:6, 2:6, 3] == 255).all() and pixels[:, :8, 3].sum() == 16 * 255
    assert is_near(pixels[2:6, 2:6, :3], halves(passes.lit, "plain")[0].mean(axis=(0, 1)), 3)
    assert not passes.planes[:, passes.alpha == 0].any()


def test_materials_are_listed_with_their_one_colour(passes):
    plain = {"plain": RED, "grün 2": GREEN, "cutout": GREEN, "linked": BLUE}
    varied = dict.fromkeys("image procedural metal lamp veil mail".split())
    assert passes.colors == {**plain, "flash": (255, 231, 124), **varied}


def test_every_sample_has_its_material(passes):
    unlike_names = {
        "two": ("plain", "grün 2"),
        "cutout": ("cutout", ""),
        "backed": ("cutout", "plain"),
        "bare": ("", ""),
    }
    for card in CARDS:
        expected = unlike_names.get(card, (card, card))
        for names, alpha, name in zip(
            *(halves(p, card) for p in (passes.material, passes.alpha)), expected
        ):
            assert set(names[alpha > 0]) <= {name}, card
            assert alpha.any() == (card != "cutout" or name != ""), card


def test_textures_give_their_colours_without_the_light(passes):
    for card, tolerance in ("image", 6), ("metal", 16):
        left, right = halves(passes.unlit, card)
        assert is_near(left, ORANGE, tolerance) and is_near(right, TEAL, tolerance), card
    assert is_near(np.array(halves(passes.unlit, "mail")), ORANGE, 20)  # Eevee adds its sheen.
    assert not is_near(halves(passes.lit, "image")[0], ORANGE, 40)
    left, right = halves(passes.unlit, "procedural")
    assert is_near(left[:8], GREEN, 6) and is_near(left[8:], BLUE, 6)
    assert is_near(right[:8], BLUE, 6) and is_near(right[8:], GREEN, 6)


def test_a_blended_material_keeps_its_alpha_and_its_colour(passes):
    for card, alpha in ("flash", 0.75), ("veil", 0.5):
        assert abs(np.mean(halves(passes.alpha, card)) / 255 - alpha) < 0.05
    drawn = np.array(halves(passes.alpha, "veil")) > 0
    assert is_near(np.array(halves(passes.unlit, "veil"))[drawn], TEAL, 12)


def test_only_what_emits_light_glows(passes):
    expected = np.zeros_like(passes.glows)
    for half in (*halves(expected, "flash"), halves(expected, "lamp")[0]):
        half[:] = True
    assert (passes.glows == (expected & (passes.alpha > 0))).all()


def test_depth_is_in_sixteenths_of_a_pixel(passes):
    near, far = halves(passes.depth, "backed")
    assert is_near(far - near, 8 * 16, 1) and is_near(near, halves(passes.depth, "plain")[0], 1)


def test_palkiln_gives_a_blended_flash_fullbrights(frame):
    run("convert", frame, "-p desert --fullbright 152-155 -o cards.tex")
    indices = read_tex("cards.tex").indices
    shines = (indices >= 152) & (indices <= 155)
    assert shines[2:6, 50:54].all() and not shines[:, :48].any()


def test_a_wider_filter_softens_the_frame_and_not_the_passes(scenes):
    headless(scenes / "cards.blend", ONE_VIEW, "--filter-width", 1.5)
    alpha = rgba(FRAME)[:, :8, 3].astype(int)
    assert 0 < alpha[4, 1] < 128 < alpha[4, 2] < 255 and abs(alpha.sum() / 255 - 16) < 0.2
    assert set(np.unique(read_passes(FRAME).alpha[:, :32])) == {0, 255}


def test_leaving_out_the_empty_border_changes_no_sample(scenes):
    """An instancer makes the add-on render the whole picture."""
    shift = "scene.camera.data.shift_y = 0.1; scene.camera.rotation_euler.y = 0.3;"
    frames = []
    for more in "", "scene.objects['pistol'].instance_type = 'VERTS'":
        headless(
            scenes / "pistol.blend",
            "--weapon --model pistol --size 50x37",
            before=editing(shift + more),
        )
        frames += [read(path) for path in Path("png").iterdir()]
    assert frames[0] == frames[1]


def test_a_part_that_only_the_render_shows_is_not_left_out(scenes):
    wider = (
        "m = scene.objects['pistol'].modifiers.new('more', 'ARRAY'); m.show_viewport = False;"
        "m.relative_offset_displace[0] = -2"
    )
    headless(scenes / "pistol.blend", "--weapon --model pistol --size 32x24", before=editing(wider))
    (path,) = Path("png").iterdir()
    assert rgba(path)[-1, [2, 10, 20], 3].tolist() == [255, 0, 255]


def test_workbench_gives_plain_frames_and_says_so(scenes):
    engine = editing("scene.render.engine = 'BLENDER_WORKBENCH'")
    said = headless(scenes / "cards.blend", ONE_VIEW, before=engine, display=True)
    assert "these frames are plain" in said.stdout + said.stderr
    assert rgba(FRAME).shape == (8, 104, 4) and b"pkPS" not in read(FRAME)
    said = headless(scenes / "cards.blend", ONE_VIEW, "--glow", before=engine, status=1)
    assert "use Eevee or Cycles" in said.stderr


def test_a_weapon_may_touch_the_edge_and_has_the_screens_corner_as_its_origin(scenes):
    said = headless(scenes / "pistol.blend", "--weapon --model pistol --size 32x24").stderr
    (name,) = files_in("png")
    assert "warning" not in said and origin_of(f"png/{name}") == (0, 0)
    assert rgba(f"png/{name}")[-1, 20, 3] == 255


WEAPON_PROJECT = f"""palette = "{FREEDOOM}"
[[blender]]
input = "pistol.blend"
output = "mod/sprites"
model = "pistol"
weapon = true
doom = "PISG"
"""


def test_chocolate_doom_shows_a_weapon_where_the_camera_did(scenes):
    shutil.copy(scenes / "pistol.blend", "pistol.blend")
    write("palkiln.toml", WEAPON_PROJECT)
    assert "warning" not in run("build").stderr
    assert files_in("mod/sprites") == ["PISGA0.png"]
    run("wad mod --trim -o mod.wad --iwad", FREEDOOM)
    screen = last_screen("mod.wad")

    # One unit away, a unit is 160 of the screen's columns, or 160 / 1.2 of its rows.
    expected = np.zeros((200, 320), bool)
    expected[140:, 152:248] = expected[95:105, 114:126] = True
    is_blue = (screen[..., 2] > 150) & (screen[..., :2].max(axis=2) < 20)
    assert (is_blue == expected).all()
