import hashlib
import os
import re
import subprocess
import sys

import pytest

from support import (
    DATA,
    PALKILN,
    ROOT,
    SPRITE,
    WALK,
    error_of,
    needs_posix,
    read,
    run,
    run_json,
    said_to_a_terminal,
    write,
)


def test_every_command_shows_an_example():
    names = re.findall(r"^  (\w+)  ", run("--help").stdout.split("Commands")[1], re.MULTILINE)
    assert {"convert", "colormap", "compare", "inspect"} <= set(names)
    for name in names:
        assert f"Examples:\n  palkiln {name}" in run(name, "--help").stdout


def test_a_mistyped_command_gets_the_nearest():
    assert "colormap" in error_of("colourmap", status=2)


def test_bad_usage_is_answered_in_json_too():
    assert "--shades" in run_json("colormap -p desert -o a --shades 0", status=2)["errors"][0]


@needs_posix
def test_openimageio_is_not_loaded_at_start():
    assert "OpenImageIO" not in subprocess.check_output(["ldd", PALKILN], text=True)


@pytest.mark.parametrize(
    "name, digest", [("desert", "6426514d868bd599"), ("vga", "08970c1883cbf165")]
)
def test_a_built_in_palette_is_its_recipe_and_never_changes(name, digest):
    subprocess.run([sys.executable, ROOT / "palettes/recipes.py", "."], check=True)
    assert read(f"{name}.pal") == read(ROOT / f"palettes/{name}.pal")
    assert hashlib.sha256(read(f"{name}.pal")).hexdigest().startswith(digest)


def test_vga_is_the_table_in_a_vga_bios():
    six_bit = bytes(value >> 2 for value in read(ROOT / "palettes/vga.pal"))
    assert six_bit in read("/usr/share/seabios/vgabios-stdvga.bin")


@pytest.mark.parametrize(
    "line, message",
    [
        ("convert a.png -p -o out", "--palette: it needs a value"),
        ("convert a.png -o out --dither", "missing or misplaced: --dither"),
        ("convert a.png --strength 1", "the nearest is --dither-strength"),
        ("convert a.png --banana", "there is no option --banana here; see --help"),
        ("palette banana", 'no command "banana"; expected '),
        ("colormap -p vga -o a --range hole=1 --exclude moss", 'named "moss"; expected "hole"'),
        ("convert a.png --hue-shift 3", "it goes with colormap, compare, palette check"),
    ],
)
def test_a_slip_is_named_for_what_it_is(line, message):
    assert message in error_of(line, status=2)


def test_a_repeatable_flag_leaves_the_input_alone():
    run("atlas --listing a.csv", SPRITE, "-p desert -o a.json")
    assert b"walk_d1_0001" in read("a.csv")


def test_an_option_without_effect_gets_a_warning():
    convert = ("convert", SPRITE, "-p desert -o a.tex --dither-strength 0.5")
    assert "warning: --dither-strength" in run(*convert).stderr
    assert "warning" not in run(*convert, "--dither bayer").stderr

    run("colormap -p desert -o a.bin")
    preview = "preview -p desert --colormap a.bin -o a.png"
    assert (
        "warning: --hue-shift does nothing with --colormap" in run(preview, "--hue-shift 40").stderr
    )
    assert "warning" not in run(preview).stderr
    assert "walk_d1_0001: it has holes" in run(preview, "--walls", SPRITE).stderr


def test_one_cause_for_many_files_is_said_once():
    names = [f"walk_d{d}_000{n}.png" for d in (1, 7) for n in range(1, 7)]
    words = ["convert", *(WALK / name for name in names), "-q -p vga --transparent none -o out"]
    said = error_of(*words)
    assert said.count("no transparent index") == 1 and all(name in said for name in names)
    assert len(run_json(*words, status=1)["errors"]) == 12

    said = said_to_a_terminal(*words, status=1)
    assert "12 files in all" in said and names[0] in said and names[-1] not in said


@pytest.mark.parametrize(
    "source",
    [
        'const char* palkiln_oiio_version(void) { return "0.9"; } void palkiln_oiio_read(void) {}',
        "void palkiln_oiio_read(void) {}",
    ],
)
def test_a_module_of_another_version_is_refused(source):
    subprocess.run(["cc", "-shared", "-fPIC", write("old.c", source), "-o", "old.so"], check=True)
    exr = DATA / "formats/exr_half_zip.exr"
    env = {**os.environ, "PALKILN_OIIO_MODULE": "./old.so"}
    assert "old.so is of" in error_of("convert", exr, "-p desert -o a.tex", env=env)
