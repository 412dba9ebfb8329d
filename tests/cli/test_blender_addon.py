"""The Blender add-on, in the real Blender, on the robot that tests/blender builds."""

import json
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from blender_support import SCRIPTS, blender, headless, needs_blender, origin_of
from support import BUILD, PALKILN, ROOT, command_line, files_in, read, read_tex, rgba, run, save
from support import with_chunk, write

pytestmark = needs_blender

NOSE, HAND, FOOT = (255, 0, 0), (0, 255, 0), (0, 0, 255)
# The picture is 48x48 at 16 pixels a unit, and its centre is 0.25 right of the foot and 1 above.
ORIGIN = (20, 40)
CONVERT = ["--convert", "tex", "-p", "vga", "--palkiln", PALKILN]


@pytest.fixture(scope="module")
def robot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("robot")
    blender("--python-exit-code", 1, "-P", SCRIPTS / "build_scene.py", cwd=folder)
    return folder / "robot.blend"


@pytest.fixture(scope="module")
def out(robot):
    result = headless(robot, "--action wave --action nod", *CONVERT, cwd=robot.parent)
    assert "warning:" not in result.stderr
    return robot.parent


def frame(out, action, direction, number=1):
    return rgba(out / f"png/robot_{action}_d{direction}_{number:04}.png").astype(int)


def where(pixels, color, origin=ORIGIN):
    """The middle of a part, right and down from the origin, or None if it is hidden."""
    rows, columns = np.nonzero((pixels == (*color, 255)).all(axis=2))
    return np.array([columns.mean(), rows.mean()]) + 0.5 - origin if len(rows) > 3 else None


def body_light(frames):
    """For each frame, the mean grey left and right on the part of the body that all show."""
    body = np.array(frames)[:, 22:31, 15:25]
    is_bare = ((np.ptp(body[..., :3], axis=3) < 3) & (body[..., 3] == 255)).all(axis=0)
    is_left = np.arange(10) < 5
    return np.transpose([body[:, is_bare & side, 0].mean(axis=1) for side in (is_left, ~is_left)])


def test_every_frame_is_rendered_from_eight_directions(out):
    assert files_in(out / "png") == [
        f"robot_{action}_d{direction}_{number + 1:04}.png"
        for action, count in [("nod", 2), ("wave", 3)]
        for direction in range(8)
        for number in range(count)
    ]


def test_directions_are_dooms_rotations(out):
    # Facing the viewer, viewer-left, left, away-left, away, away-right, right, viewer-right.
    nose_sides = [0, -1, -1, -1, 0, 1, 1, 1]
    left_hand_sides = [1, 1, 0, -1, -1, -1, 0, 1]
    for direction in range(8):
        pixels = frame(out, "wave", direction, 3)
        for color, sides in [(NOSE, nose_sides), (HAND, left_hand_sides)]:
            x = where(pixels, color)[0]
            assert (0 if abs(x) < 1 else np.sign(x)) == sides[direction], (direction, color)
    # The camera looks down, so what is nearer is lower.
    assert where(frame(out, "wave", 0), NOSE)[1] > where(frame(out, "wave", 4), NOSE)[1] + 4


def test_the_light_stays_on_the_cameras_left(out):
    light = body_light([frame(out, "wave", direction, 3) for direction in range(8)])
    assert (light[:, 0] > light[:, 1] + 50).all()
    assert np.ptp(light, axis=0).max() < 8


def test_the_sky_turns_with_the_camera(robot):
    headless(robot.with_name("sky.blend"), "--action wave --step 2 --directions 4")
    light = body_light([frame(Path(), "wave", direction, 2) for direction in range(4)])
    assert (light[:, 1] > light[:, 0] + 25).all()
    assert np.ptp(light, axis=0).max() < 8


def test_the_origin_is_the_ground_point(out):
    for path in (out / "png").iterdir():
        assert origin_of(path) == ORIGIN
        assert np.abs(where(rgba(path), FOOT)).max() < 0.5


def test_the_origin_holds_in_perspective_and_at_another_size(robot):
    lens = "import bpy; c = bpy.data.cameras[0]; c.type = 'PERSP'; c.lens = 90; c.shift_x = 0.1"
    headless(robot, "--action a-b --directions 4 --size 90x70", before=["--python-expr", lens])
    for name in files_in("png"):
        path = Path("png", name)
        assert rgba(path).shape == (70, 90, 4)
        assert np.abs(where(rgba(path), FOOT, origin_of(path))).max() < 0.8


def test_the_foot_stands_still_in_trimmed_textures(out):
    sizes, feet = set(), set()
    assert len(files_in(out / "tex")) == 40
    for path in (out / "tex").iterdir():
        tex = read_tex(path)
        x, y = tex.origin
        foot = np.argwhere(tex.indices == tex.indices[y, x]) - (y, x)
        assert tex.indices[y, x] != tex.key
        sizes.add(tex.indices.shape)
        feet.add(tuple(foot[foot[:, 0] > -4].mean(axis=0)))
    assert len(sizes) > 8
    assert np.abs(list(feet)).max() < 1 and np.ptp(list(feet), axis=0).max() < 0.3


