"""Indexed art follows an edit of the palette, or the user is told that it did not."""

import shlex
from pathlib import Path

import numpy as np
import pytest

from support import DESERT, converted, read, read_tex, run, run_json, save, save_indexed, write

GLOW = "--fullbright 240-254"
ART = [[40, 70, 245, 255]]


def edited(nudge=(), recolor=(), swap=()):
    colors = DESERT.copy()
    for index in nudge:
        colors[index] = abs(DESERT[index].astype(int) - 3)
    colors[list(recolor)] = [0, 90, 255]
    for pair in swap:
        colors[list(pair)] = colors[list(pair[::-1])]
    return write("new.pal", colors)


def by_convert(options):
    return f"convert {save_indexed('a.png', ART)} -p new.pal -o b.tex {options}"


def by_remap(options):
    run("convert", save_indexed("a.png", ART), "-p desert -o a.tex")
    return f"palette remap a.tex --from desert -p new.pal -o b.tex {options}"


@pytest.mark.parametrize("command", [by_convert, by_remap])
@pytest.mark.parametrize(
    "edit, options, expected",
    [
        ({"nudge": [40, 245]}, GLOW, [40, 70, 245, 255]),
        ({"nudge": range(255)}, GLOW, [40, 70, 245, 255]),
        ({"swap": [(245, 10)]}, "--fullbright 10", [40, 70, 10, 255]),
        ({"swap": [(255, 40)]}, GLOW, [255, 70, 245, 40]),
        ({"nudge": [70], "swap": [(69, 99), (70, 100), (71, 101)]}, "", [40, 100, 245, 255]),
        ({"recolor": [70]}, "--keep-indices", [40, 70, 245, 255]),
        ({"recolor": [70, 245], "swap": [(40, 100)]}, GLOW, [100, 70, 245, 255]),
    ],
)
def test_pixels_follow_their_entries_in_silence(command, edit, options, expected):
    edited(**edit)
    assert "warning" not in run(command(options)).stderr
    tex = read_tex("b.tex")
    assert (tex.indices.tolist(), tex.key) == ([expected], expected[3])


@pytest.mark.parametrize("clear", [{}, {"transparency": 3}])
@pytest.mark.parametrize("options, key", [("", 0), ("--transparent 255", 255)])
def test_holes_stay_holes_when_the_pink_moves(clear, options, key):
    edited(swap=[(0, 255)])
    tex = converted(save_indexed("a.png", [[255, 40, 0]], **clear), "-p new.pal", options)
    assert tex.key == key and (tex.indices == key).tolist() == [[True, False, False]]


def test_removed_entries_get_one_warning_for_the_batch():
    write("new.pal", np.vstack([DESERT[:64], DESERT[80:], np.zeros((16, 3), np.uint8)]))
    for name in "abcde":
        save_indexed(f"art/{name}.png", [[70, 70, 72, 40]])
    (warning,) = run_json("convert art -p new.pal -o out")["warnings"]
    assert "entries 70,72, so 15 pixels in 5 pictures" in warning
    nearest = converted(save("one.png", [DESERT[[70, 70, 72, 40]]]), "-p new.pal")
    assert (read_tex("out/a.tex").indices == nearest.indices).all()


@pytest.mark.parametrize("command", [by_convert, by_remap])
def test_keep_colors_matches_the_old_colors_and_glow_stays_glow(command):
    edited(recolor=[70, 245], swap=[(40, 100)])
    assert "warning" not in run(command(f"{GLOW} --keep-colors")).stderr
    moved, wall, lamp, hole = read_tex("b.tex").indices[0]
    nearest = converted(save("one.png", [DESERT[[70]]]), "-p new.pal", GLOW).indices[0, 0]
    assert (moved, wall, hole) == (100, nearest, 255) and lamp in (244, 246)


def test_a_twin_that_is_put_to_another_use_gives_its_pixels_to_the_other():
    colors = DESERT.copy()
    colors[200] = colors[40]
    edited(recolor=[200])
    picture = save_indexed("a.png", [[200, 40]], colors)
    assert "warning" not in run("convert", picture, "-p new.pal -o a.tex").stderr
    assert read_tex("a.tex").indices.tolist() == [[40, 40]]


@pytest.mark.parametrize("factor", [0.6, 0.8, 0.9])
def test_a_darkened_grey_ramp_is_not_taken_for_a_moved_one(factor):
    colors = DESERT.copy()
    colors[16:48] = np.arange(252, 0, -8)[:, None]
    picture = save_indexed("a.png", [range(16, 48)], colors)
    colors[16:48] = np.rint(colors[16:48] * factor / 4) * 4
    indices = converted(picture, "-p", write("new.pal", colors)).indices
    assert indices.tolist() == [list(range(16, 48))]


