"""Ramps that are made from one colour, and those that are reserved or spare."""

from collections import Counter

import numpy as np
import pytest

from passes_support import Scene
from ramp_support import hue_of
from support import converted, error_of, oklab, read, read_tex, run, run_json, save
from support import save_indexed, write

COLORS = "c02838 e0a888 ffe020 182858 788088 f4f0e8 14121c 48a040 0000ff ffffff 000000".split()


def colors_of(path):
    hexes = run_json("palette show", path)["colors"]
    return np.array([list(bytes.fromhex(color)) for color in hexes])


def one_ramp(color, length, more="", top=""):
    text = f'{top}\n[[ramp]]\nname = "a"\nlength = {length}\ncolor = "{color}"\n{more}\n'
    return write("one.toml", text)


@pytest.mark.parametrize("length", [1, 2, 3, 7, 32])
@pytest.mark.parametrize("color", COLORS)
def test_a_made_ramp_holds_its_colour_and_darkens_evenly(color, length):
    ramp = colors_of(one_ramp(color, length))
    assert list(bytes.fromhex(color)) in ramp.tolist() and len(ramp) == length
    steps = -np.diff(oklab(ramp)[:, 0])
    assert (steps > 0).all()
    if length > 1 and color != "000000":  # Bytes are coarse beside black.
        assert steps.max() < 1.6 * steps.min() and steps.sum() > 0.12


@pytest.mark.parametrize("shadow, turn", [(265, -25), (120, 25)])
def test_the_ends_have_the_lightness_and_the_turn_that_were_asked_for(shadow, turn):
    shape = "lightness = [0.85, 0.3]\nhue-shift = 25"
    ramp = colors_of(one_ramp("c02838", 12, shape, f"shadow-hue = {shadow}"))
    lab, own = oklab(ramp), np.array([0xC0, 0x28, 0x38])
    assert lab[[0, -1], 0] == pytest.approx([0.85, 0.3], abs=0.005)
    assert hue_of(ramp[[0, -1]]) - hue_of(own) == pytest.approx([-turn, turn], abs=2)
    chroma = np.hypot(lab[:, 1], lab[:, 2])
    assert max(chroma[0], chroma[-1]) < 0.75 * np.hypot(*oklab(own)[1:])
    rising = one_ramp("c02838", 12, shape.replace("0.85, 0.3", "0.3, 0.85"), f"shadow-hue={shadow}")
    assert (colors_of(rising) == ramp[::-1]).all()


def test_a_grey_is_tinted_only_on_request():
    assert np.ptp(colors_of(one_ramp("808080", 8)), axis=1).max() <= 1
    red, _, blue = colors_of(one_ramp("808080", 8, top="shadow-hue = 265"))[-1]
    assert blue > red + 5


@pytest.mark.parametrize(
    "more, complaint",
    [
        ("lightness = [0.4, 0.2]", "line 6: lightness: expected ends on both sides of 0.53"),
        ("lightness = 0.5", "as [0.85, 0.2]"),
        ("lightness = [85, 20]", "from 0 to 1"),
        ("lightness = [0.53, 0.53]", "two ends that differ"),
        ("hue-shift = nan", "from -180 to 180"),
        ('stops = ["ffffff"]', "needs either"),
        ("spare = true\nglow = true", "cannot glow"),
        ('[[ramp]]\nname = "b"\ncolors = ["ffffff"]\nhue-shift = 9', '"b" has colors'),
    ],
)
def test_a_mistake_is_named(more, complaint):
    assert complaint in error_of("palette show", one_ramp("c02838", 8, more))


PALETTE = """shadow-hue = 265

[[ramp]]
name = "stone"
length = 12
color = "7c8494"

[[ramp]]
name = "team"
length = 8
color = "c02838"
lightness = [0.8, 0.25]
hue-shift = 10
reserved = true

[[ramp]]
name = "shades"
colors = ["60e060", "20a030", "105018"]
spare = true

[[ramp]]
name = "lamp"
colors = ["fff0b0"]
glow = true

[[ramp]]
name = "alarm"
colors = ["ff2020"]
glow = true
reserved = true

[[ramp]]
name = "hole"
colors = ["ff00ff"]
at = 255
key = true
"""
STONE, TEAM, SHADES, LAMP, ALARM = set(range(12)), set(range(12, 20)), {20, 21, 22}, 23, 24


@pytest.fixture
def colors():
    colors = colors_of(write("pal.toml", PALETTE))
    save("all.png", np.resize(colors[:25], (16, 16, 3)))
    return colors


def used(*words):
    return set(converted(*words, "-p pal.toml").indices.flat) - {255}


