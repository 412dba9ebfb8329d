"""Makes the studio's one file: `assemble.py EMSCRIPTEN_SCRIPT OUTPUT`."""

import base64
import gzip
import io
import re
import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
FOLDERS = [HERE, HERE / "worker", HERE.parent / "page", ROOT / "lib/palkiln/report/page"]
SHELL = ["storage.js", "disk_folder.js", "open_project.js", "projects.js", "shell.js"]
EXAMPLE = ROOT / "docs/example"
# The page is to stay small, so it takes only some of the example's renders.
LEFT_OUT = r"(out|\.palkiln)/|.*__pycache__|renders/(walk/.*[246]\.png|fennec/.*_d0_|stills/cat)"


def example_zip() -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path in sorted(EXAMPLE.rglob("*")):
            name = path.relative_to(EXAMPLE).as_posix()
            if path.is_file() and not re.match(LEFT_OUT, name):
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
    return zipped.getvalue()


def as_address(contents: bytes) -> str:
    """What `carried` in open_project.js reads."""
    return "data:;base64," + base64.b64encode(gzip.compress(contents, mtime=0)).decode()


def source(name: str) -> str:
    return next(p for folder in FOLDERS if (p := folder / name).exists()).read_text("utf-8")


def expand(name: str, made: dict[str, str]) -> str:
    """As `assemble_page` does, this puts the file NAME in place of each {{NAME}} in a page."""
    if name in made:
        return made[name]
    if not name.endswith(".html"):
        return source(name)
    return re.sub(r"{{(.*?)}}", lambda found: expand(found[1], made), source(name))


def main(script: Path, output: Path) -> None:
    made = {
        "shell.js": "".join(map(source, SHELL)),
        "emscripten.js": script.read_text("utf-8"),
        "program": as_address(script.with_suffix(".wasm").read_bytes()),
        "example": as_address(example_zip()),
    }
    output.write_text(expand("studio.html", made), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
