"""Files as artists have them. Those in data/cases each stand for a kind of fault."""

import struct
import subprocess
import zipfile

import numpy as np
import pytest
from PIL import Image

from support import DATA, DESERT, converted, error_of, files_in, linear, read, rgba, run, save
from support import with_chunk
from support import save_indexed, write

CASES = DATA / "cases"
HOLED, SOLID = "180 30 5 215 / 0 86 255 210", "180 30 5 215 / 0 86 114 210"
TWINS = "216 217 218 219 / 0 180 220 223"


@pytest.mark.parametrize(
    "words, rows",
    [(name, HOLED) for name in "bitfields.bmp map_alpha.tga spare_bytes.png".split()]
    + [(name, HOLED) for name in "sprite.aseprite layers.ora mod.pk3".split()]
    + [(name, TWINS) for name in "twins.gif twins.tga paint.lbm TILES000.ART".split()]
    + [("indexed.psd", SOLID), ("acescg.exr", SOLID)]
    + [("frames_kept.gif --layer 2", "180 30 30 180 / 5 180 180 180")]
    + [("frames_cleared.gif --layer 2", "180 255 255 180 / 5 180 180 180")]
    + [("scale.png --engine quake --scale 2", " / ".join(["217 217 230 230 255 255"] * 2))],
)
def test_each_case_gives_its_right_pixels(words, rows):
    name, *options = words.split()
    found = converted(CASES / name, "-p", CASES / "game.pal", *options).indices
    assert " / ".join(" ".join(map(str, row)) for row in found) == rows


@pytest.mark.parametrize("name, words", [("no_composite.psd", "composite"), ("layers.xcf", "GIMP")])
def test_what_cannot_be_read_is_named(name, words):
    assert words in error_of("convert", CASES / name, "-p desert -o a.tex")


def test_more_palette_formats():
    def colors(name):
        return run("palette convert", CASES / name, "--format hex -o -").stdout.split()

    assert colors("swatches.aco") == colors("game.pal")[:16]
    assert colors("nes.pal") == colors("game.pal")[:64]
    assert colors("lospec.json") == "000000 303030 903000 f0f0f0 0000f0".split()


def look(path, *options):
    said = run("atlas", path, "--rgba --padding 0 -o look.json", *options).stderr
    return rgba("look.png").astype(int), said


def ffmpeg(*words):
    subprocess.run(["ffmpeg", "-v", "error", "-y", *words], check=True)


NOISE = np.random.default_rng(1).integers(0, 256, (5, 7, 4), np.uint8) | np.uint8([0, 0, 0, 1])


