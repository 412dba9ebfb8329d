"""In a project, art and settings come through any edit of the palette, in every clone."""

import colorsys
import os
import random
import re
import resource
import shutil
import signal
import struct
import subprocess

import numpy as np
import pytest

from ramp_support import Ramp, start_of, write_plain, write_ramps
from support import DATA, DESERT, error_of, files_in, raw_palette, read, read_tex, run, save
from support import needs_git, needs_posix, run_json, save_indexed, write

CONVERT = '[[convert]]\ninput = "art"\noutput = "out"\n'
MOVED = np.vstack([DESERT[:16], DESERT[64:80], DESERT[32:64], DESERT[16:32], DESERT[80:]])


def start(tables=CONVERT, top=""):
    write("game.pal", DESERT)
    write("palkiln.toml", f'palette = "game.pal"\n{top}\n{tables}')
    os.makedirs("art", exist_ok=True)


def pixels(name):
    return read_tex(f"out/{name}.tex").indices[0].tolist()


def lump(*indices):
    """A Quake picture of one row."""
    return struct.pack("<II", len(indices), 1) + bytes(indices)


def check_clone():
    shutil.rmtree("../clone", ignore_errors=True)
    shutil.copytree(".", "../clone", ignore=shutil.ignore_patterns(".palkiln", "out"))
    run("build ../clone")
    for name in ["palkiln.lock", *(f"out/{name}" for name in files_in("out"))]:
        assert read(f"../clone/{name}") == read(name), name


@pytest.fixture(autouse=True)
def beside_its_clone(in_a_folder_of_its_own):
    os.mkdir("mine")
    os.chdir("mine")


class Artist:
    """Edits ramps at random, and remembers what each drawn pixel means."""

    def __init__(self, seed, is_plain):
        self.random, self.is_plain = random.Random(seed), is_plain
        self.ramps = []
        for name in "abcdefghi":
            self.ramps.append(Ramp(name, self.random.randint(6, 20), self.new_stops()))
        self.drawn = {}

    def new_stops(self):
        """Of a hue that no ramp has, since two ramps that look alike cannot be told apart."""
        taken = [colorsys.rgb_to_hsv(*ramp.stops[1])[0] for ramp in self.ramps]
        hue = self.random.random()
        while any(abs((hue - other + 0.5) % 1 - 0.5) < 0.045 for other in taken):
            hue = self.random.random()
        uniform = self.random.uniform
        shades = [(0.3, uniform(200, 255)), (0.7, uniform(110, 170)), (0.9, uniform(20, 50))]
        return [[round(part) for part in colorsys.hsv_to_rgb(hue, *shade)] for shade in shades]

    def edit(self):
        """In a plain palette, a ramp with a new colour and new neighbours has two readings."""
        moves = self.random.random() < 0.6
        places = self.random.sample(range(len(self.ramps)), 2) if moves else []
        for place, ramp in enumerate(self.ramps):
            near_move = any(abs(place - other) <= 1 for other in places)
            if self.random.random() < 0.2 and not (self.is_plain and near_move):
                ramp.stops = self.new_stops()
            if self.random.random() < 0.2:
                ramp.length = self.random.randint(6, 26)
        if moves:
            self.ramps.insert(places[1], self.ramps.pop(places[0]))

    def save(self):
        (write_plain if self.is_plain else write_ramps)("game.pal", self.ramps)

    def draw(self, name, kind):
        meanings = [
            (ramp.name, i / (ramp.length - 1)) for ramp in self.ramps for i in range(ramp.length)
        ]
        run("palette convert game.pal -o ../now.pal")
        # Each has a height of its own, as a lump with the bytes of another is taken for its copy.
        rows = [range(len(meanings))] * (1 + len(self.drawn))
        picture = save_indexed("../a.png", rows, raw_palette("../now.pal"))
        extension = {"png": "png", "tex": "tex", "doom-patch": "lmp"}[kind]
        run("convert", picture, f"-p game.pal --format {kind} -o art/{name}.{extension}")
        self.drawn[name] = meanings

    def check(self):
        lengths = {ramp.name: ramp.length for ramp in self.ramps}
        for name, meanings in self.drawn.items():
            for index, (ramp, share) in zip(pixels(name), meanings, strict=True):
                place = index - start_of(self.ramps, ramp)
                slack = 1.5 if self.is_plain else 0.501
                assert 0 <= place < lengths[ramp], (name, ramp)
                assert abs(place - share * (lengths[ramp] - 1)) < slack, (name, ramp)


