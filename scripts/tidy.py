"""Runs clang-tidy on everything that a build compiles: `tidy.py BUILD_FOLDER`.

A unit that passed is not checked again until it, a file of ours that it includes, or the
settings change.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def with_headers(path: Path, found: set[Path]) -> set[Path]:
    found.add(path)
    for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
        for folder in (path.parent, ROOT / "lib", ROOT / "lib/runtime", ROOT / "tests"):
            if (folder / name).is_file() and folder / name not in found:
                with_headers(folder / name, found)
    return found


def check(build: Path, source: Path, command: str) -> bool:
    settings = [p for folder in source.parents if (p := folder / ".clang-tidy").is_file()]
    digest = hashlib.sha256(command.encode())
    for path in sorted(with_headers(source, set())) + settings:
        digest.update(path.read_bytes())
    stamp = build / "tidy" / digest.hexdigest()
    if stamp.exists():
        return True
    result = subprocess.run(
        ["clang-tidy", "--quiet", "-p", stamp.parent, source], capture_output=True, text=True
    )
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    units = json.loads((build / "compile_commands.json").read_text())
    units = [u for u in units if not Path(u["file"]).name.startswith("embedded_")]  # Only data.
    for unit in units:  # Clang does not know all of GCC's warnings.
        unit["command"] = unit["command"].replace(" -Werror", "")
    (build / "tidy").mkdir(exist_ok=True)
    (build / "tidy/compile_commands.json").write_text(json.dumps(units))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda u: check(build, Path(u["file"]), u["command"]), units))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} units pass")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
