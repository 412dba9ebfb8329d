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


def test_recolored_entries_get_one_warning_for_the_batch():
    edited(recolor=[70, 72, 90])
    for name in "abcde":
        save_indexed(f"art/{name}.png", [[70, 70, 72, 40]])
    (warning,) = run_json("convert art -p new.pal -o out")["warnings"]
    assert "entries 70,72, so 15 pixels in 5 pictures" in warning and "--keep-indices" in warning
    nearest = converted(save("one.png", [DESERT[[70, 70, 72, 40]]]), "-p new.pal")
    assert (read_tex("out/a.tex").indices == nearest.indices).all()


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
    assert "game.pal changed: 245 nudged; 2 files changed, and no pixel" in said
    assert "warning" not in said + build_after(nudge=[245], swap=[(40, 100), (255, 1)])
    old, new = read_tex("art/old.tex"), read_tex("out/old.tex")
    assert new.indices.tolist() == read_tex("out/drawn.tex").indices.tolist() == [[100, 70, 245, 1]]
    assert ((new.levels[1] == 1) == (old.levels[1] == 255)).all()
    assert "changed:" not in run("build").stderr


def test_a_build_says_what_an_edit_cost(project):
    said = build_after(recolor=[70])
    assert "70 recoloured; 2 files changed, and the palette lacks the colour of 2 pixels" in said
    assert said.count("warning") == 1


def test_a_build_warns_of_a_range_that_lost_its_colors(project):
    moves = [(240 + i, 100 + i) for i in range(15)]
    said = build_after(swap=moves)
    assert (
        '"glow" (240-254) no longer holds the colours that it held: they are now at 100-114' in said
    )
    assert said.count("warning") == 1

    build_after()
    write("palkiln.toml", PROJECT.replace("240-254", "100-114"))
    assert "warning" not in build_after(swap=moves)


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


def move_and_build(move, options=""):
    run("palette edit game.pal -o next.pal --move", move)
    write("game.pal", read("next.pal"))
    return run("build", options).stderr


def test_a_range_is_followed_through_several_moves_until_it_is_accepted():
    write("game.pal", DESERT)
    write(
        "palkiln.toml",
        'palette = "game.pal"\n[ranges]\nred = "32-47"\n[[colormap]]\noutput = "a.bin"',
    )
    run("build")
    assert "now at 96-111" in move_and_build("32-47:96")
    assert "now at 100-115" in move_and_build("160-163:16")
    assert "now at 100-115" in run("build").stderr
    assert "warning" not in run("build --force").stderr + run("build").stderr


def test_a_build_warns_when_the_ramp_of_a_recipe_moves():
    write("game.pal", DESERT)
    write("wall.toml", 'size = [4, 4]\n[[layer]]\ncolor = "808080"\nramp = "32-47"')
    write("palkiln.toml", 'palette = "game.pal"\n[[compose]]\ninput = "wall.toml"\noutput = "out"')
    run("build")
    said = move_and_build("32-47:96")
    assert "ramp 32-47 of wall.toml" in said and "now at 96-111" in said


def test_keeping_indices_warns_if_their_colors_have_moved():
    edited(swap=[(40, 100)])
    assert "moved the colours of its indices 40" in run(by_convert("--keep-indices")).stderr
    assert read_tex("b.tex").indices.tolist() == ART