@pytest.mark.parametrize("is_plain", [False, True], ids=["ramps", "plain"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("PALKILN_SEEDS", 4))))
def test_every_pixel_keeps_its_ramp_and_place_through_any_edits(seed, is_plain):
    start()
    artist = Artist(seed, is_plain)
    for step in range(24):
        artist.save()
        if step % 3 == 0:
            kind = ("png", "tex", "doom-patch")[step // 3 % 3]
            if kind == "doom-patch":
                run("build")  # Or nothing would tell whether it was drawn before the edit.
            artist.draw(f"drawn{step}", kind)
        assert "warning" not in run("build").stderr
        artist.check()
        check_clone()
        artist.edit()


def test_facts_are_only_added_and_an_edit_adds_a_few_short_lines():
    start()
    save_indexed("art/a.png", [[20, 40]])
    run("build")
    for step in range(6):
        before = read("palkiln.lock").splitlines()
        write("game.pal", np.vstack([DESERT[:40], np.uint8([[step, 99, 200]]), DESERT[41:]]))
        run("build")
        added = [line for line in read("palkiln.lock").splitlines() if line not in before]
        assert set(before) <= set(read("palkiln.lock").splitlines())
        assert [line.split()[0] for line in added] == [b"edit", b"built", b"state", b"colors"]
        assert sum(map(len, added)) < 400


def test_every_kind_of_source_follows():
    base = '[[colormap]]\nbase = "base.bin"\ncolumns = "100"\noutput = "out/c.bin"\n'
    recipes = '[[compose]]\ninput = "wall.toml"\noutput = "out"\n'
    start(CONVERT.replace('"art"', '["art", "TILES000.ART", "q.lmp"]') + base + recipes)
    picture = save_indexed("../a.png", [[20] * 4] * 4)
    for kind, name in ("art", "TILES000.ART"), ("qpic", "q.lmp"), ("doom-patch", "part.lmp"):
        run("convert", picture, f"-p desert --format {kind} -o {name}")
    run("convert", picture, "-p desert -o art/a.tex")
    write("wall.toml", 'size = 4\n[[layer]]\npicture = "part.lmp"')
    run("colormap -p desert --hue-shift 40 -o base.bin")
    run("build")
    write("game.pal", MOVED)
    run("build")
    textures = [name[:-4] for name in files_in("out") if name.endswith(".tex")]
    assert len(textures) == 4 and {pixels(name)[0] for name in textures} == {68}
    to = np.r_[:16, 64:80, 32:64, 16:32, 80:256]
    old, new = (np.fromfile(name, np.uint8).reshape(32, 256) for name in ("base.bin", "out/c.bin"))
    assert np.delete(new[:, to] == to[old], 100, axis=1).all()
    check_clone()


def test_new_lumps_that_come_with_an_edit_are_asked_about_together():
    start()
    write("art/old.lmp", lump(20))
    run("build")
    lock = read("palkiln.lock")
    write("game.pal", MOVED)
    os.rename("art/old.lmp", "art/renamed.lmp")
    for name, index in ("before", 21), ("after", 22), ("unmoved", 40):
        write(f"art/{name}.lmp", lump(index))
    for flag in ("", "--force", "--renumber"):
        (error,) = error_of("build", flag).splitlines()
        assert error.startswith("error: art/after.lmp, art/before.lmp: palkiln.lock cannot tell")
        assert read("palkiln.lock") == lock
    _, earlier = re.findall(r"--made-for (\w+)`", error)
    run("build --made-for", earlier, "--made-for art/after.lmp=now")
    assert [pixels(name) for name in ("renamed", "before", "after")] == [[68], [69], [22]]
    check_clone()


def test_a_lump_that_was_drawn_before_a_pull_is_asked_about():
    start()
    save("art/a.png", [[[200, 150, 90]]])
    run("build")
    check_clone()
    write("../clone/game.pal", MOVED)
    run("build ../clone")
    write("art/new.lmp", lump(20))
    for name in ("game.pal", "palkiln.lock"):
        write(name, read(f"../clone/{name}"))
    assert "art/new.lmp" in error_of("build")


def test_a_lump_that_may_only_have_been_retouched_is_asked_about():
    start()
    write("art/a.lmp", lump(20, 21))
    run("build")
    write("game.pal", MOVED)
    run("build")
    write("art/a.lmp", lump(20, 22))
    assert "art/a.lmp" in error_of("build") and pixels("a") == [68, 69]
    write("art/a.lmp", lump(68, 70))
    assert "present palette: art/a.lmp" in run("build").stderr and pixels("a") == [68, 70]


def test_recolored_lamps_glow_and_removed_ones_go_to_other_lamps():
    def ramps(*lamps):
        wall = Ramp("wall", 8, [[255, 200, 60], [30, 20, 0]])
        return write_ramps("game.pal", [wall, *(Ramp(n, 1, [c], True) for n, c in lamps)])

    start()
    ramps(("lamp", [255, 200, 60]), ("torch", [255, 90, 0]))
    run("palette convert game.pal -o ../now.pal")
    save_indexed("art/a.png", [[0, 8]], raw_palette("../now.pal"))
    run("build")
    ramps(("torch", [255, 90, 0]), ("lamp", [0, 90, 255]))
    assert "lamp recoloured" in run("build").stderr and pixels("a") == [0, 9]
    ramps(("torch", [255, 90, 0]))
    assert "lamp removed" in run("build").stderr and pixels("a") == [0, 8]


@pytest.mark.parametrize("reading, expected", [(0, 68), (1, None)])
def test_an_edit_with_two_readings_stops_until_map_settles_it(reading, expected):
    start()
    save_indexed("art/a.png", [[20, 70]])
    run("build")
    edited = MOVED.copy()
    edited[64:80] = np.linspace((140, 20, 120), (20, 0, 20), 16)
    write("game.pal", edited)
    for _ in range(2):
        maps = re.findall(r"--map ([^`]+)", error_of("build"))
    assert maps == ["16-31:64-79", "16-31:none"] and pixels("a") == [20, 70]
    run("build --map", maps[reading])
    assert pixels("a")[1] == 22 and (pixels("a")[0] == 68) == (expected == 68)
    check_clone()


STALE = """palette = "game.pal"  # Ours: é.
fullbright = "16-19"

[ranges]
walls = "16-31, 40"  # Beige.
all = "0-254"

[[convert]]
input = "art"
output = "out"
outline = 17  # Pale.
swap = ["walls:64-79"]

[[convert.rule]]
match = "a.png"
only = "64-70"

[[colormap]]
output = "out/c.bin"
ramps = "16-31,64-79"
shade-into = "1-15:16-31"

[[compose]]
input = "wall.toml"
output = "out"
"""
RECIPE = 'size = 4\n[[layer]]\nnoise = "fractal"\nramp = "20-31"  # Sandy.\n'


@pytest.fixture
def stale():
    start()
    write("palkiln.toml", STALE.replace("\n", "\r\n"))
    write("wall.toml", RECIPE)
    save("art/a.png", [[[0, 0, 0, 0], [200, 150, 90, 255]]])
    run("build")
    write("game.pal", MOVED)
    return {name: read(f"out/{name}") for name in files_in("out")}


def test_stale_indices_stop_every_build_until_they_are_renumbered(stale):
    for command in ("build --check", "build", "build --force", "convert art -o ../b"):
        assert "16-19 meant are now 64-67" in error_of(command)
    assert "wall.toml: line 4: ramp: the entries that 20-31 meant are now 68-79" in error_of(
        "build"
    )
    assert stale == {name: read(f"out/{name}") for name in files_in("out")}
    run("build --renumber")
    expected = STALE
    for old, new in [
        ('"16-19"', '"64-67"'),
        ("16-31, 40", "64-79, 40"),
        ("= 17", "= 65"),
        ("walls:64-79", "walls:16-31"),
        ("64-70", "16-22"),
        ("1-15:16-31", "1-15:64-79"),
    ]:
        expected = expected.replace(old, new)
    assert read("palkiln.toml").decode() == expected.replace("\n", "\r\n")
    assert read("wall.toml").decode() == RECIPE.replace("20-31", "68-79")
    run("build --check")
    check_clone()


def test_keep_indices_accepts_them_for_good(stale):
    assert "16-19 in palkiln.toml:2" in run("build --keep-indices").stderr
    assert "made 0" in run("build").stderr and read("wall.toml").decode() == RECIPE


def test_a_number_that_was_mended_by_hand_is_followed_from_then_on():
    start(CONVERT + 'only = "16-31"')
    save("art/a.png", [[[200, 150, 90]]])
    run("build")
    start(CONVERT + 'only = "64-79"')
    write("game.pal", MOVED)
    run("build")
    write("game.pal", DESERT)
    assert "64-79 meant are now 16-31" in error_of("build")


@pytest.mark.parametrize("glow", ['fullbright = "fire"', 'engine = "quake"'])
def test_textures_know_of_the_colormaps_fullbrights(glow):
    write("palkiln.toml", f'palette = "desert"\n{CONVERT}[[colormap]]\noutput = "c.bin"\n{glow}')
    save("art/wall.png", [DESERT[[153, 230]]])
    run("build")
    darkest = np.fromfile("c.bin", np.uint8)[:-1][-256 * 2 :]
    assert all(index not in darkest for index in pixels("wall"))


def test_a_tex_of_an_unknown_palette_is_refused_whole_or_in_part():
    run("convert", save_indexed("a.png", [[20, 36]]), "-p desert -o a.tex")
    write("new.pal", MOVED)
    for more in ("", "--grid 1x1", "--layer 0", "--input-palette vga"):
        assert "stale" in error_of("convert a.tex -p new.pal -o out", more)
    assert "neither palette" in error_of("palette remap a.tex --from vga -p new.pal -o out")
    assert files_in("out") == []


def test_a_base_for_another_palette_is_refused():
    run("colormap -p desert -o base.bin")
    said = error_of("colormap -p vga --transparent none --base base.bin --columns 9 -o a.bin")
    assert "base.bin: it was made for another palette" in said


def test_a_damaged_lock_is_named_and_left_alone():
    start()
    save("art/a.png", [[[200, 150, 90]]])
    run("build")
    damaged = read(write("palkiln.lock", b"\nnonsense\n" + read("palkiln.lock")))
    assert "palkiln.lock: line 2" in error_of("build") and read("palkiln.lock") == damaged


@pytest.mark.parametrize("fate", ["deleted", "emptied", "left behind"])
def test_a_lock_that_is_gone_comes_back(fate):
    start()
    write("art/a.lmp", lump(20))
    run("build")
    write("game.pal", MOVED)
    run("build")
    lock, name = read("palkiln.lock"), "assets" if fate == "left behind" else "palkiln"
    os.rename("palkiln.toml", f"{name}.toml")
    if fate != "left behind":
        os.remove("palkiln.lock") if fate == "deleted" else write("palkiln.lock", "")
    run(f"build {name}.toml --force")
    assert pixels("a") == [68] and read(f"{name}.lock") == lock


def test_a_lock_that_nothing_can_bring_back_stops_the_build():
    start()
    write("art/a.lmp", lump(20))
    run("build")
    for name in ("palkiln.lock", ".palkiln/palkiln.toml.facts"):
        os.remove(name)
    for _ in range(2):
        assert "palkiln.lock: it is gone" in error_of("build")
    run("build --keep-indices")


@needs_posix
def test_a_lock_that_cannot_be_written_fails_the_build():
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))

    start()
    write("art/a.lmp", lump(20))
    assert "palkiln.lock" in error_of("build", preexec_fn=limit)
    run("build")
    assert b"art/a.lmp" in read("palkiln.lock")


