"""Quality, as the independent scorer in ../shared sees it."""

import json
import subprocess
import sys

import pytest

from support import SHARED, STILLS, WALK, needs_shared, read, run, write

pytestmark = needs_shared
FIGURES = ["mean_de2000", "turned_grey", "wrong_hue", "brighter_steps", "hue_jitter", "glowing"]


def score(*arguments):
    command = [sys.executable, SHARED / "score/score.py", *arguments]
    return json.loads(subprocess.check_output(command))


@pytest.mark.parametrize(
    "name, usable, limits",
    [
        ("freedoom_base.lmp", 256, [3.38, 150, 120, 0, 0.118, 15]),
        ("blasphemer_playpal.lmp", 256, [2.63, 60, 37, 0, 0.080, 4]),
        ("librequake_palette.lmp", 224, [2.00, 5, 5, 0, 0.070, 5]),
    ],
)
def test_the_ramp_solver(name, usable, limits):
    palette = SHARED / "palettes" / name
    run(
        "colormap -p",
        palette,
        "--hue-shift 0 --transparent none -o table.bin",
        "--fullbright 224-255" if usable < 256 else "",
    )
    figures = score("colormap", palette, "table.bin", "--usable", str(usable))
    assert all(figures[key] <= limit for key, limit in zip(FIGURES, limits)), figures


@pytest.mark.parametrize(
    "dither, on_walk, on_corridor", [("pattern", 3.85, 1.70), ("diffusion", 2.88, 1.85)]
)
def test_the_dithers(dither, on_walk, on_corridor):
    palette = SHARED / "palettes/freedoom_base.lmp"
    corridor = write("still/corridor.png", read(STILLS / "corridor_640x480.png")).parent
    run("convert", WALK, corridor, "-p", palette, "--transparent 255 -o out --dither", dither)
    walk = score("images", palette, WALK, "out")
    assert walk["blurred_de2000"] <= on_walk
    assert walk["flicker_percent"] == 0 or dither == "diffusion"
    assert score("images", palette, corridor, "out")["blurred_de2000"] <= on_corridor