@pytest.mark.parametrize(
    "name, form",
    [("a.bmp", form) for form in "rgb565le rgb555le rgb444le bgra bgr24 rgb8 gray monob".split()]
    + [("a.tga", form) for form in "rgb555le bgra bgr24 gray pal8".split()],
)
def test_bmp_and_tga_read_as_in_ffmpeg(name, form):
    ffmpeg("-i", save("in.png", NOISE), "-pix_fmt", form, name)
    ffmpeg("-i", name, "-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "back.png")
    found, expected = look(name)[0], rgba("back.png")
    slack = 15 if form == "rgb444le" else 7 if "5" in form else 0  # It pads bits with zeros.
    assert np.abs(found - expected)[expected[..., 3] > 0].max() <= slack


def test_a_bmp_of_ten_bits_a_channel():
    header = struct.pack("<2s8xIIiiHHI20x", b"BM", 70, 56, 1, -1, 1, 32, 3)
    masks = struct.pack("<5I", 1023, 1023 << 10, 1023 << 20, 3 << 30, 1023 | 514 << 10 | 2 << 30)
    assert look(write("a.bmp", header + masks))[0].tolist() == [[[255, 128, 0, 170]]]


@pytest.mark.parametrize("flags, rows", [(0, [[9, 8], [7, 8]]), (0x30, [[8, 7], [8, 9]])])
def test_a_tga_whose_map_starts_late(flags, rows):
    header = struct.pack("<xBBHHB4xHHBB", 1, 9, 7, 3, 24, 2, 2, 8, flags)
    write("a.tga", header + DESERT[7:10, ::-1].tobytes() + bytes([3, 7, 8, 9, 8]))
    assert converted("a.tga -p desert").indices.tolist() == rows


@pytest.mark.parametrize("name", ["a.gif", "a.tga", "a.tif", "a.bmp", "a.pcx", "a.png"])
def test_every_indexed_format_keeps_twins_apart(name):
    twice = DESERT[np.r_[0:128, 0:127, 255]]
    indices = np.arange(255).reshape(15, 17)
    save_indexed(name, indices, twice, optimize=False)
    assert (converted(name, "-p", write("twice.pal", twice.tobytes())).indices == indices).all()


def test_an_indexed_tiff_with_alpha():
    picture = Image.open(save_indexed("a.png", [[5, 6]])).convert("PA")
    picture.putpixel((1, 0), (6, 0))
    picture.save("a.tif")
    assert converted("a.tif -p desert").indices.tolist() == [[5, 255]]


def test_deluxe_paints_bit_planes():
    def chunk(name, body):
        return name + struct.pack(">I", len(body)) + body + bytes(len(body) % 2)

    indices = np.random.default_rng(1).integers(0, 32, (3, 20))
    planes = np.pad(indices[:, None] >> np.arange(5)[:, None] & 1, ((0, 0), (0, 0), (0, 12)))
    body = b"".join(b"\3" + row.tobytes() for row in np.packbits(planes, axis=2).reshape(-1, 4))
    form = b"ILBM" + chunk(b"BMHD", struct.pack(">HH4x3BxH6x", 20, 3, 5, 2, 1, 4))
    write(
        "a.lbm", chunk(b"FORM", form + chunk(b"CMAP", DESERT[:32].tobytes()) + chunk(b"BODY", body))
    )
    assert (converted("a.lbm -p desert").indices == np.where(indices == 4, 255, indices)).all()


def test_kritas_merged_picture_and_an_archive_that_leads_outside():
    picture = read(save_indexed("a.png", [[5, 6]]))
    with zipfile.ZipFile("a.kra", "w") as kra:
        kra.writestr("mimetype", "application/x-krita")
        kra.writestr("mergedimage.png", picture, zipfile.ZIP_DEFLATED)
    assert converted("a.kra -p desert").indices.tolist() == [[5, 6]]
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("../../b.png", picture)
    run("convert a.zip -p desert -o deep/out")
    assert files_in("deep") == ["out/.%2E/.%2E/b.tex"]


# Colour spaces.


# From linear light to sRGB's: ITU-R BT.2407, the ACES reference transforms, and CSS Color 4.
REC2020 = [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
ACESCG = [[1.70505, -0.62179, -0.08326], [-0.13026, 1.1408, -0.01055], [-0.024, -0.12897, 1.15297]]
P3 = [[1.22494, -0.22494, 0], [-0.04206, 1.04206, 0], [-0.01964, -0.07864, 1.09827]]
SAMPLES = NOISE[..., :3] // 2 + 80


def assert_shows(found, light, matrix):
    expected = np.clip(light @ np.transpose(matrix), 0, 1)
    assert np.abs(linear(found[..., :3]) - expected).max() < 0.005


@pytest.mark.parametrize(
    "codes, light, matrix",
    [
        ([12, 13], linear(SAMPLES), P3),
        ([9, 8], SAMPLES / 255, REC2020),
        ([1, 1], (SAMPLES / 255) ** 2.4, np.eye(3)),
    ],
)
def test_cicp_is_applied_and_outranks_other_chunks(codes, light, matrix):
    path = with_chunk(save("a.png", SAMPLES), b"gAMA", struct.pack(">I", 100000))
    found, said = look(with_chunk(path, b"cICP", bytes([*codes, 0, 1])))
    assert_shows(found, light, matrix)
    assert "warning" not in said
    assert (look(path, "--input-colorspace sRGB")[0][..., :3] == SAMPLES).all()


@pytest.mark.parametrize("name", ["a.png", "a.tga", "a.tif"])
def test_the_user_can_name_the_space(name):
    assert_shows(look(save(name, SAMPLES), "--input-colorspace ACEScg")[0], SAMPLES / 255, ACESCG)


def exr(path, **attributes):
    """One row of floats, not compressed."""
    row = (SAMPLES[0] / 255).astype("<f4")
    window = ("box2i", struct.pack("<4i", 0, 0, len(row) - 1, 0))
    channels = b"".join(name + struct.pack("<xi4xii", 2, 1, 1) for name in (b"B", b"G", b"R"))
    attributes |= {"channels": ("chlist", channels + b"\0"), "compression": ("compression", b"\0")}
    attributes |= {"dataWindow": window, "displayWindow": window}
    head = b"\x76\x2f\x31\x01\2\0\0\0"
    for name, (kind, body) in attributes.items():
        head += f"{name}\0{kind}\0".encode() + struct.pack("<I", len(body)) + body
    pixels = row.T[::-1].tobytes()
    return write(path, head + struct.pack("<xQii", len(head) + 9, 0, len(pixels)) + pixels)


def test_an_exr_is_converted_from_what_it_declares():
    xy = struct.pack("<8f", 0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329)
    light = SAMPLES[:1] / 255
    assert_shows(look(exr("a.exr", chromaticities=("chromaticities", xy)))[0], light, REC2020)
    named = exr("a.exr", colorInteropID=("string", b"lin_rec2020_scene"))
    assert_shows(look(named, "--exposure -1")[0], light / 2, REC2020)


def test_a_space_that_cannot_be_converted_is_refused():
    log = exr("a.exr", colorInteropID=("string", b"ocio:acescct"))
    hlg = with_chunk(save("a.png", SAMPLES), b"cICP", bytes([9, 18, 0, 1]))
    for path, name in (log, "ocio:acescct"), (hlg, "cICP 9/18"):
        assert name in error_of("convert -p desert -o a.tex", path)
        converted(path, "-p desert --input-colorspace srgb")
    assert "acescg" in error_of("convert a.png -p vga -o a --input-colorspace log", status=2)


def test_a_linear_dpx():
    samples = np.tile(SAMPLES, (4, 4, 1))  # OpenImageIO reads no DPX of under 2048 bytes.
    ffmpeg("-i", save("in.png", samples), "-pix_fmt", "rgb24", "a.dpx")
    write("a.dpx", read("a.dpx")[:801] + b"\2" + read("a.dpx")[802:])  # Linear, as ffmpeg 5 says.
    found, said = look("a.dpx")
    assert (found[..., :3] == samples).all() and "ffmpeg" in said
    write("a.dpx", read("a.dpx").replace(b"Lavc", b"Nuke"))
    assert_shows(look("a.dpx")[0], samples / 255, np.eye(3))