def test_the_first_build_takes_over_the_history_of_1_1():
    """Two ramps changed places after first.tex was drawn, and two more after second.tex."""
    shutil.copytree(DATA / "stored-1.1-history", ".", dirs_exist_ok=True)
    write(".palkiln/palkiln.toml.palettes", read("palkiln.toml.palettes"))
    assert "beige: the entries that 16-31 meant are now 64-79" in error_of("build")
    run("build --renumber")
    assert (pixels("first"), pixels("second")) == ([68, 100, 22], [20, 100, 70])
    check_clone()


def letters(*names, **colors):
    """Ramps of 8 entries, each of its own colour unless `colors` gives it another's."""
    own = {"a": [230, 230, 220], "b": [255, 60, 60], "c": [120, 255, 90], "d": [255, 220, 60]}
    write_ramps("game.pal", [Ramp(n, 8, [own[colors.get(n, n)], [9, 9, 9]]) for n in names])


def draw(name, indices, kind="doom-patch"):
    run("palette convert game.pal -o ../now.pal")
    picture = save_indexed("../a.png", [indices], raw_palette("../now.pal"))
    run("convert", picture, f"-p game.pal --format {kind} -o art/{name}")


def git(words, check=True):
    command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *words.split()]
    subprocess.run(command, check=check, capture_output=True)