def test_a_table_of_its_own_is_only_colors():
    colors = np.random.default_rng(1).integers(0, 256, (256, 3))
    colors[40], colors[9] = DESERT[40] + 3, DESERT[245]
    indices = np.arange(256).reshape(16, 16)
    said = run("convert", save_indexed("a.png", indices, colors), "-p desert -o a.tex", GLOW)
    true_color = converted(save("b.png", colors[indices]), "-p desert", GLOW)
    assert "warning" not in said.stderr and (read_tex("a.tex").indices == true_color.indices).all()


@pytest.fixture
def lamp():
    """A twin, a fullbright and a hole, each 4 pixels square."""
    colors = DESERT.copy()
    colors[200] = colors[40]
    write("twins.pal", colors)
    indices = np.kron([[200, 245, 255]], np.ones((4, 4), int))
    run("convert", save_indexed("lamp.png", indices, colors), "-p twins.pal -o lamp.tex")
    return indices


@pytest.mark.parametrize("name", ["lamp.png", "lamp.tex"])
def test_scaling_repeats_indices(lamp, name):
    larger = converted(name, "-p twins.pal --scale 3", GLOW).indices
    assert (larger == np.kron(lamp, np.ones((3, 3)))).all()
    assert (converted(name, "-p twins.pal --scale 0.5", GLOW).indices == lamp[::2, ::2]).all()


@pytest.mark.parametrize("name", ["lamp.png", "lamp.tex"])
@pytest.mark.parametrize("options", ["--contrast 0.7", "--sharpen 2", "--scale 1.5 --exposure -1"])
def test_holes_and_glow_outlast_any_adjustment(lamp, name, options):
    wall, glow, hole = np.hsplit(converted(name, "-p twins.pal", GLOW, options).indices, 3)
    assert (wall < 240).all() and np.isin(glow, range(240, 255)).all() and (hole == 255).all()


PROJECT = """version = 1
palette = "game.pal"
fullbright = "glow"
[ranges]
glow = "240-254"
[[convert]]
input = "art"
output = "out"
"""


@pytest.fixture
def project():
    write("game.pal", DESERT)
    write("palkiln.toml", PROJECT)
    save_indexed("art/drawn.png", ART)
    run("convert art/drawn.png -p game.pal --mips 2 -o art/old.tex")
    assert run("build").stderr.count("\n") == 1


def build_after(**edit):
    write("game.pal", read(edited(**edit)))
    return run("build").stderr


def test_a_build_carries_tex_files_through_several_edits(project):
    said = build_after(nudge=[245])
    assert "game.pal changed: 245 recoloured; 2 files changed, and no pixel" in said
    assert "warning" not in said + build_after(nudge=[245], swap=[(40, 100), (255, 1)])
    old, new = read_tex("art/old.tex"), read_tex("out/old.tex")
    assert new.indices.tolist() == read_tex("out/drawn.tex").indices.tolist() == [[100, 70, 245, 1]]
    assert ((new.levels[1] == 1) == (old.levels[1] == 255)).all()
    assert "changed:" not in run("build").stderr


def test_a_build_says_what_an_edit_cost(project):
    write("game.pal", np.vstack([DESERT[:64], np.zeros((16, 3), np.uint8), DESERT[80:]]))
    said = run("build").stderr
    assert "64-79 removed" in said and "the palette lacks the colour of 2 pixels" in said
    assert said.count("warning") == 1


def test_edit_sets_and_moves_and_prints_the_line_that_carries_art():
    said = run("palette edit desert --set 70=005aff --move 240-255:32 -o new.pal", GLOW)
    colors = DESERT.copy()
    colors[70] = [0, 90, 255]
    assert read("new.pal") == colors[np.r_[0:32, 240:256, 32:240]].tobytes()
    assert "--fullbright are now at 32-46" in said.stderr

    save_indexed("ART/a.png", ART)
    assert "warning" not in run(*map(Path, shlex.split(said.stdout.splitlines()[-1])[1:])).stderr
    assert read_tex("remapped/a.tex").indices.tolist() == [[56, 86, 37, 47]]


@pytest.mark.parametrize(
    "edit, cause",
    [("--set 9=000000", "gap"), ("--set 1", "INDEX=RRGGBB"), ("--move 0-1:2", "past the palette")],
)
def test_edit_refuses_what_does_not_fit(edit, cause):
    write("a.hex", "000000\n808080\nffffff\n")
    assert cause in run("palette edit a.hex -o b.hex", edit, status=2).stderr


def test_keeping_indices_warns_if_their_colors_have_moved():
    edited(swap=[(40, 100)])
    assert "moved the colours of its indices 40" in run(by_convert("--keep-indices")).stderr
    assert read_tex("b.tex").indices.tolist() == ART
