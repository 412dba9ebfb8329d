"""Runs the commands that the manual and --help show."""

import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from support import BUILD, DESERT, FREEDOOM, PALKILN, ROOT, SPRITE, STILLS
from support import read, rgba, run, save, write

sys.path.append(str(ROOT / "scripts"))
from manual_pages import PAGES as WALKS, follow  # noqa: E402

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.fixture(autouse=True)
def the_files_that_examples_speak_of():
    write("renders/cat.png", read(SPRITE))
    for name in ("walk_d1_0001.png", "walk_d1_0002.png"):
        write(f"renders/walk/{name}", read(SPRITE))
    write("renders/stills/cat_512.png", read(STILLS / "cat_512.png"))
    write("mod/sprites/TROOA1.png", read(SPRITE))
    save("textures/wall.png", np.full((16, 16, 3), 90))
    for name in ("game.pal", "old.pal"):
        write(name, DESERT)
    shutil.copy(FREEDOOM, ".")
    write("renders/walk/walk_d0_0001.png", read(SPRITE))
    for folder in ("recipes", "effects", "renders/fennec"):
        shutil.copytree(ROOT / "docs/example" / folder, folder)


def commands_in(text):
    return re.findall(r"^ *(palkiln .*)", text.replace("\\\n", ""), re.MULTILINE)


def blocks_in(text, language):
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def run_lines(text):
    for line in commands_in(text):
        if "--watch" not in line and not line.startswith("palkiln studio"):  # They never end.
            result = subprocess.run(
                line, shell=True, capture_output=True, env={"PATH": BUILD / "bin"}
            )
            assert result.returncode == 0, (line, result.stderr)


@pytest.mark.parametrize("page", [p for p in PAGES if p not in WALKS], ids=lambda page: page.name)
def test_a_reference_pages_commands_work(page):
    text = page.read_text()
    run_lines("".join(blocks_in(text, "sh")))
    for project in blocks_in(text, "toml"):
        if "[[ramp]]" in project:
            run("palette show", write("shown.toml", project))
        elif "[[blender]]" not in project:  # The tutorial builds such a project.
            run("build", write("shown.toml", project))


@pytest.mark.parametrize("page", WALKS, ids=lambda page: page.name)
def test_a_reader_can_follow_the_page(page, tmp_path):
    text = page.read_text()
    if "[[blender]]" in text and not shutil.which("blender"):
        pytest.skip("needs Blender")
    printed = follow(page, tmp_path / "example", PALKILN)
    for shown in blocks_in(text, "text"):
        assert set(shown.splitlines()) <= set(printed.splitlines())
    assert "![" in text


def test_the_tutorial_without_blender_ends_with_a_red_sprite_that_darkens(tmp_path):
    follow(WALKS[0], tmp_path / "example", PALKILN, has_blender=False)
    figures = np.split(rgba("example/game/out/lit.ppm")[..., :3].astype(int), 4, axis=1)
    assert (np.diff([figure.sum() for figure in figures]) < 0).all()
    red, green, blue = figures[0].reshape(-1, 3).T
    assert (red > 3 * np.maximum(green, blue)).sum() > 50


def test_the_wall_that_is_built_in_steps_is_the_examples():
    steps = blocks_in((ROOT / "docs/tasks/wall.md").read_text(), "toml")
    assert "\n".join(steps).encode() == read("recipes/sandstone.toml")


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_to_its_heading(page):
    for target, heading in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", file.read_text().lower(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
            assert heading in anchors, (target, heading)


def test_nothing_that_the_pages_show_escapes_those_checks():
    text = "".join(page.read_text() for page in PAGES)
    checked = commands_in("".join(blocks_in(text, "sh")))
    assert checked == commands_in("".join(text.split("```")[1::2])) and len(checked) > 10
    assert len(blocks_in(text, "toml")) == text.count("```toml") > 0


def test_the_examples_in_help():
    run("convert textures/wall.png -p game.pal -o wall.tex")
    run("convert textures -p game.pal -o out")
    run("palette convert desert -o game.aseprite --format gpl")
    run("palette convert desert -o game.gpl")
    for family in ("", "palette"):
        listing = run(family, "--help").stdout.split("Commands")[1]
        names = re.findall(r"^  (\w+)  ", listing, re.MULTILINE)
        assert "convert" in names
        for name in names:
            examples = run(family, name, "--help").stdout.split("Examples:")[1].split("\n\n")[0]
            assert commands_in(examples), name
            if name != "palette":
                run_lines(examples)
