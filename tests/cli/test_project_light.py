"""In a project, `palette tune` and every picture of shades follow its colormaps."""

import numpy as np
import pytest
from skimage.color import deltaE_ciede2000, rgb2lab

from support import raw_palette, read, run, run_json, write

PALETTE = """# A marsh.
version = 1

[[ramp]]
name = "mud"  # The ground.
length = 20
stops = ["d8c8a0", "786040", "181008"]

[[ramp]]
name = "reed"
length = 16
color = "68a040"

[[ramp]]
name = "berry"
at = 60
length = 12
color = "a03070"

# Engines count on this.
[[ramp]]
name = "hole"
at = 255
colors = ["ff00ff"]
key = true
"""
DRAWN = [*range(36), *range(60, 72)]
FOG, LAMP = np.array([0x80, 0x90, 0xB0]), np.array([0xFF, 0xB0, 0x70])
PROJECT = """palette = "pal.toml"
[[colormap]]
output = "fog.bin"
fade = "8090b0"
[[colormap]]
output = "lamp.bin"
light = "ffb070"
"""


@pytest.fixture(autouse=True)
def project():
    write("pal.toml", PALETTE)
    write("palkiln.toml", PROJECT)


def errors(palette="pal.toml"):
    """The mean CIEDE2000 of each built colormap from the plain fade in its light."""
    run("palette convert", palette, "-o now.pal")
    colors, dark = raw_palette("now.pal"), np.arange(32)[:, None, None] / 32
    own = colors[DRAWN] * (1 - dark)
    means = []
    for name, wanted in (("fog.bin", own + FOG * dark), ("lamp.bin", own * LAMP / 255)):
        shown = colors[np.frombuffer(read(name), np.uint8).reshape(32, 256)[:, DRAWN]]
        means.append(deltaE_ciede2000(rgb2lab(wanted / 255), rgb2lab(shown / 255)).mean())
    return np.array(means)


def test_tune_serves_every_colormap_and_only_adds_spare_ramps():
    assert run("build").stderr.count("palette tune") == 2
    before = errors()
    run("palette tune -o tuned.toml")
    tuned = read("tuned.toml").decode()
    tables = tuned.split("\n\n")
    assert "\n\n".join(table for table in tables if "spare = true" not in table) == PALETTE
    ramps = run_json("palette show tuned.toml")["ramps"]
    assert (ramps["shades"], ramps["berry"], ramps["shades2"]) == ("36-59", "60-71", "72-254")

    write("pal.toml", tuned)
    assert "palette tune" not in run("build").stderr
    assert (errors() < 0.6 * before).all()
    run("palette tune -p ./pal.toml -o again.toml")
    assert read("again.toml").decode() == tuned


def test_tune_takes_only_the_free_entries_that_are_named_or_not_excluded():
    run("palette tune --spare 100-109 -o some.toml")
    assert run_json("palette show some.toml")["ramps"]["shades"] == "100-109"
    run("palette tune -p some.toml --exclude 36-59,120-254 -o more.toml")
    ramps = run_json("palette show more.toml")["ramps"]
    assert ramps["shades"] == "72-119" and len(ramps) == 5


def test_a_table_of_tune_serves_the_colormaps_of_what_it_writes():
    run("palette tune -o typed.toml")
    table = '[[palette-tune]]\npalette = "pal.toml"\noutput = "tuned.toml"\n'
    write("palkiln.toml", PROJECT.replace("pal.toml", "tuned.toml") + table)
    run("build")
    assert read("tuned.toml") == read("typed.toml")
    write("palkiln.toml", read("palkiln.toml").replace(b"8090b0", b"406030"))
    run("build")
    assert read("tuned.toml") != read("typed.toml")


@pytest.mark.parametrize(
    "command",
    [
        "preview -o a.png",
        "compare -o a.png",
        "palette check",
        "palette diff pal.toml desert -o a.png",
    ],
)
def test_a_command_in_the_folder_shows_the_first_colormaps_light(command):
    def result(*more):
        write("a.png", "")
        return run(command, *more).stdout, read("a.png")

    lent, overridden = result(), result("--fade 000000")
    write("palkiln.toml", 'palette = "pal.toml"\n')
    assert lent == result("--fade 8090b0") and overridden == result() and lent != overridden


def test_a_recipes_sheet_is_in_the_projects_light_and_follows_it():
    write("wall.toml", 'size = 16\n[[layer]]\nnoise = "fractal"\nramp = "mud"\n')
    table = '[[compose]]\ninput = "wall.toml"\noutput = "out"\nsheet = "sheet.png"\n'
    sheets = []
    for fade in ("8090b0", "000000"):
        write("palkiln.toml", PROJECT.replace("8090b0", fade) + table)
        run("build")
        run("compose wall.toml --sheet typed.png")
        assert read("typed.png") == read("sheet.png")
        sheets.append(read("sheet.png"))
    run("compose wall.toml -p pal.toml --sheet plain.png")
    assert sheets[0] != sheets[1] == read("plain.png")