@pytest.mark.parametrize("top", ["", "bits = 5\n"])
def test_convert_and_edit_keep_every_setting(top):
    write("pal.toml", top + PALETTE)
    run("palette convert pal.toml -o copy.toml")
    assert (colors_of("copy.toml") == colors_of("pal.toml")).all()
    lines = [line for line in (top + PALETTE).splitlines() if not line.startswith("colors")]
    assert not Counter(lines) - Counter(read("copy.toml").decode().splitlines())
    run("palette edit pal.toml --move team:0 -o moved.toml")
    assert sorted(read("moved.toml").splitlines()) == sorted(read("copy.toml").splitlines())
    run("palette edit pal.toml --set team[0]=ffffff -o painted.toml")
    assert read("painted.toml").count(b"reserved") == 2 and b"hue-shift" not in read("painted.toml")


def test_nothing_is_matched_to_a_reserved_or_a_spare_ramp(colors):
    for options in ("", "--dither diffusion", "--dither pattern", "--scale 0.5"):
        assert used("all.png", options) <= STONE
    assert used("all.png --glow", save("mask.png", np.full((16, 16), 255))) == {LAMP}
    for name, color in (("coat", colors[15]), ("shades", colors[21])):
        scene = Scene()
        assert used(scene.draw(name, color, scene.box(3, 3, 20, 20)).save("a.png")) <= STONE
    assert "spare" in error_of("convert all.png -p pal.toml --only shades -o a.tex", status=2)

    run("blend -p pal.toml -o blend.bin")
    table = np.frombuffer(read("blend.bin"), np.uint8).reshape(256, 256)[:24, :24].copy()
    assert (table.diagonal()[12:20] == range(12, 20)).all()
    table[12:20, 12:20] = 0
    assert set(table.flat) <= STONE | {LAMP}


def test_what_names_a_reserved_ramp_gets_it(colors):
    assert used("all.png --only team") == used("all.png --swap stone:team") == TEAM
    assert used("all.png --only stone,team") == STONE | TEAM
    for name, options in (("team", ""), ("coat", "--material coat=team")):
        scene = Scene()
        scene.draw(name, [90, 90, 90], scene.box(3, 3, 20, 20))
        assert used(scene.save("a.png"), options, "--outline ramp") <= TEAM
    indices = np.full((16, 16), 255)
    indices[4:12, 4:12] = range(12, 20)
    save_indexed("own.png", indices, colors)
    assert used("own.png --outline ramp") == TEAM
    assert used("own.png --outline alarm") == TEAM | {ALARM}

    write("wall.toml", 'size = 16\n[[layer]]\nnoise = "fractal"\nramp = "team"\nheight = 3\n')
    run("compose wall.toml -p pal.toml --mips 3 --format raw -o wall.raw")
    assert len(read("wall.raw")) == 256 + 64 + 16 and set(read("wall.raw")) <= TEAM


def test_a_spare_ramp_comes_and_goes_without_a_question_and_moves_no_art(colors):
    write(
        "palkiln.toml",
        'palette = "pal.toml"\n[[convert]]\ninput = "art"\noutput = "out"\nonly = "0-100"\n',
    )
    save_indexed("art/a.png", [range(23)], colors)
    run("build")
    first = read_tex("out/a.tex").indices
    assert first[0, :20].tolist() == list(range(20)) and not SHADES & set(first.flat)
    spare = 'name = "shades"\ncolors = ["60e060", "20a030", "105018"]\nspare = true\n'
    for other in (
        'name = "shades"\ncolors = ["8090b0", "405070", "304050", "102030"]\nspare = true\n',
        'name = "fog"\ncolors = ["c0a090", "806050"]\nspare = true\n',
        'name = "sea"\ncolors = ["4080ff", "2040a0", "102050"]\n',
    ):
        write("pal.toml", PALETTE.replace(spare, other))
        run("build")
        assert (read_tex("out/a.tex").indices[0, :20] == first[0, :20]).all()


def test_check_and_diff_speak_in_names(colors):
    write("twin.toml", PALETTE.replace('["fff0b0"]', '["fff0b0", "fff0b0"]'))
    report = run("palette check twin.toml").stdout
    assert "Duplicates: 1\n  fff0b0 at lamp\n" in report and "can fill: 26-254" in report
    assert "Ramps: stone,team\n" in report
    write(
        "new.toml",
        PALETTE.replace("20a030", "20a060").replace('["ff2020"]', '["ff2020", "801010"]'),
    )
    report = run("palette diff pal.toml new.toml").stdout
    assert "changed shades[1] (21)" in report and "added   alarm[1] (25)" in report
