import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import (
    DESERT,
    ROOT,
    SPRITE,
    WALK,
    command_line,
    error_of,
    files_in,
    read,
    run,
    run_json,
    save,
    write,
)

PROJECT = """palette = "game.pal"
transparent = 255

[[convert]]
input = ["renders"]
output = "out/sprites"
trim = true

[[colormap]]
output = "out/colormap.bin"
hue-shift = 12
"""
OTHER = WALK / "walk_d5_0003.png"


@pytest.fixture(autouse=True)
def project():
    write("palkiln.toml", PROJECT)
    write("game.pal", DESERT)
    write("renders/a.png", read(SPRITE))
    write("renders/deep/b.png", read(OTHER))


def made(*options):
    return {item["output"]: item["reason"] for item in run_json("build", *options)["made"]}


def stamps(folder="out"):
    return {
        path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path(folder).rglob("*.*")
    }


def test_a_build_gives_what_the_commands_give_and_the_colormap_goes_first():
    assert list(made()) == ["out/colormap.bin", "out/sprites/a.tex", "out/sprites/deep/b.tex"]
    run("convert renders -p game.pal --trim -o plain/sprites")
    run("colormap -p game.pal --hue-shift 12 -o plain/colormap.bin")
    assert all(read(f"out/{name}") == read(f"plain/{name}") for name in files_in("plain"))


def test_freshness_goes_by_contents():
    made()
    write("renders/a.png", read(SPRITE))
    write("palkiln.toml", "# A remark.\n" + PROJECT)
    assert made() == {}
    before = os.stat("renders/a.png")
    write("renders/a.png", read(OTHER))
    os.utime("renders/a.png", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert made() == {"out/sprites/a.tex": "renders/a.png changed"}
    write("palkiln.toml", PROJECT.replace("12", "20"))
    assert made() == {"out/colormap.bin": "its options changed"}
    write("out/colormap.bin", bytes(8192))
    os.remove("out/sprites/a.tex")
    assert [reason.split(" ", 1)[1] for reason in made().values()] == [
        "is not as it was written",
        "is missing",
    ]
    assert "made out/colormap.bin: --force" in run("build --force --explain").stdout


def test_an_output_whose_bytes_would_not_change_is_not_touched():
    made()
    before = stamps("out/sprites")
    edited = DESERT.copy()
    edited[222] += 1  # A blue that the sprites do not use.
    write("game.pal", edited)
    assert set(made().values()) == {"the palette changed"}
    assert stamps("out/sprites") == before


def test_only_our_own_unchanged_outputs_are_removed():
    write("renders/c.png", read(SPRITE))
    made()
    write("out/sprites/mine.tex", "by hand")
    write("out/sprites/c.tex", "retouched")
    os.remove("renders/a.png")
    os.remove("renders/c.png")
    made()
    assert files_in("out/sprites") == ["c.tex", "deep/b.tex", "mine.tex"]
    write("palkiln.toml", PROJECT.replace("out/", "new/"))
    made()
    assert "colormap.bin" in files_in("out") and "sprites/deep/b.tex" in files_in("out")
    os.remove("renders/deep/b.png")
    assert "no pictures" in run("build").stderr
    assert files_in("new") == ["colormap.bin"]


def test_a_broken_file_keeps_the_last_good_outputs():
    made()
    before = stamps()
    write("renders/a.png", read(SPRITE)[:500])
    assert "renders/a.png" in error_of("build")
    os.remove("game.pal")
    assert error_of("build").count("game.pal") == 1
    assert stamps() == before


def test_check_writes_nothing():
    assert "stale" in error_of("build --check")
    assert not os.path.exists("out") and not os.path.exists(".palkiln")
    made()
    shutil.rmtree(".palkiln")
    run("build --check")
    made()
    os.remove("renders/a.png")
    before = stamps(".")
    assert "a.png is gone" in error_of("build --check")
    assert stamps(".") == before


@pytest.mark.parametrize("damage", [lambda b: b[:90], lambda b: b[:-1] + b"!", lambda b: b""])
def test_a_damaged_cache_means_a_rebuild(damage):
    made()
    write(".palkiln/palkiln.toml.cache", damage(read(".palkiln/palkiln.toml.cache")))
    assert len(made()) == 3 and made() == {}


def test_builds_at_once_do_the_work_once():
    builds = [
        subprocess.Popen(command_line(["build --explain -q"]), stdout=subprocess.PIPE)
        for _ in range(4)
    ]
    assert b"".join(build.communicate()[0] for build in builds).count(b"made out") == 3
    assert {build.returncode for build in builds} == {0}


def test_paths_start_from_the_file_and_a_project_can_move():
    made()
    os.mkdir("moved [1]")
    for name in set(os.listdir()) - {"moved [1]"}:
        shutil.move(name, "moved [1]")
    assert made(Path("moved [1]")) == {} and made(Path("moved [1]/palkiln.toml").resolve()) == {}


def test_a_table_runs_after_the_one_whose_output_it_reads():
    write(
        "palkiln.toml",
        """palette = "out/fit.pal"
        [[convert]]
        input = "out/tex/deep/*.tex"
        output = "out/png"
        format = "png"
        [[convert]]
        input = "renders"
        output = "out/tex"
        [[palette-fit]]
        input = "renders"
        output = "out/fit.pal"
        colors = 16""",
    )
    assert list(made()) == ["out/fit.pal", "out/tex/a.tex", "out/tex/deep/b.tex", "out/png/b.png"]
    assert made() == {}


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("trim", "trimm", 'line 7: there is no key "trimm" in [[convert]]; the nearest is "trim"'),
        ("trim = true", "shades = 8", "this one belongs in [[colormap]]"),
        ("hue-shift", "hue_shift", 'the nearest is "hue-shift"'),
        ("[[colormap]]", "[[colourmap]]", 'line 9: there is no key "colourmap" at the top'),
        ("true", '"yes"', "line 7: trim: found a string; expected true or false"),
        ("12", "999", "line 11: hue-shift: found"),
        ("255", "300", "line 2: transparent"),
        ('output = "out/colormap.bin"', "", 'line 9: [[colormap]] needs the key "output"'),
        ("transparent = 255", "version = 2", "version 2"),
        ('"game.pal"', '"game.pal', "line 1: this is not valid TOML"),
        ("out/colormap.bin", "out/sprites/a.tex", "also the output"),
        ("transparent", "a" + ".a" * 99999, "line 2"),
    ],
    ids=range(12),
)
def test_a_mistake_is_named_with_its_line_before_anything_is_written(old, new, words):
    write("palkiln.toml", PROJECT.replace(old, new))
    assert words in error_of("build")
    assert not os.path.exists("out")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_project_saved_on_windows(encoding):
    write("palkiln.toml", PROJECT.replace("\n", "\r\n").encode(encoding))
    assert len(made()) == 3


