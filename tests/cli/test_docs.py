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
    for name in ("walk/walk_d1_0001.png", "walk/walk_d1_0002.png", "cat.png"):
        write(f"renders/{name}", read(SPRITE))
    write("renders/stills/cat_512.png", read(STILLS / "cat_512.png"))
    write("mod/sprites/TROOA1.png", read(SPRITE))
    save("textures/wall.png", np.full((16, 16, 3), 90))
    for name in ("game.pal", "old.pal"):
        write(name, DESERT)
    shutil.copy(FREEDOOM, ".")


def run_lines(text):
    for line in re.findall(r"^ *(palkiln .*)", text.replace("\\\n", ""), re.MULTILINE):
        if "--watch" not in line:
            result = subprocess.run(
                line, shell=True, capture_output=True, env={"PATH": BUILD / "bin"}
            )
            assert result.returncode == 0, (line, result.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_work_and_its_links_lead_somewhere(page):
    text = page.read_text()
    run_lines("".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)))
    for project in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        run("build", write("shown.toml", project))
    for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / target).exists(), target


def test_the_c_example_is_the_file_that_is_tested():
    (shown,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/engines.md").read_text(), re.DOTALL)
    assert shown in (ROOT / "docs/example/draw.c").read_text()


def test_the_examples_in_help():
    run("convert textures/wall.png -p game.pal -o wall.tex")
    run("convert textures -p game.pal -o out")
    run("palette convert desert -o game.aseprite --format gpl")
    run("palette convert desert -o game.gpl")
    for family in ("", "palette"):
        for name in re.findall(
            r"^  (\w+)  ", run(family, "--help").stdout.split("Commands")[1], re.MULTILINE
        ):
            if name != "palette":
                run_lines(run(family, name, "--help").stdout.split("Examples:")[1].split("\n\n")[0])
