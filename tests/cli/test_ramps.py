"""A palette of ramps: its file, its names, and the commands that write one."""

import subprocess
import tomllib

import numpy as np
import pytest

from ramp_support import grey_of_lightness, hue_of
from support import DESERT, FREEDOOM, ROOT, SPRITE, STILLS, WALK, converted, error_of, lightness
from support import oklab, raw_palette, read, rgba, run, run_json, save, table_of, write

GAME = """version = 1

[[ramp]]
name = "stone"
length = 24
stops = ["e8e4d8", "7a7468", "14120e"]

[[ramp]]
name = "lamp"
colors = ["fff0b0", "ffc860", "f08020"]
glow = true

[[ramp]]
name = "water"
at = 32
length = 8
stops = ["80c0d0", "103040"]
cycle = 6

[[ramp]]
name = "hole"
at = 255
colors = ["ff00ff"]
key = true
"""


@pytest.fixture(autouse=True)
def game():
    write("game.toml", GAME)


def colors_of(palette):
    run("palette convert", palette, "-o colors.pal")
    return raw_palette("colors.pal")


def ramps_in(path):
    return tomllib.loads(read(path).decode())["ramp"]


def test_stops_are_joined_in_oklab():
    write("a.toml", '[[ramp]]\nname = "a"\nlength = 9\nstops = ["ffffff", "000000"]')
    expected = [grey_of_lightness(1 - step / 8) for step in range(9)]
    assert colors_of("a.toml")[:9].tolist() == [[grey] * 3 for grey in expected]
    ends = colors_of("game.toml")[[0, 23, 24, 32, 39, 255]]
    assert ends.tobytes().hex(" ", 3) == "e8e4d8 14120e fff0b0 80c0d0 103040 ff00ff"


def test_six_bits_are_what_a_vga_card_shows():
    write("six.toml", "bits = 6\n" + GAME)
    colors = colors_of("six.toml").astype(int)
    assert (colors == (colors >> 2 << 2 | colors >> 6)).all()
    assert abs(colors - colors_of("game.toml")).max() == 2


def test_nothing_is_matched_or_shaded_to_a_gap_or_a_glowing_ramp():
    lit = {*range(24), *range(32, 40)}
    assert set(converted(STILLS / "corridor_640x480.png", "-p game.toml").indices.flat) <= lit
    table = table_of("-p game.toml")
    assert set(table[:, sorted(lit)].flat) <= lit and (table[:, 24:27] == [24, 25, 26]).all()


@pytest.mark.parametrize(
    "named, plain",
    [
        ("--only water", "--only 32-39"),
        ("--only stone[2-5],water[0] --outline lamp[1]", "--only 2-5,32 --outline 25"),
        ("--swap stone:water --transparent lamp[2]", "--swap 0-23:32-39 --transparent 26"),
        ("--range wet=water[1-6] --only wet[0-1]", "--only 33-34"),
        ("--range water=0-3 --only water", "--only 0-3"),
    ],
)
def test_its_names_are_ranges(named, plain):
    first, second = (
        run("convert", SPRITE, "-p game.toml -o -", words, text=False) for words in (named, plain)
    )
    assert first.stdout == second.stdout


def test_a_wrong_name_or_place_is_refused():
    def said(only):
        return error_of("convert", SPRITE, "-p game.toml -o a.tex --only", only, status=2)

    assert 'the nearest is "stone"' in said("stoen") and "is lamp[2]" in said("lamp[3]")