def commit(builds=True):
    if builds:
        run("build")
    write(".gitignore", "out\n")
    git("add -A")
    git("commit -m work")


def test_a_branch_that_draws_merges_with_one_that_edits():
    start(CONVERT + 'only = "0-254"')
    letters(*"abc")
    draw("first.lmp", [9])
    git("init -b main")
    commit()
    git("switch -c drawing")
    draw("second.lmp", [9, 17])
    commit()
    git("switch main")
    letters(*"acb")
    commit()
    git("merge drawing")
    run("build")
    assert pixels("second") == [17, 9]


def test_a_lump_that_comes_back_has_its_state():
    start()
    letters(*"abc")
    draw("a.lmp", [9])
    draw("b.lmp", [10])
    run("build")
    letters(*"acb")
    run("build")
    old = read("art/a.lmp")
    draw("a.lmp", [1])
    run("build")
    write("art/a.lmp", old)
    run("build")
    assert pixels("a") == [17]


def test_a_tex_goes_with_its_ramp_though_a_copy_takes_its_place():
    start()
    letters(*"abc")
    draw("a.tex", [9], "tex")
    run("build")
    letters(*"adbc", d="b", b="d")
    run("build")
    assert pixels("a") == [17]
    check_clone()


def test_a_table_that_an_optimiser_has_trimmed_follows_too():
    start()
    save_indexed("art/a.png", [[0, 1, 2]], DESERT[[140, 20, 130]])
    run("build")
    write("game.pal", np.vstack([MOVED[:128], MOVED[128:144, ::-1], MOVED[144:]]))
    run("build")
    assert pixels("a") == [140, 68, 130]


