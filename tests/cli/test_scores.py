"""Quality, as the independent scorer in ../shared sees it."""

import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from support import (
    FREEDOOM,
    SHARED,
    STILLS,
    WALK,
    lumps_of,
    needs_shared,
    raw_palette,
    read,
    read_tex,
    run,
    save,
    write,
)

pytestmark = needs_shared
FIGURES = ["mean_de2000", "turned_grey", "wrong_hue", "brighter_steps", "hue_jitter", "glowing"]


def score(*arguments):
    command = [sys.executable, SHARED / "score/score.py", *arguments]
    return json.loads(subprocess.check_output(command))


@pytest.mark.parametrize(
    "name, usable, limits",
    [
        ("freedoom_base.lmp", 256, [3.42, 92, 70, 0, 0.125, 6]),
        ("blasphemer_playpal.lmp", 256, [2.63, 60, 37, 0, 0.088, 4]),
        ("librequake_palette.lmp", 224, [2.00, 5, 5, 0, 0.085, 5]),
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


def lit_score(name, words):
    """Freedoom's flats, converted to a palette and lit by one of its colormaps."""
    own, palette = SHARED / "palettes/freedoom_base.lmp", SHARED / "palettes" / name
    subprocess.check_call(
        [sys.executable, SHARED / "score/score.py", "flats", FREEDOOM, "flats.png"]
    )
    if palette != own:
        save("colors.png", raw_palette(own)[np.array(Image.open("flats.png"))])
        run("convert colors.png --transparent none -o flats.tex -p", palette)
        save("flats.png", read_tex("flats.tex").indices)
    run("colormap --hue-shift 0 --transparent none -o table.bin -p", palette, words)
    return score("lit", palette, "table.bin", "flats.png")


def test_lit_flats_keep_their_detail_and_two_phases_come_closer():
    one, two = (lit_score("freedoom_base.lmp", words) for words in ("", "--phases 2"))
    assert one["mean_de2000"] <= 2.00 and one["lost_edges_percent"] <= 10.5
    assert two["mean_de2000"] <= 2.40 and two["blurred_de2000"] <= 0.92


@pytest.mark.parametrize("name", ["blasphemer_playpal.lmp", "librequake_palette.lmp"])
def test_other_palettes_lose_no_more_edges_than_the_classic_table(name):
    ours, classic = (
        lit_score(name, words) for words in ("", "--metric euclidean --solver nearest")
    )
    assert ours["lost_edges_percent"] <= classic["lost_edges_percent"]
    if "blasphemer" in name and not dict(lumps_of(FREEDOOM))["FREEDOOM"].startswith(b"0.12"):
        pytest.xfail("docs/shading.md: the classic table is a little closer on the newer flats")
    assert ours["mean_de2000"] < classic["mean_de2000"]
