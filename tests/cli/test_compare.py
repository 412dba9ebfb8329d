import numpy as np
import pytest
from skimage.color import deltaE_ciede2000, rgb2lab

from support import DESERT, SPRITE, converted, error_of, read, rgba, run, run_json, write


def test_the_figures_are_those_of_convert_and_colormap():
    report = run_json("compare", SPRITE, "-p desert -o sheet.png")
    variants = {variant["name"]: variant for variant in report["variants"]}
    assert list(variants) == ["euclidean", "oklab", "oklab-tuned", "classic"]
    source = rgba(SPRITE)
    solid = source[..., 3] >= 128
    sheet = {tuple(color) for color in rgba("sheet.png")[..., :3].reshape(-1, 3)}
    shown = {}
    for metric in ("euclidean", "oklab", "oklab-tuned"):
        indices = converted(SPRITE, "-p desert --metric", metric).indices[solid]
        run("colormap -p desert -o table.bin --metric", metric)
        table = np.fromfile("table.bin", np.uint8).reshape(32, 256)
        for figures in variants[metric]["shades"]:
            row = figures["row"]
            colors = shown[metric, row] = DESERT[table[row][indices]]
            ideal = source[solid][:, :3] * (1 - row / 32)
            error = deltaE_ciede2000(rgb2lab(ideal / 255), rgb2lab(colors / 255)).mean()
            changed = 100 * (colors != shown["euclidean", row]).any(-1).mean()
            assert figures["mean_de2000"] == pytest.approx(error, abs=0.01)
            assert figures["changed_percent"] == pytest.approx(changed, abs=0.01)
            assert {tuple(color) for color in colors} <= sheet


def test_without_pictures_the_sheet_holds_each_colormap_unsmoothed():
    run("compare -p desert --zoom 1 -o sheet.png")
    run("colormap -p desert --metric oklab -o table.bin")
    row = DESERT[np.fromfile("table.bin", np.uint8).reshape(32, 256)[20, :255]]
    assert row.tobytes() in rgba("sheet.png")[..., :3].tobytes()


def test_a_sheet_among_its_inputs_can_be_made_again():
    write("art/a.png", read(SPRITE))
    for _ in range(2):
        assert run_json("compare art -p desert -o art/sheet.png")["pictures"] == 1


def test_an_unreadable_picture_is_named():
    assert "gone.png" in error_of("compare gone.png -p desert -o sheet.png")


def test_art_is_never_taken_for_an_earlier_output():
    for name in ("a", "b"):
        write(f"art/{name}.png", read(SPRITE))
    write("art/a.json", '{"frames": {}, "meta": {"image": "a.png", "size": {"w": 9, "h": 9}}}')
    for words in (
        "compare art -o art/a.png",
        "palette fit art -o art/a.png",
        "atlas art -o art/a.json",
    ):
        assert "would replace this" in error_of(words, "-p desert")
    assert read("art/a.png") == read(SPRITE)