@pytest.mark.parametrize("before, only", [("9-10", "8-15"), ("", "8-15,a")])
def test_stale_indices_stay_stale_when_their_rule_changes(before, only):
    rule = '[[convert.rule]]\nmatch = "a.png"\nonly = "{}"\n'.format
    start(CONVERT + rule("8-15"))
    letters(*"abc")
    save("art/a.png", [[[200, 50, 50]]])
    run("build")
    start(CONVERT + (rule(before) if before else "") + rule(only))
    letters(*"acb")
    assert "are now 16-23" in error_of("build")


def test_a_renamed_ramp_is_asked_about_if_its_colors_changed_too():
    start(CONVERT + 'only = "b, c[1-2]"  # Ours.')
    letters(*"abc")
    draw("a.lmp", [9])
    run("build")
    letters(*"adc")
    assert re.findall(r"--map ([^`]+)", error_of("build")) == ["b:d", "b:none"]
    assert "no range is named" in error_of("build --map d:b")
    assert "`palkiln build --map b:d --renumber`" in error_of("build --map b:d")
    run("build --map b:d --renumber")
    assert pixels("a") == [9] and b'only = "d, c[1-2]"  # Ours.' in read("palkiln.toml")
    check_clone()


def test_a_doubt_that_matters_to_no_source_waits_for_one():
    start()
    letters(*"abc")
    draw("a.lmp", [1])
    draw("b.lmp", [9])
    run("build")
    os.rename("art/b.lmp", "../b.lmp")
    for names in ("adc", "dac"):
        letters(*names)
        run("build")
    os.rename("../b.lmp", "art/b.lmp")
    run("build --map", re.findall(r"--map ([^`]+)", error_of("build"))[0])
    assert pixels("b") == [1] and pixels("a") == [9]
    check_clone()