def test_init_starts_a_project_and_never_overwrites_one():
    assert "already" in error_of("init")
    assert read("palkiln.toml").decode() == PROJECT
    run("init new -p game.pal")
    assert list(made("new")) == ["new/out/colormap.bin", "new/out/palette.pal"]


def test_the_example_builds():
    shutil.copytree(ROOT / "docs/example", "example", ignore=shutil.ignore_patterns("out", ".*"))
    assert "example/out/sprites/walk_d7_0006.tex" in made("example")


def test_a_renamed_input_folder_costs_no_outputs():
    made()
    os.rename("renders", "elsewhere")
    assert "renders" in error_of("build")
    assert files_in("out/sprites") == ["a.tex", "deep/b.tex"]


def test_an_atlas_follows_its_frames_names_and_owns_its_page():
    atlas = 'palette = "desert"\n[[atlas]]\noutput = "out/a.json"\n'
    write("palkiln.toml", atlas + 'input = "renders/deep"')
    made()
    os.remove("renders/a.png")
    write("palkiln.toml", atlas + 'input = "renders"')
    assert list(made()) == ["out/a.json"]
    write("palkiln.toml", atlas + 'input = "renders"\n[[preview]]\noutput = "out/a.png"')
    assert "also the output" in error_of("build")


def test_text_that_is_not_ascii_needs_its_quotes():
    write("palkiln.toml", "# C'est ça.\n" + PROJECT.replace("out/colormap", "out/été"))
    assert "out/été.bin" in made()
    write("palkiln.toml", PROJECT.replace('"game.pal"', "été"))
    assert "line 1: this is not valid TOML" in error_of("build")


def test_values_that_would_run_together_are_different_options():
    run("convert renders/a.png -p desert -o a.tex")
    remap = (
        '[[palette-remap]]\ninput = "a.tex"\nfrom = "desert"\npalette = "desert"\noutput = "out"'
    )
    write("palkiln.toml", remap + '\nmap = ["1:2", "13:4"]')
    made()
    write("palkiln.toml", remap + '\nmap = ["1:21", "3:4"]')
    assert made() == {"out/a.tex": "its options changed"}


def test_a_preview_follows_its_glow_masks():
    preview = '[[preview]]\nwalls = "wall.png"\nfullbright = "224-254"\noutput = "out/view.png"'
    write("palkiln.toml", 'palette = "desert"\n' + preview)
    save("wall.png", np.full((8, 8, 3), 200))
    made()
    for level, reason in ((0, "its list of inputs changed"), (255, "wall_glow.png changed")):
        save("wall_glow.png", np.full((8, 8, 3), level))
        assert made() == {"out/view.png": reason}
