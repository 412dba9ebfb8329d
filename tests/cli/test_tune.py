import shlex
from pathlib import Path

import numpy as np
import pytest
from skimage.color import deltaE_ciede2000, rgb2lab

from support import (
    DESERT,
    FREEDOOM,
    SPRITE,
    converted,
    error_of,
    lumps_of,
    oklab,
    raw_palette,
    read,
    read_tex,
    rgba,
    run,
    run_json,
    save_indexed,
    write,
)


def de2000(first, second):
    return deltaE_ciede2000(rgb2lab(first / 255), rgb2lab(second / 255))


def tuned_oklab(colors):
    """Ottosson's toe on the lightness, and a and b doubled."""
    lab, k = oklab(colors), 1.206 / 1.03
    bent = k * lab[:, 0] - 0.206
    return np.c_[(bent + np.sqrt(bent**2 + 0.12 * k * lab[:, 0])) / 2, 2 * lab[:, 1:]]


def reach(old, new):
    """How near NEW's entries come to the 32 shades of each of OLD's."""
    shades = (old[None] * (1 - np.arange(32) / 32)[:, None, None]).reshape(-1, 3)
    apart = ((tuned_oklab(shades)[:, None] - tuned_oklab(new)) ** 2).sum(-1)
    return de2000(shades, new[apart.argmin(1)]).mean()


@pytest.fixture
def doom():
    return raw_palette(write("doom.pal", dict(lumps_of(FREEDOOM))["PLAYPAL"][:768]))


def test_only_twins_change_and_the_shades_come_nearer(doom):
    said = run("palette tune -p doom.pal --engine doom -o new.pal")
    new = raw_palette("new.pal")
    changed = (new != doom).any(1)
    assert changed.sum() == 14 and reach(doom, doom) > 3.29 and reach(doom, new) <= 2.5
    assert "game's own art" in said.stderr and rgba("new_tune.png").size

    save_indexed("ART/all.png", np.arange(256)[None], doom)
    run(*map(Path, shlex.split(said.stdout.splitlines()[-1])[1:]))
    for indices in (
        read_tex("remapped/all.tex").indices,
        converted("ART/all.png -p new.pal --engine doom").indices,
    ):
        assert de2000(doom, new[indices[0]]).max() < 1.3


def test_pictures_steer_the_choice():
    blues = DESERT[176:192]
    run("palette tune -p desert --spare 100-103 -o plain.pal")
    run(
        "palette tune",
        save_indexed("a.png", [range(176, 192)]),
        "-p desert --spare 100-103 -o b.pal",
    )
    assert reach(blues, raw_palette("b.pal")) < 0.9 * reach(blues, raw_palette("plain.pal"))


def test_spare_unused_leaves_what_the_pictures_use_and_what_is_reserved():
    kept = [
        *np.unique(converted(SPRITE, "-p desert --fullbright 240-254").indices),
        *range(240, 256),
    ]
    report = run_json(
        "palette tune", SPRITE, "-p desert --fullbright 240-254 --spare unused -o a.pal"
    )
    assert (raw_palette("a.pal")[kept] == DESERT[kept]).all() and len(report["changed"]) > 100
    assert report["de2000_after"] < 0.7 * report["de2000_before"]


def test_what_cannot_be_tuned_is_said():
    assert (
        "no twins" in run("palette tune -p", write("a.hex", "000000\nffffff\n"), "-o b.hex").stderr
    )
    assert "needs pictures" in error_of("palette tune -p desert --spare unused -o a.pal", status=2)
    assert "the key" in error_of("palette tune -p desert --spare 255 -o a.pal", status=2)
    write("a_tune.png", read(SPRITE))
    assert "a_tune.png: it replaced" in run("palette tune -p desert -o a.pal").stderr


def test_check_singles_out_few_colors_of_a_small_palette():
    colors = np.random.default_rng(1).integers(0, 256, (32, 3), np.uint8)
    report = run_json("palette check", write("a.hex", colors.tobytes().hex("\n", 3)))
    assert report["typical_de2000"] > 5 and len(report["poor_shades"]) <= 8
    assert len(report["ranges"]) > 4


def test_a_ramp_that_is_given_up_becomes_spare_and_settings_keep_their_names():
    """The project is built first with its own palette, and then with the tuned one."""
    run("palette convert desert -o drawn.toml")
    save_indexed("art/collar.png", [[247, 130]])  # In the ramps dusk and blood.
    tables = """fullbright = "fire[0-3]"
[[colormap]]\nfade = "8090b0"\noutput = "out/fog.bin"
[[convert]]\ninput = "art"\noutput = "out"\nswap = "blood:sky"
[[palette-tune]]\npalette = "drawn.toml"\nspare = "dusk"\noutput = "out/tuned.toml"\n"""
    for palette in "drawn.toml", "out/tuned.toml":
        write("palkiln.toml", f'palette = "{palette}"\n{tables}')
        run("build")
    tuned = read("out/tuned.toml").decode()
    assert '"dusk"' not in tuned and tuned.count("spare = true") == 1
    collar, cloth = read_tex("out/collar.tex").indices[0]
    assert collar < 245 and cloth in range(192, 208)