def test_map_corrects_an_edit_that_was_built_already():
    start()
    letters(*"abc")
    draw("a.lmp", [9])
    run("build")
    letters(*"ac")
    assert "b removed" in run("build").stderr
    run("build --map b:c")
    assert pixels("a") == [9]
    check_clone()


def test_a_ramp_that_is_cut_and_later_pasted_gets_its_pixels_back():
    start()
    letters(*"abc")
    draw("a.lmp", [9])
    for names in ("abc", "ac", "acb"):
        letters(*names)
        run("build")
    assert pixels("a") == [17]
    check_clone()


def test_a_name_that_one_branch_gave_to_another_ramp_misleads_nobody():
    start()
    letters(*"abc")
    draw("a.lmp", [9])
    run("build")
    check_clone()
    for names, colors in ("adc", dict(d="b")), ("adcb", dict(d="b", b="d")):
        letters(*names, **colors)
        run("build")
    os.chdir("../clone")
    letters(*"bac")
    draw("b.lmp", [2])
    run("build --made-for now")
    write("palkiln.lock", read("palkiln.lock") + read("../mine/palkiln.lock"))
    letters(*"dacb", d="b", b="d")
    run("build")
    assert pixels("a") + pixels("b") == [1, 2]


def test_parts_keep_their_place_and_what_glowed_still_glows():
    def fire(length):
        write_ramps("game.pal", [Ramp("fire", length, [[255, 240, 90], [60, 0, 0]])])

    settings = 'fullbright = "fire[0-6]"\n[ranges]\nhot = "fire[0-15]"\n'
    table = CONVERT + 'range = "tip=hot[3]"\noutline = "fire[17]"\n'
    start(table, settings)
    fire(32)
    draw("fine.lmp", [6, 7])
    run("build")
    project = read("palkiln.toml")
    fire(4)
    run("build --renumber")
    assert b'"fire[0-1]"' in read("palkiln.toml") and b'"tip=hot[0]"' in read("palkiln.toml")
    assert [index <= 1 for index in pixels("fine")] == [True, False]
    draw("coarse.lmp", [1, 2])
    run("build")
    fire(32)
    run("build --renumber")
    assert read("palkiln.toml") == project and pixels("fine") == [6, 7]
    assert [index <= 6 for index in pixels("coarse")] == [True, False]


def test_a_palette_that_is_converted_again_keeps_its_names():
    run("palette convert", write("a.pal", DESERT), "-o a.toml")
    before = run_json("palette show a.toml")["ramps"]
    run("palette convert", write("a.pal", MOVED), "-o a.toml")
    after = run_json("palette show a.toml")["ramps"]
    assert {after[name] for name in before if before[name] == "16-31"} == {"64-79"}


def test_commands_in_a_subfolder_know_the_same_facts():
    start()
    letters(*"abc")
    draw("a.lmp", [9])
    run("build")
    letters(*"acb")
    run("build")
    lock = read("palkiln.lock")
    run("build ../palkiln.toml --force", cwd="art")
    run("convert a.lmp -o ../out/b.tex", cwd="art")
    assert pixels("a") == pixels("b") == [17] and read("palkiln.lock") == lock


def test_convert_says_what_to_do_about_a_lump_that_no_table_has():
    start()
    letters(*"abc")
    draw("a.lmp", [1])
    run("build")
    letters(*"acb")
    write("loose.lmp", lump(9))
    (advice,) = re.findall(r"`(--palette [^`]+)`", error_of("convert loose.lmp -o out/b.tex"))
    run("convert loose.lmp -o out/b.tex", advice)
    assert pixels("b") == [9]


