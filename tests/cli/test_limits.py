"""A file past a limit is refused by name, and the batch goes on."""

import struct
import zipfile
import zlib

import pytest

from aseprite_support import any_cel, layer, sprite
from support import SPRITE, error_of, files_in, read, write


def test_an_aseprite_cel_past_the_limit():
    body = struct.pack("<HH", 32768, 4096) + zlib.compress(bytes(1 << 20))
    write("art/bad.aseprite", sprite((8, 8), [[layer("a"), any_cel(0, 2, body)]], 32))
    write("art/good.png", read(SPRITE))
    said = error_of("convert art -p desert -o out")
    assert "bad.aseprite" in said and "32768x4096" in said and files_in("out") == ["good.tex"]


@pytest.mark.parametrize("name", ["flats/BAD.lmp", "sprites/BAD.png"])
def test_a_member_of_a_zip_past_the_limit(name):
    with zipfile.ZipFile("a.pk3", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, bytes(257 << 20))
        archive.writestr("sprites/good.png", read(SPRITE))
    said = error_of("convert a.pk3 -p desert -o out")
    assert name in said and "limit" in said and files_in("out") == ["sprites/good.tex"]


def test_a_sheet_of_variants_past_the_limit():
    write("a.toml", 'size = 512\nvariants = 200\n[[layer]]\nnoise = "fractal"')
    assert "sheet.png" in error_of("compose a.toml -p desert --sheet sheet.png")
