"""The studio in one file, beside the native studio on one thread."""

import os
import subprocess
from pathlib import Path

from studio import make_project
from timing import Bench


def web(bench: Bench) -> None:
    page = bench.build / "web/palkiln.html"
    if not page.exists():
        print("\nThe part `web` needs scripts/test-web to have run.")
        return
    print(f"\nThe studio in one file, of {page.stat().st_size / 1e6:.2f} MB.", flush=True)
    make_project(bench)
    subprocess.run(
        ["node", Path(__file__).with_suffix(".js"), bench.out],
        env={**os.environ, "PALKILN_PAGE": str(page), "PALKILN_BUILD": str(bench.build)},
        check=True,
    )