def test_an_answer_that_speaks_of_nothing_is_refused():
    start()
    letters(*"abc")
    draw("a.lmp", [9])
    run("build")
    letters(*"acb")
    run("build")
    lock = read("palkiln.lock")
    for answer in ("--made-for art/b.lmp=now", "--made-for 12345", "--map 123456=b:c"):
        assert f"`{answer}`" in error_of("build", answer) and read("palkiln.lock") == lock
    run("build mine --made-for ./mine/art/a.lmp=now", cwd="..")
    assert pixels("a") == [9]


def test_a_recipe_that_comes_back_under_a_new_name_is_asked_about():
    start('[[compose]]\ninput = "art"\noutput = "out"\n')
    letters(*"abc")
    old = read(write("art/a.toml", RECIPE.replace("20-31", "8-15")))
    run("build")
    letters(*"acb")
    run("build --renumber")
    write("art/b.toml", old)
    assert "art/b.toml: line 4: ramp: palkiln.lock cannot tell" in error_of("build")


@needs_git
def test_a_lump_that_was_committed_unbuilt_before_the_palette_was_renamed_is_asked_about():
    start()
    letters(*"abc")
    draw("a.lmp", [1])
    git("init -b main")
    commit()
    git("switch -c drawing")
    draw("b.lmp", [9])
    commit(builds=False)
    git("switch main")
    letters(*"acb")
    os.rename("game.pal", "new.toml")
    write("palkiln.toml", f'palette = "new.toml"\n{CONVERT}')
    commit()
    git("merge drawing")
    assert "art/b.lmp: palkiln.lock cannot tell" in error_of("build")


def two_palettes(top="", first="", second=""):
    """`game.pal` for `out`, and a copy of it for `other`."""
    other = '[[convert]]\ninput = "art"\noutput = "other"\npalette = "twin.pal"\n'
    start(f"{CONVERT}{first}\n{other}{second}\n", top)
    letters(*"abc")
    shutil.copy("game.pal", "twin.pal")
    draw("a.lmp", [9])
    run("build")


@pytest.mark.parametrize(
    "top, own", [('[ranges]\nred = "8-15"', 'only = "red"'), ('fullbright = "8-15"', "")]
)
def test_a_setting_that_two_palettes_share_is_not_renumbered_for_one(top, own):
    two_palettes(top, own, own)
    letters(*"acb")
    assert "it serves both game.pal and twin.pal" in error_of("build --renumber")
    assert b'"8-15"' in read("palkiln.toml")


def test_a_range_follows_the_only_palette_that_uses_it():
    two_palettes('[ranges]\nred = "8-15"\nhot = "red[0-3]"', 'only = "hot"')
    letters(*"acb")
    run("build --renumber")
    assert b'"16-23"' in read("palkiln.toml")


def test_map_names_the_palette_where_there_are_two():
    two_palettes()
    letters(*"ac")
    run("build")
    assert "game.toml=moss:fern" in error_of("build --map b:c")
    run("build --map game.pal=b:c")
    assert pixels("a") == [9]


def test_two_palettes_may_be_renamed_at_once():
    two_palettes()
    letters(*"cab")
    run("build")
    project = read("palkiln.toml").decode()
    for old, new in ("game.pal", "b.toml"), ("twin.pal", "a.toml"):
        os.rename(old, new)
        project = project.replace(old, new)
    write("palkiln.toml", project)
    run("build")
    assert pixels("a") == [17] and read_tex("other/a.tex").indices[0].tolist() == [9]


def test_a_lump_whose_table_changes_to_a_variant_of_its_palette_is_asked_about():
    start()
    letters(*"acb")
    shutil.copy("game.pal", "variant.pal")
    letters(*"abc")
    draw("a.lmp", [9])
    run("build")
    write(
        "palkiln.toml",
        read("palkiln.toml").decode() + 'palette = "variant.pal"\n[[colormap]]\noutput = "c.bin"',
    )
    _, earlier = re.findall(r"--made-for (\w+)`", error_of("build"))
    run("build --made-for", earlier)
    assert pixels("a") == [17]
