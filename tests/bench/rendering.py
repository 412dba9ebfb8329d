"""The wait from a saved .blend to its sprites."""

import os
import shutil
import subprocess
from pathlib import Path

from timing import Bench, Command
from workloads import ROOT


def blender(bench: Bench) -> None:
    if not shutil.which("blender"):
        print("\nThe part `blender` needs Blender on the PATH.")
        return
    start: Command = ["blender", "-b", "--factory-startup", "--python-exit-code", "1"]
    model = ROOT / "docs/example/models/fennec.py"
    subprocess.run([*start, "-P", model], cwd=bench.work, check=True, capture_output=True)

    def running(script: Path, *words: str | Path) -> Command:
        quietly = ["sh", "-c", 'exec "$@" 2>&1', "sh"]
        return [*quietly, *start, bench.work / "fennec.blend", "-P", script, "--", *words]

    def through(addon: Path) -> Command:
        return running(
            addon / "headless.py",
            *("--glow", "-o", bench.out / "renders", "--convert", bench.out / "sprites"),
            *("--palkiln", bench.palkiln, "-p", "desert"),
            "--convert-options=--trim --fullbright 152-155",
        )

    commands = {
        "palkiln": through(ROOT / "tools/blender/palkiln_sprites"),
        "Blender, plain frames": running(Path(__file__).with_name("blender_peer.py"), bench.out),
    }
    if older := os.environ.get("OLDER_ADDON"):
        commands["the older add-on"] = through(Path(older))
    bench.race("From the fennec's .blend to 32 sprites of 64x64, in Cycles.", commands)
