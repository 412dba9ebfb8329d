import numpy as np
import pytest
from PIL import Image

from support import FREEDOOM, error_of, lumps_of, read, run, write

CLASSIC = "--metric euclidean --solver nearest --hue-shift 0"


def test_the_classic_settings_give_freedooms_own_table():
    run("colormap -p", FREEDOOM, CLASSIC, "-o table.bin")
    assert read("table.bin")[:256] == bytes(range(256))
    assert read("table.bin")[256:] == dict(lumps_of(FREEDOOM))["COLORMAP"][256 : 32 * 256]


def test_a_wad_its_playpal_and_its_first_768_bytes_are_one_palette():
    playpal = dict(lumps_of(FREEDOOM))["PLAYPAL"]
    sources = (FREEDOOM, write("playpal.lmp", playpal), write("raw.pal", playpal[:768]))
    tables = {
        run("colormap -p", source, "--transparent none -o -", text=False).stdout
        for source in sources
    }
    assert [len(table) for table in tables] == [8192]


def test_a_png_is_the_same_table():
    run("colormap -p desert --shades 16 -o table.bin")
    run("colormap -p desert --shades 16 -o table.png")
    assert np.array(Image.open("table.png")).shape == (16, 256)
    assert Image.open("table.png").tobytes() == read("table.bin")


def test_a_palette_of_the_wrong_size_is_refused_with_both_sizes():
    message = error_of("colormap -p", write("cut.pal", bytes(range(128, 255)) * 5), "-o table.bin")
    assert "cut.pal" in message and "635" in message and "768" in message


@pytest.mark.parametrize("words", ["--shades 1", "--shades 257", "--hue-shift nan", "--solver x"])
def test_a_bad_value_names_its_flag(words):
    assert words.split()[0] in error_of("colormap -p desert -o t.bin", words, status=2)
