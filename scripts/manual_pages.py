"""Follows the tutorial or a task's page as its reader would, in a copy of docs/example.

Run as `manual_pages.py PALKILN`, it draws the pictures of those pages anew: what a page's commands
write as out/NAME.png or out/NAME.ppm becomes docs/pictures/NAME.png, if the page shows that.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGES = [DOCS / "tutorial.md", *sorted(DOCS.glob("tasks/*.md"))]
NEVER_ENDS = r"^(chocolate-doom|palkiln studio|.* --watch).*"


def follow(page: Path, folder: Path, palkiln: Path, has_blender: bool = True) -> str:
    """Returns what the commands print. A TOML block is saved if its first line names a file."""
    shutil.copytree(DOCS / "example", folder, ignore=shutil.ignore_patterns("out", ".palkiln"))
    shutil.copy(ROOT / "lib/runtime/palkiln_tex.h", folder)
    (folder / "freedoom2.wad").symlink_to("/usr/share/games/doom/freedoom2.wad")
    script = ""
    for language, text in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL):
        file = re.match(r"# (Add to )?(\S+\.toml)\n", text)
        if "blender" in text and not has_blender:
            script += "cp -r ../renders/fennec frames\n" if file else ""
        elif language == "sh":
            script += re.sub(NEVER_ENDS, "", text, flags=re.MULTILINE)
        elif file:
            script += f"cat {'>>' if file[1] else '>'} {file[2]} <<'END'\n{text}END\n"
    result = subprocess.run(
        ["sh", "-ec", script],
        cwd=folder,
        env={**os.environ, "PATH": f"{palkiln.parent}:{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if result.returncode != 0:
        raise RuntimeError(f"{page.name}: {result.stdout}")
    return result.stdout


def draw_pictures(page: Path, palkiln: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print(follow(page, Path(scratch, "example"), palkiln))
        for name in re.findall(r"pictures/(\w+)\.png", page.read_text()):
            for made in Path(scratch).glob(f"**/out/{name}.p[np][gm]"):
                picture = Image.open(made)
                zoom = 2 if picture.width <= 512 else 1
                size = zoom * picture.width, zoom * picture.height
                picture.resize(size, 0).save(DOCS / f"pictures/{name}.png", optimize=True)


if __name__ == "__main__":
    for one in PAGES:
        draw_pictures(one, Path(sys.argv[1]).resolve())
