"""Quality, as the independent scorer in ../shared sees it."""

import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from support import (
    FREEDOOM,
    ROOT,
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
        ("freedoom_base.lmp", 256, [3.42, 385, 22, 0, 0.126, 18]),
        ("blasphemer_playpal.lmp", 256, [2.57, 265, 6, 0, 0.089, 6]),
        ("librequake_palette.lmp", 224, [2.00, 5, 5, 0, 0.080, 20]),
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
    "dither, on_walk, on_corridor", [("pattern", 3.85, 2.20), ("diffusion", 2.88, 1.85)]
)
def test_the_dithers(dither, on_walk, on_corridor):
    palette = SHARED / "palettes/freedoom_base.lmp"
    corridor = write("still/corridor.png", read(STILLS / "corridor_640x480.png")).parent
    run("convert", WALK, corridor, "-p", palette, "--transparent 255 -o out --dither", dither)
    walk = score("images", palette, WALK, "out")
    assert walk["blurred_de2000"] <= on_walk
    assert walk["flicker_percent"] == 0 or dither == "diffusion"
    still = score("images", palette, corridor, "out")
    assert still["blurred_de2000"] <= on_corridor
    assert still["confetti_percent"] <= 0.5 or dither == "diffusion"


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
    assert two["mean_de2000"] <= 2.45 and two["blurred_de2000"] <= 1.00


def looks(words):
    """For each of four palettes, the figures of Freedoom's flats under one of its colormaps."""
    names = "freedoom_base.lmp", "blasphemer_playpal.lmp", "librequake_palette.lmp"
    for palette in [*(SHARED / "palettes" / name for name in names), ROOT / "palettes/desert.pal"]:
        run("colormap --transparent none -o table.bin -p", palette, words)
        yield score("look", palette, "table.bin", "flats.png")


def test_the_default_colormap_looks_better_than_the_classic_one():
    subprocess.check_call(
        [sys.executable, SHARED / "score/score.py", "flats", FREEDOOM, "flats.png"]
    )
    lumps = lumps_of(FREEDOOM)
    names, colors = [name for name, _ in lumps], raw_palette(write("a.pal", dict(lumps)["PLAYPAL"]))
    flats = [data for _, data in lumps[names.index("F_START") :] if len(data) == 4096]
    for number, flat in enumerate(flats[1::3][:64]):  # The scorer takes every third from the first.
        save(f"art/{number}.png", colors[np.frombuffer(flat, np.uint8).reshape(64, 64)])

    def total(figures, key):
        return sum(own[key] for own in figures)

    classic = list(looks("--metric euclidean --solver nearest --hue-shift 0"))
    cold = total(looks("--hue-shift 0"), "warmth")
    keys = "mean_de2000", "speckle_percent", "lost_edges_percent", "bands"
    for words, limits in ("", [1.1, 0.58, 0.97, 0.35]), ("--art art", [1.1, 0.47, 0.76, 0.35]):
        ours = list(looks(words))
        ratios = np.array([total(ours, key) / total(classic, key) for key in keys])
        assert (ratios <= limits).all(), ratios
        assert max(own["ring"] for own in ours) <= 7.5
        assert (total(ours, "warmth") - cold) / 4 >= 0.8
