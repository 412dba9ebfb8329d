"""Runs the commands that the manual and --help show."""

import re
import shutil
import subprocess

import numpy as np
import pytest

from support import BUILD, DESERT, FREEDOOM, ROOT, SPRITE, STILLS, read, run, save, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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


def links_in(text):
    return re.findall(r"\]\(([^)#:]+)[)#]", text)


def run_lines(text):
    """Returns what they print."""
    printed = ""
    for line in commands_in(text):
        if "--watch" not in line and not line.startswith("palkiln studio"):  # They never end.
            result = subprocess.run(
                line, shell=True, capture_output=True, env={"PATH": BUILD / "bin"}
            )
            assert result.returncode == 0, (line, result.stderr)
            printed += (result.stdout + result.stderr).decode()
    return printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_work_and_its_links_lead_somewhere(page):
    text = page.read_text()
    if page.name == "tutorial.md":
        shutil.copytree(SPRITE.parent, "renders/walk", dirs_exist_ok=True)
    printed = run_lines("".join(blocks_in(text, "sh")))
    for shown in blocks_in(text, "text"):
        assert set(shown.splitlines()) <= set(printed.splitlines())
    if page.name == "recipes.md":
        assert "\n".join(blocks_in(text, "toml")).encode() == read("recipes/sandstone.toml")
    else:
        for project in blocks_in(text, "toml"):
            if "[[ramp]]" in project:
                run("palette show", write("shown.toml", project))
            elif "[[blender]]" not in project:  # The add-on's tests build such a project.
                run("build", write("shown.toml", project))
    for target in links_in(text):
        assert (page.parent / target).exists(), target


def test_nothing_that_the_pages_show_escapes_those_checks():
    text = "".join(page.read_text() for page in PAGES)
    checked = commands_in("".join(blocks_in(text, "sh")))
    assert checked == commands_in("".join(text.split("```")[1::2])) and len(checked) > 10
    assert len(blocks_in(text, "toml")) == text.count("```toml") > 0
    assert len(links_in(text)) == text.count("](") - text.count("](#") - text.count("](http") > 0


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
