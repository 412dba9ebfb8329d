"""Files that people stored with release 1.0. Never make these again: add new ones beside them."""

import shutil

import pytest

from atlas_support import load_atlas
from support import DATA, files_in, read, run, run_json


@pytest.fixture(autouse=True)
def stored():
    shutil.copytree(DATA / "stored-1.0", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("name, options", [("sprite.tex", "--column-major"), ("array.tex", "")])
def test_a_texture_opens_whole(name, options):
    assert run_json("convert", name, "-p desert -o again.tex", options)["warnings"] == []
    assert read("again.tex") == read(name)


def test_an_atlas_keeps_its_layout():
    before = load_atlas("atlas.json")[1]
    run(
        "atlas art -p desert --trim --rotate --max-size 16x16 --origin 8,15",
        "--keep-layout -o atlas.json",
    )
    after = load_atlas("atlas.json")[1]
    assert len(before) == 3 and all(before[name].items() <= after[name].items() for name in before)


def test_a_project_builds():
    run("build")
    assert {"colormap.bin", "sprites/walk_1.tex", "atlas.json", "look.cube"} <= set(files_in("out"))
