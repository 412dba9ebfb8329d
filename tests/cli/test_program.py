import hashlib
import re
import subprocess
import sys

import pytest

from support import PALKILN, ROOT, error_of, read, run, run_json


def test_every_command_shows_an_example():
    names = re.findall(r"^  (\w+)  ", run("--help").stdout.split("Commands")[1], re.MULTILINE)
    assert {"convert", "colormap", "compare", "inspect"} <= set(names)
    for name in names:
        assert f"Examples:\n  palkiln {name}" in run(name, "--help").stdout


def test_a_mistyped_command_gets_the_nearest():
    assert "colormap" in error_of("colourmap", status=2)


def test_bad_usage_is_answered_in_json_too():
    assert "--shades" in run_json("colormap -p desert -o a --shades 0", status=2)["errors"][0]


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