def test_still_parts_do_not_flicker(out):
    first, second = frame(out, "wave", 0, 1), frame(out, "wave", 0, 2)
    assert (first[:, :28] == second[:, :28]).all()
    assert (first != second).any()
    assert not first[first[..., 3] == 0].any()


def test_one_action_leaves_no_pose_behind_for_the_next(out):
    assert (frame(out, "nod", 0) == frame(out, "wave", 0)).all()


def test_odd_names_give_safe_and_distinct_files(robot):
    odd = ["--action", "../a b", "--action", "A|B", "--action", "a-b", "--name", "../r:2"]
    headless(robot, "--directions 1", *odd)
    assert files_in("png") == [f"r-2_{name}_d0_0001.png" for name in ("A-B-3", "a-b-2", "a-b")]


def test_by_default_all_the_models_actions_and_no_others_are_rendered(robot):
    result = headless(robot, "--directions 1 --step 100 --size 8x32")
    actions = {name.split("_")[1] for name in files_in("png")}
    assert actions == {"A-B-3", "a-b-2", "a-b", "long", "nod", "wave"}
    assert "warning: the model touches the picture's edge" in result.stderr


def test_a_model_without_actions_gives_a_still():
    cube = "import bpy; s = bpy.context.scene; s.render.engine = 'CYCLES'; s.cycles.samples = 1"
    headless("--python-expr", "--directions 16 --size 16x16", before=[cube])
    assert files_in("png") == sorted(f"Cube_still_d{d}_0001.png" for d in range(16))


def test_doom_frames_are_lettered_on_across_actions(robot, out):
    headless(robot, "--doom robo --action wave --action nod --step 2")
    assert files_in("png") == [f"ROBO{letter}{r}.png" for letter in "ABC" for r in range(1, 9)]
    assert (rgba("png/ROBOB3.png") == frame(out, "wave", 2, 3)).all()
    assert (rgba("png/ROBOC8.png") == frame(out, "nod", 7)).all()


def test_doom_has_rotation_0_and_29_frames(robot):
    headless(robot, "--doom ROBO --action long --directions 1 --size 8x8", *CONVERT)
    letters = sorted(chr(ord("A") + n).replace("\\", "^") for n in range(29))
    assert files_in("png") == [f"ROBO{letter}0.png" for letter in letters]
    assert files_in("tex") == [f"ROBO{letter}0.tex" for letter in letters]


@pytest.mark.parametrize(
    "words, status, cause",
    [
        ("--directions 5", 2, "--directions"),
        ("--size 64", 2, "expected WxH"),
        ("-p vga", 2, "need --convert"),
        ("--weapon --directions 8", 2, "--weapon renders one view"),
        ("--model ghost", 1, "no model is called 'ghost'"),
        ("--action run", 1, "no action is called 'run'"),
        ("--action wag", 1, "animates nothing"),
        ("--doom ROBOT", 1, "4 letters"),
        ("--doom ROBO --directions 16", 1, "1 or 8 directions"),
        ("--doom ROBO --action long --action a-b", 1, "at most 29 frames, and the actions have 30"),
        ("--convert tex --palkiln ./absent", 1, "cannot find the program"),
        (f"--convert tex -p absent.pal --palkiln {PALKILN}", 1, "absent.pal"),
        (f"--convert tex -p vga --convert-options=--layer=9 --palkiln {PALKILN}", 1, "no layer"),
    ],
)
def test_a_bad_request_is_refused_before_rendering(robot, words, status, cause):
    lines = headless(robot, words, status=status).stderr.splitlines()
    assert any(line.startswith("error: ") and cause in line for line in lines), lines
    assert not Path("png").exists()


def test_a_failure_of_palkiln_is_passed_on(robot):
    words = "--action a-b --directions 1 --convert tex -p vga --palkiln"
    Path("tex/robot_a-b_d0_0001.tex").mkdir(parents=True)
    error = headless(robot, words, PALKILN, status=1).stderr.splitlines()[-1]
    assert error.startswith("error: ") and "frames are rendered" in error and "0001.tex" in error


def test_help_lists_the_options(robot):
    assert "--doom NNNN" in headless(robot, "--help").stdout


