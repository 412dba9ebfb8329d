"""Files that people stored with a release. Never make these again: add new ones beside them."""

import os
import shutil

import pytest

from atlas_support import load_atlas
from support import DATA, error_of, files_in, needs_git, read, read_tex, run, run_json, write
from team_support import Clone


def take(release):
    shutil.copytree(DATA / f"stored-{release}", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("name, options", [("sprite.tex", "--column-major"), ("array.tex", "")])
def test_a_texture_opens_whole(name, options):
    take("1.0")
    assert run_json("convert", name, "-p desert -o again.tex", options)["warnings"] == []
    assert read("again.tex") == read(name)


def test_an_atlas_keeps_its_layout():
    take("1.0")
    before = load_atlas("atlas.json")[1]
    run(
        "atlas art -p desert --trim --rotate --max-size 16x16 --origin 8,15",
        "--keep-layout -o atlas.json",
    )
    after = load_atlas("atlas.json")[1]
    assert len(before) == 3 and all(before[name].items() <= after[name].items() for name in before)


def test_a_project_builds():
    take("1.0")
    run("build")
    assert {"colormap.bin", "sprites/walk_1.tex", "atlas.json", "look.cube"} <= set(files_in("out"))


def test_ramps_and_recipes_that_move_give_the_same_bytes():
    take("2.0")
    assert run_json("build")["warnings"] == []
    assert files_in("out") == files_in("built") and len(files_in("out")) == 11
    assert all(read(f"out/{name}") == read(f"built/{name}") for name in files_in("out"))


def test_the_lock_knows_where_the_entries_of_older_art_are():
    """It was drawn as 1, 9, 12 and 16, before the first two ramps changed places."""
    take("2.0")
    run("build")
    for name in ("drawn", "baked", "lump"):
        assert read_tex(f"out/{name}.tex").indices[0, ::2].tolist() == [5, 1, 12, 16]


def test_a_lock_of_version_1_becomes_facts_that_go_on_serving():
    take("2.0")
    run("build")
    assert b"\nversion 2\n" in read("palkiln.lock")
    for name in (".palkiln", "out"):
        shutil.rmtree(name)
    run("build")
    assert all(read(f"out/{name}") == read(f"built/{name}") for name in files_in("out"))


def test_a_conflict_between_the_two_versions_of_the_lock_keeps_both_sides():
    take("2.0")
    old, lump = read("palkiln.lock"), read("art/lump.lmp")
    write("palkiln.lock", b"".join(line for line in old.splitlines(True) if b"lump" not in line))
    os.remove("art/lump.lmp")
    run("build")
    write("palkiln.lock", b"<<<<<<< a\n%b=======\n%b>>>>>>> b\n" % (read("palkiln.lock"), old))
    write("art/lump.lmp", lump)
    run("build")
    assert read("out/lump.tex") == read("built/lump.tex")


def test_without_git_a_lump_that_only_stray_lines_of_version_1_know_is_asked_about():
    take("2.0")
    old, lump = read("palkiln.lock"), read("art/lump.lmp")
    write("palkiln.lock", b"".join(line for line in old.splitlines(True) if b"lump" not in line))
    os.remove("art/lump.lmp")
    run("build")
    write("palkiln.lock", read("palkiln.lock") + old)
    write("art/lump.lmp", lump)
    assert "art/lump.lmp: palkiln.lock cannot tell" in error_of("build")


@needs_git
@pytest.mark.parametrize("way", ["markers", "union", "ours", "deleted"])
def test_a_branch_with_a_lock_of_version_1_merges_with_one_that_has_version_2(way):
    """The older branch still has the lump that the newer one has never seen."""
    take("2.0")
    old, lump, clone = read("palkiln.lock"), read("art/lump.lmp"), Clone(".")
    write(".gitignore", "out\n")
    write("palkiln.lock", b"".join(line for line in old.splitlines(True) if b"lump" not in line))
    os.remove("art/lump.lmp")
    clone.git("init", "-b", "main")
    clone.commit()
    clone.git("switch", "-c", "older")
    write("palkiln.lock", old)
    write("art/lump.lmp", lump)
    clone.commit()
    clone.git("switch", "main")
    run("build")
    clone.commit()
    ours = read("palkiln.lock")
    clone.git("merge", "older", must=False)
    if way != "markers":
        write("palkiln.lock", {"union": ours + old, "ours": ours, "deleted": ""}[way])
    run("build")
    assert read("out/lump.tex") == read("built/lump.tex")


def test_a_lock_of_version_2_a_frames_passes_and_a_ramp_from_one_color_give_the_same_bytes():
    take("3.0")
    lock = read("palkiln.lock")
    assert run_json("build")["warnings"] == []
    assert files_in("out") == files_in("built") and read("palkiln.lock") == lock
    assert all(read(f"out/{name}") == read(f"built/{name}") for name in files_in("out"))


def test_a_lock_of_version_2_knows_where_the_entries_of_older_art_are():
    """It was drawn as 1, 9, 12 and 16, before the first two ramps changed places."""
    take("3.0")
    run("build")
    for name in ("drawn", "baked", "lump"):
        assert read_tex(f"out/{name}.tex").indices[0, ::2].tolist() == [5, 1, 12, 16]


def test_a_stored_frame_keeps_its_materials():
    take("3.0")
    run("convert frames/fennec.png -p game.toml --material cloth=team -o tied.tex")
    run("convert frames/fennec.png -p game.toml -o free.tex")
    team = range(19, 27)  # A reserved ramp, which only a tie can give.
    assert sum(index in team for index in read_tex("tied.tex").indices.ravel()) > 100
    assert not any(index in team for index in read_tex("free.tex").indices.ravel())
