"""Glow that would not show as it was meant gets a warning."""

import pytest

from support import DESERT, run, run_json, save

GLOW = "--fullbright 152-155"


def lamp(color):
    save("art/lamp.png", [[color] * 4])
    save("art/lamp_glow.png", [[[255] * 3] * 4])


@pytest.mark.parametrize("color, warns", [(DESERT[153], False), ((0, 255, 255), True)])
def test_a_glow_that_no_fullbright_is_like(color, warns):
    lamp(color)
    said = run("convert art -p desert -o out", GLOW).stderr
    assert ("no fullbright is like its glowing" in said) == warns


def test_masks_without_fullbrights():
    lamp(DESERT[153])
    assert "lamp_glow.png: the palette has no fullbrights" in run("compare art -p desert").stderr
    assert "warning" not in run("convert art -p desert -o out --skip *_glow.*").stderr


@pytest.mark.parametrize("made_with, warns", [("", True), (GLOW, False)])
def test_a_colormap_that_shades_the_fullbrights(made_with, warns):
    run("colormap -p desert -o a.bin", made_with)
    said = run("preview -p desert --colormap a.bin -o a.png", GLOW).stderr
    assert ("a fullbright is shaded" in said) == warns


def test_a_glow_that_stays_bright_is_no_error_in_shadow():
    lamp(DESERT[153])
    for variant in run_json("compare art -p desert", GLOW)["variants"]:
        assert [shade["mean_de2000"] for shade in variant["shades"]] == [0] * 4