@pytest.fixture(scope="module")
def panel(robot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("panel")
    shutil.copy(BUILD / "palkiln_sprites.zip", folder / "addon.zip")
    scene = robot.with_name("sky.blend")
    blender(scene, "--python-exit-code", 1, "-P", SCRIPTS / "use_panel.py", cwd=folder)
    return folder, json.loads(read(folder / "report.json"))


def test_the_zipped_addon_installs_and_its_button_renders(panel):
    folder, report = panel
    assert report["has_panel"] and not report["keeps_panel"]
    assert report["good"]["outcome"] == "FINISHED"
    assert len(files_in(folder / "good")) == 3 * 4
    assert files_in(folder / "weapon") == ["ROBOA0.png", "ROBOB0.png"]
    assert "no active camera" in report["no_camera"]["outcome"]


def test_the_scene_is_restored(panel):
    assert panel[1]["good"]["changed"] == panel[1]["weapon"]["changed"] == []


def test_a_failure_restores_the_scene_and_leaves_only_whole_files(panel):
    folder, report = panel
    assert "robot_nod_d2_0001.png" in report["blocked"]["outcome"]
    assert report["blocked"]["changed"] == []
    assert files_in(folder / "blocked") == [f"robot_nod_d{d}_0001.png" for d in (0, 1)]


def test_what_emits_light_lands_on_fullbrights(robot):
    glow = ["--convert-options=--fullbright 32-55", "--glow"]
    result = headless(robot, "--action nod --directions 1", *CONVERT, *glow)
    assert "ERROR" not in result.stdout + result.stderr
    assert files_in("tex") == [f"robot_nod_d0_000{n}.tex" for n in (1, 2)]
    for number in (1, 2):
        pixels = frame(Path(), "nod", 0, number)
        emits = (np.ptp(pixels[..., :3], axis=2) > 250) & (pixels[..., 3] == 255)
        is_body = (np.ptp(pixels[..., :3], axis=2) < 3) & (pixels[..., 3] == 255)
        indices = read_tex(f"tex/robot_nod_d0_000{number}.tex").indices
        shines = (indices >= 32) & (indices <= 55)
        assert emits.sum() > 30 and shines[emits].all() and shines[is_body].mean() < 0.02


def test_a_mask_that_2_0_rendered_is_removed_and_a_painted_one_stays(robot):
    masks = [save(f"png/robot_nod_d0_000{n}_glow.png", np.zeros((48, 48))) for n in (1, 2)]
    with_chunk(masks[0], b"tEXt", b"Software\0palkiln sprites")
    said = headless(robot, "--action nod --directions 1").stderr
    assert [name for name in files_in("png") if "glow" in name] == [masks[1].name]
    assert "warning: removed 1 glow mask" in said


PROJECT = """palette = "game.pal"
[[convert]]
input = "renders"
output = "out"
[[blender]]
input = "robot.blend"
output = "renders"
directions = 1
action = "wave"
"""


def edit_model(script):
    save = "bpy.ops.wm.save_mainfile()"
    blender(
        Path("robot.blend").absolute(),
        "--python-exit-code",
        1,
        "--python-expr",
        f"import bpy;{script};{save}",
    )


@pytest.fixture
def project(robot):
    shutil.copy(robot, ".")
    shutil.copy(ROOT / "palettes/desert.pal", "game.pal")
    return write("palkiln.toml", PROJECT)


def test_a_project_renders_when_the_model_or_its_textures_change_and_only_then(project):
    shutil.copy(ROOT / "tests/data/odd/idx.png", "skin.png")
    edit_model("bpy.data.images.load('//skin.png').use_fake_user = True")
    assert "3/3 rendering robot.blend" in run("build").stderr
    assert files_in("out") == [f"robot_wave_d0_000{n}.tex" for n in (1, 2, 3)]
    assert read_tex("out/robot_wave_d0_0001.tex").origin == ORIGIN

    shutil.copy(ROOT / "palettes/vga.pal", "game.pal")
    said = run("build").stderr
    assert "made 3" in said and "rendering" not in said
    shutil.copy(ROOT / "palettes/desert.pal", "game.pal")
    shutil.copy(ROOT / "tests/data/odd/ga.png", "skin.png")
    assert "skin.png changed" in run("build --explain").stdout

    write(project, PROJECT + "step = 5")
    run("build")
    assert files_in("renders") == ["robot_wave_d0_0001.png"] and len(files_in("out")) == 1
    assert "made 0" in run("build").stderr and len(files_in("out")) == 1


def test_a_project_removes_the_masks_that_2_0_rendered_before_it_converts(project):
    old = save("renders/robot_wave_d0_0001_glow.png", np.zeros((5, 5)))
    painted = save("renders/robot_wave_d0_0002_glow.png", np.zeros((48, 48)))
    with_chunk(old, b"tEXt", b"Software\0palkiln sprites")
    write(project, 'fullbright = "152-155"\n' + PROJECT + "glow = true")
    assert "removed 1 glow mask of" in run("build").stderr
    assert painted.exists() and not old.exists()


def test_a_failed_render_says_why_and_loses_nothing(project):
    run("build")
    for more, cause in [
        ('step = 2\nblender = "absent"', 'cannot start Blender as "absent"'),
        ("ground = [1, 2]", "expected X,Y,Z"),
    ]:
        write(project, PROJECT + more)
        said = run("build", status=1).stderr
        assert "robot.blend" in said and cause in said
        assert len(files_in("renders")) == len(files_in("out")) == 3


def test_saving_the_model_under_watch_carries_on_to_the_textures(project):
    def wait_for(count):
        deadline = time.monotonic() + 200
        while len(files_in("out")) != count:
            assert time.monotonic() < deadline
            time.sleep(0.1)

    with subprocess.Popen(command_line(["build --watch -q"])) as watch:
        try:
            wait_for(3)
            edit_model(
                "a = bpy.data.actions['wave']; a.use_frame_range = True;"
                "a.frame_end = 2; a.frame_start = 1"
            )
            wait_for(2)
        finally:
            watch.terminate()