@pytest.mark.parametrize(
    "old, new, said",
    [
        ("at = 32", "at = 26", 'line 13: the ramp "water" overlaps "lamp" of line 8, at 26'),
        ("length = 24", "length = 255", 'line 8: the ramp "lamp" would take the entries 255-257'),
        ('"water"', '"stone"', 'line 14: the ramp at line 3 is named "stone" too'),
        ('"7a7468"', '"7a746"', 'line 6: stops: found "7a746"'),
        ("glow", "glwo", 'line 11: there is no key "glwo" in a ramp; the nearest is "glow"'),
        ("length = 24\n", "", 'line 3: the ramp "stone" has stops, and so needs a length'),
        ('"lamp"', '"2 lamps"', "line 9: name"),
        ("glow", "key", "line 11: key"),
        ("version = 1", "version = 2", "line 1: this is version 2"),
        ("cycle = 6", "cycle = ", "line 18: this is not valid TOML"),
    ],
)
def test_a_mistake_gets_its_line(old, new, said):
    write("game.toml", GAME.replace(old, new))
    assert f"game.toml: {said}" in error_of("palette show game.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_as_windows_saves_it(encoding):
    write("windows.txt", GAME.replace("\n", "\r\n").encode(encoding))
    assert (colors_of("windows.txt") == colors_of("game.toml")).all()


@pytest.mark.parametrize("palette", ["desert", "vga", FREEDOOM, "noise.pal", "game.toml"])
def test_any_palette_turns_into_ramps_without_loss(palette):
    write("noise.pal", np.random.default_rng(1).integers(0, 256, (256, 3), np.uint8))
    before = run_json("palette convert", palette, "-o ramps.toml")
    after = run_json("palette show ramps.toml")
    assert not before["warnings"] and after["transparent"] == before["transparent"]
    assert (colors_of("ramps.toml") == colors_of(palette)).all()


def test_stops_are_found_again():
    run("palette convert game.toml -o same.toml")
    assert ramps_in("same.toml") == ramps_in("game.toml")
    run("palette convert game.toml -o game.gpl")
    run("palette convert game.gpl --fullbright 24-26 -o back.toml")
    back = {ramp["name"]: ramp for ramp in ramps_in("back.toml")}
    assert [len(back[name]["stops"]) for name in ("stone", "water")] == [3, 2]
    assert back["lamp"]["glow"] and back["hole"]["key"]


def test_a_gimp_files_names_are_kept():
    rows = ["9 9 9 Night sky", "200 0 0 blood 1", "100 0 0 blood 2", "0 0 99 Untitled"]
    write("a.gpl", "\n".join(["GIMP Palette", "#", *rows, '1 2 3 a "b", c']))
    run("palette convert a.gpl -o a.toml")
    names = [ramp["name"] for ramp in ramps_in("a.toml")]
    assert names == ["Night sky", "blood", "blue", 'a "b"  c']


def test_a_header_has_each_ramps_start_and_length():
    run("palette convert desert -o d.h")
    check = "_Static_assert(D_RED_KEY_START == 144 && D_RED_KEY_LENGTH == 8, D_BLOOD);"
    write("a.c", f'#include "d.h"\n#define D_BLOOD "wrong"\n{check}\n')
    subprocess.run(["cc", "-fsyntax-only", "a.c"], check=True)


def test_desert_has_its_bytes_and_its_names():
    assert (colors_of("desert") == DESERT).all()
    indices = converted(STILLS / "corridor_640x480.png", "-p desert --only blood").indices
    assert 128 <= indices.min() < indices.max() <= 143


def test_show_gives_each_ramp_a_row():
    rows = [line.split() for line in run("palette show game.toml").stdout.splitlines()]
    assert [(row[0], len(row) - 2) for row in rows] == [
        ("stone", 24),
        ("lamp", 3),
        ("water", 8),
        ("hole", 1),
    ]


def test_edit_moves_names_with_their_colors():
    run("palette edit desert --set blood[0]=ff0000 --move blood:1 -o new.toml")
    assert run_json("palette show new.toml")["ramps"]["blood"] == "1-16"
    assert colors_of("new.toml")[1].tolist() == [255, 0, 0]


def test_init_starts_with_a_palette_of_ramps():
    run("init game")
    assert read("game/palette.toml") == read(ROOT / "palettes/desert.toml")
    assert "palette.toml" in run("build game").stderr


def mean_error(palette, pictures):
    errors = []
    for picture in pictures:
        source = rgba(picture)
        got = colors_of(palette)[converted(picture, "-p", palette).indices]
        errors += [
            np.linalg.norm(oklab(got) - oklab(source[..., :3]), axis=2)[source[..., 3] > 127]
        ]
    return np.concatenate(errors).mean()


def test_fitted_ramps_can_be_painted_with():
    pictures = [STILLS / "corridor_640x480.png", STILLS / "cat_512.png"]
    for name in ("fitted.toml", "free.pal"):
        run("palette fit", *pictures, "-o", name)
    colors = colors_of("fitted.toml")
    lengths = []
    for entries in run_json("palette show fitted.toml")["ramps"].values():
        ends = [int(end) for end in entries.split("-")]
        ramp = colors[ends[0] : ends[-1] + 1]
        lengths.append(len(ramp))
        assert (np.diff(lightness(ramp)) < 0).all()
        hues = hue_of(ramp[np.hypot(*oklab(ramp)[:, 1:].T) > 0.03])
        assert (abs((hues - hues[:1] + 180) % 360 - 180) < 28).all()
    assert sum(lengths) > 250 and sum(length < 4 for length in lengths) == 2  # Black, and the key.
    assert mean_error("fitted.toml", pictures) < 1.25 * mean_error("free.pal", pictures)


def test_fit_leaves_kept_ramps_alone():
    run("palette fit", WALK, "-p game.toml --keep stone,water --colors 64 -o fitted.toml")
    fitted = {ramp["name"]: ramp for ramp in ramps_in("fitted.toml")}
    assert fitted["stone"] == ramps_in("game.toml")[0] and fitted["water"]["cycle"] == 6
    assert fitted["lamp"]["glow"] and len(fitted) > 5
    assert (colors_of("fitted.toml")[32:40] == colors_of("game.toml")[32:40]).all()


def test_check_puts_a_small_wrong_thing_before_a_large_near_one_and_prints_its_ramp():
    save("art/sky.png", np.full((300, 300, 3), (232, 228, 206)))
    shades = np.linspace(1, 0.4, 12)[:, None, None]
    orb = save("art/orb.png", np.tile(shades * (190, 40, 220), (1, 12, 1)))
    found = run_json("palette check -p game.toml art")
    assert found["worst_served"][0]["pictures"] == ["art/orb.png"]
    better = write("better.toml", GAME.replace("cycle = 6", "cycle = 6\n" + found["new_ramp"]))
    assert mean_error(better, [orb]) < mean_error("game.toml", [orb]) / 8


def test_a_command_in_a_projects_folder_takes_its_palette(monkeypatch):
    top = 'palette = "game.toml"\n[ranges]\nwet = "water[0-3]"\n'
    write("palkiln.toml", top + '[[colormap]]\noutput = "c.bin"\nfullbright = "water[0]"')
    write("art/a.png", read(STILLS / "corridor_640x480.png"))
    monkeypatch.chdir("art")
    assert set(converted("a.png --only wet").indices.flat) == {33, 34, 35}
    assert "palette vga" in run("palette show vga").stderr
    assert "palette vga" in run("convert a.png -p vga -o a.tex").stderr
