import resource
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from support import (
    DATA,
    DESERT,
    SANITIZED,
    SPRITE,
    converted,
    error_of,
    needs_posix,
    read,
    read_tex,
    rgba,
    run,
    run_json,
    save,
    write,
)

ODD = DATA / "odd"
AS_PILLOW_READS = """UPPER.PNG g1bit.png ga.png ga.tif gama45455.png grab.png idx.bmp idx.gif
    idx.pcx idx.png idx.tga idx.tif idx_trns.png interlaced.png offs.png orient6.jpg orient6.png
    orient6.webp really_jpeg.png rgb_trns.png v5_rgba.bmp""".split()


def warnings_of(path, *options):
    return " ".join(run_json("convert", path, "-p desert -o a.tex", *options)["warnings"])


def assert_looks_like(path, picture, *options):
    palette = "-p desert --transparent 9"  # So that pink is a colour like any other.
    expected = converted(save("expected.png", picture.convert("RGBA")), palette).indices
    actual = converted(path, palette, *options).indices
    assert actual.shape == expected.shape and (actual == expected).all()


@pytest.mark.parametrize("name", AS_PILLOW_READS)
def test_it_reads_as_other_programs_show_it(name):
    assert_looks_like(ODD / name, ImageOps.exif_transpose(Image.open(ODD / name)))
    assert warnings_of(ODD / name) == ""


@pytest.mark.parametrize(
    "name, words",
    [
        ("cmyk.jpg", "CMYK"),
        ("anim.gif", "2 frames"),
        ("alpha0.tga", "opaque"),
    ],
)
def test_what_is_not_honoured_is_said(name, words):
    assert words in warnings_of(ODD / name)
    assert_looks_like(ODD / name, Image.open(ODD / name).convert("RGB"))


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp", "a.tif"])
def test_an_srgb_profile_is_no_trouble(name):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert warnings_of(save(name, np.zeros((2, 2, 3)), icc_profile=profile)) == ""


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation(orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    path = save("a.png", DESERT[np.arange(6).reshape(2, 3)], exif=exif)
    assert_looks_like(path, ImageOps.exif_transpose(Image.open(path)))


def test_a_frame_or_layer_can_be_chosen():
    second = Image.open(ODD / "anim.gif")
    second.seek(1)
    assert_looks_like(ODD / "anim.gif", second, "--layer 1")
    assert "0 to 1" in error_of("convert", ODD / "anim.gif", "-p desert -o a.tex --layer 2")
    assert "--layer" in error_of("convert", SPRITE, "-p desert -o a.tex --layer 1")
    message = error_of("convert", ODD / "two_layers.exr", "-p desert -o a.tex")
    assert "--layer" in message and "Aaa.Combined" in message and "ViewLayer.Combined" in message
    assert converted(ODD / "two_layers.exr", "-p desert --layer Aaa").indices.shape == (64, 64)


def test_exr_oddities():
    whole = converted(DATA / "formats/png_rgba8.png", "-p desert").indices
    window = converted(ODD / "win_small.exr", "-p desert").indices
    assert ((window == whole) | (window == 255)).mean() > 0.99 and (window != 255).any()
    assert converted(ODD / "nan.exr", "-p desert").indices.shape == (1, 2)
    assert "--layer" in error_of("convert", ODD / "multipart.exr", "-p desert -o a.tex")


@pytest.mark.parametrize("name", ["a.png", "a.tga"])
def test_premultiplied_alpha_on_request(name):
    path = save(name, [[[100, 50, 20, 128]]])
    assert_looks_like(path, Image.new("RGB", (1, 1), (199, 100, 40)), "--alpha premultiplied")


def test_an_index_past_the_table_is_refused():
    assert "has only" in error_of("convert", ODD / "idx_oob.png", "-p desert -o a.tex")


@pytest.mark.parametrize(
    "path", sorted((DATA / "formats").glob("*_rgb[.8]*")), ids=lambda p: p.name
)
def test_a_truncated_file_is_never_read_as_whole(path):
    cut = write(path.name, read(path)[: len(read(path)) * 2 // 3])
    assert path.name in error_of("convert", cut, "-p desert -o a.tex")


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.png", read(ODD / "huge_header.png")),
        ("a.gif", b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0"),
        ("a.tga", struct.pack("<2xB9xHHBB", 2, 60000, 60000, 32, 8) + bytes(64)),
        ("a.ppm", b"P6\n60000 60000\n255\n" + bytes(64)),
    ],
    ids=range(4),
)
@needs_posix
def test_a_huge_header_is_refused_before_anything_is_allocated(name, content):
    def cap():
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))

    said = error_of("convert", write(name, content), "-p desert -o a.tex", preexec_fn=cap)
    assert "16384" in said or "header claims" in said  # OpenImageIO 3 sees it before we do.


@pytest.mark.parametrize("middle", ["b.png", "b.pcx"])
def test_duplicate_entries_survive_a_round_trip(middle):
    write("twice.pal", DESERT[np.r_[0:128, 0:127, 255]].tobytes())
    picture = Image.frombytes("P", (17, 15), bytes(range(1, 256)))
    picture.putpalette(read("twice.pal"))
    picture.save("a.png", transparency=255)
    for source, target in (("a.png", "a.tex"), ("a.tex", middle), (middle, "b.tex")):
        run("convert", source, "-p twice.pal -o", target)
    assert read_tex("a.tex").indices.tobytes() == Image.open(middle).tobytes() == picture.tobytes()
    assert read("a.tex") == read("b.tex")


@pytest.mark.parametrize(
    "name, mode", [("a.pcx", "RGB"), ("a.pcx", "1"), ("a.pcx", "L"), ("a.bmp", "1")]
)
def test_other_kinds_of_pcx_and_bmp(name, mode):
    picture = Image.fromarray(rgba(SPRITE)[40:61, 50:69]).convert(mode)
    picture.save(name)
    assert_looks_like(name, picture)


def test_a_run_length_bmp():
    runs = bytes([2, 5, 1, 6, 0, 0, 0, 3, 7, 8, 9, 0, 0, 1])
    table = np.pad(DESERT[:10, ::-1], ((0, 0), (0, 1))).tobytes()
    write(
        "a.bmp", struct.pack("<2s8xIIiiHHI12xI4x", b"BM", 94, 40, 3, 2, 1, 8, 1, 10) + table + runs
    )
    assert converted("a.bmp -p desert").indices.tolist() == [[7, 8, 9], [5, 5, 6]]


def test_what_openimageio_would_misread_is_refused():
    Image.new("1", (16, 16), 1).save("a.tif")
    assert "1-bit TIFF" in error_of("convert a.tif -p desert -o a.tex")


@pytest.mark.parametrize("shape", [(2, 2), (65, 64), (128, 64), (128, 128)])
def test_flats_of_other_sizes(shape):
    flat = write("a.lmp", bytes(shape[0] * shape[1]))
    assert converted(flat, "-p desert --input-format doom-flat").indices.shape == shape
