"""Named ranges, and treating some of a folder's files differently."""

import numpy as np
import pytest

from support import (
    DESERT,
    SPRITE,
    converted,
    error_of,
    files_in,
    read,
    read_tex,
    run,
    run_json,
    save,
    save_indexed,
    table_of,
    write,
)

NAMES = "--range grey=1-15 --range warm=64-70,72-79"


@pytest.mark.parametrize(
    "named, plain",
    [
        ("--exclude grey,warm,200", "--exclude 1-15,64-70,72-79,200"),
        ("--shade-into grey:warm", "--shade-into 1-15:64-70,72-79"),
        ("--ramps grey,warm", "--ramps 1-15,64-70+72-79"),
    ],
)
def test_a_name_works_wherever_ranges_do(named, plain):
    assert (table_of("-p desert", named, NAMES) == table_of("-p desert", plain)).all()


def test_a_mistyped_name_gets_the_nearest():
    assert 'nearest is "grey"' in error_of("colormap -p vga -o a --exclude gray", NAMES, status=2)
    assert "NAME=RANGES" in error_of("colormap -p vga -o a --range 1st=3", status=2)


@pytest.mark.parametrize("options", ["", "--dither pattern --mips 3", "--dither diffusion"])
def test_only_holds_for_every_pixel(options):
    for source in (SPRITE, save_indexed("a.png", [[3, 70, 200, 255]] * 4)):
        tex = converted(source, "-p desert --only warm", NAMES, options)
        for level in tex.levels:
            assert set(level.flat) <= {*range(64, 71), *range(72, 80), 255}


def test_only_takes_fullbrights_if_it_names_nothing_else():
    glow = "-p desert --fullbright 240-254 --only"
    assert set(converted(SPRITE, glow, "240-254").indices.flat) <= set(range(240, 256))
    assert set(converted(SPRITE, glow, "200-254").indices.flat) <= {*range(200, 240), 255}
    assert "--only" in error_of("convert", SPRITE, glow, "255 -o a.tex", status=2)


@pytest.fixture
def art():
    for name in ("hud/face", "hud/key_red", "key_blue", "walls/old/a", "walls/b"):
        save(f"art/{name}.png", np.full((2, 2, 3), 120))


@pytest.mark.parametrize(
    "glob, gone",
    [
        ("hud", "face key_red"),
        ("hud/*.png", "face key_red"),
        ("art/walls/**", "a b"),
        ("key_*", "key_red key_blue"),
        ("**/old/*", "a"),
        ("art", ""),
    ],
)
def test_skip(art, glob, gone):
    run("convert art -p desert -o out --skip", glob)
    left = {name.split("/")[-1].removesuffix(".tex") for name in files_in("out")}
    assert {"face", "key_red", "key_blue", "a", "b"} - left == set(gone.split())


RULES = """version = 1
palette = "desert"
[ranges]
red = [130, 131]
[[convert]]
input = "art"
output = "out"
only = 5
skip = "old"
[[convert.rule]]
match = "hud/*"
only = 70
scale = 2
[[convert.rule]]
match = ["key_*"]
only = "red"
"""


def test_later_rules_win_and_a_changed_rule_remakes_only_its_files(art):
    write("palkiln.toml", RULES)
    assert "warning" not in run("build").stderr
    made = {name: read_tex(f"out/{name}").indices for name in files_in("out")}
    assert {name: (len(it), it[0, 0] // 2) for name, it in made.items()} == {
        "hud/face.tex": (4, 35),
        "hud/key_red.tex": (4, 65),
        "key_blue.tex": (2, 65),
        "walls/b.tex": (2, 2),
    }
    write("palkiln.toml", RULES.replace("[130, 131]", '"140"') + 'format = "png"\n')
    report = run_json("build")
    assert (len(report["made"]), len(report["removed"]), report["up_to_date"]) == (2, 2, 2)


def test_a_rule_follows_its_own_palette(art):
    write("palkiln.toml", RULES + 'palette = "keys.pal"\n')
    for colors, made in ((DESERT, 4), (DESERT, 0), (DESERT[::-1], 2)):
        write("keys.pal", colors)
        assert len(run_json("build")["made"]) == made


@pytest.mark.parametrize(
    "keys, said, status",
    [
        ('match = "hdu/*"', "line 17 matches no picture", 0),
        ("trim = true", 'line 17: a rule needs the key "match"', 1),
        ('match = "*"\nonly = "rad"', 'line 19: only: no range is named "rad"', 1),
    ],
)
def test_a_mistake_in_a_rule_is_found(art, keys, said, status):
    assert (
        said
        in run("build", write("a.toml", f"{RULES}[[convert.rule]]\n{keys}"), status=status).stderr
    )


def test_the_ranges_that_check_suggests_can_be_pasted():
    text = run("palette check", write("plain.pal", DESERT)).stdout
    ranges = text[text.index("[ranges]") :]
    assert 'grey = "1-15"' in ranges
    run(
        "build",
        write(
            "a.toml",
            f'palette = "desert"\n{ranges}[[colormap]]\noutput = "a.bin"\nexclude = "grey"',
        ),
    )
    assert read("a.bin") == table_of("-p desert --exclude 1-15").tobytes()


@pytest.mark.parametrize("kind", ["preview", "compare"])
@pytest.mark.parametrize("own, flags", [("", "--ambient 0.2"), ("ambient = 0.5", "--ambient 0.5")])
def test_a_project_shows_its_own_light(kind, own, flags):
    light = 'ambient = 0.2\nfade = "203040"\nshade-into = ["1-15:warm"]\nrange = "warm=64-79"'
    tables = f'[[{kind}]]\noutput = "a.png"\n{own}\n[[colormap]]\noutput = "a.bin"\n{light}'
    run("build", write("a.toml", f'palette = "desert"\n{tables}'))
    run(kind, "-p desert --fade 203040 --shade-into 1-15:64-79 -o b.png", flags)
    assert read("a.png") == read("b.png")
