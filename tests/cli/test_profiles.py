"""Colour profiles, and PNG's gamma and primaries."""

import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms

from aseprite_support import cel, chunk, layer, sprite
from support import DESERT, SPRITE, converted, error_of, linear, rgba, run, save
from support import save_indexed, with_chunk, write

SAMPLES = np.random.default_rng(1).integers(40, 220, (6, 8, 3), np.uint8)
P3_TO_SRGB = [[1.22494, -0.22494, 0], [-0.04206, 1.04206, 0], [-0.01964, -0.07864, 1.09827]]


def numbers(*values):
    return struct.pack(f">{len(values)}i", *(round(value * 65536) for value in values))


def profile_of(model, tags):
    start = 132 + 12 * len(tags)
    index = body = b""
    for name, data in tags.items():
        index += name.encode() + struct.pack(">II", start + len(body), len(data))
        body += data
    head = struct.pack(">I4xI", start + len(body), 0x4000000) + b"mntr" + model + b"XYZ "
    head = (head + bytes(12) + b"acsp").ljust(68, b"\0") + numbers(0.9642, 1, 0.8249)
    return head.ljust(128, b"\0") + struct.pack(">I", len(tags)) + index + body


# Display P3 as Apple publishes it: its primaries under D50, and sRGB's curve.
CURVE = b"para\0\0\0\0\0\3\0\0" + numbers(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
LIGHTS = (0.51512, 0.2412, -0.00105), (0.29198, 0.69225, 0.04189), (0.1571, 0.06657, 0.78407)
P3 = profile_of(
    b"RGB ",
    {c + "XYZ": b"XYZ \0\0\0\0" + numbers(*light) for c, light in zip("rgb", LIGHTS)}
    | {c + "TRC": CURVE for c in "rgb"},
)


def assert_shows(path, light):
    said = run("atlas", path, "--rgba --padding 0 -o look.json").stderr
    assert "warning" not in said
    assert np.abs(linear(rgba("look.png")[..., :3]) - np.clip(light, 0, 1)).max() < 0.006


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.webp", "a.jpg"])
def test_a_profile_is_applied(name):
    save(name, SAMPLES, icc_profile=P3, lossless=True, subsampling=0)
    assert_shows(name, linear(rgba(name)[..., :3]) @ np.transpose(P3_TO_SRGB))


def test_an_aseprite_files_profile_is_applied():
    tagged = chunk(0x2007, struct.pack("<H14xI", 2, len(P3)) + P3)
    pixels = np.dstack([SAMPLES, np.full((6, 8), 255)])
    write("a.aseprite", sprite((8, 6), [[tagged, layer("a"), cel(0, pixels)]], 32))
    assert_shows("a.aseprite", linear(SAMPLES) @ np.transpose(P3_TO_SRGB))


def test_a_grey_profile_is_applied():
    profile = profile_of(b"GRAY", {"kTRC": b"para" + bytes(8) + numbers(1.8)})
    save("a.png", SAMPLES[..., 0], icc_profile=profile)
    assert_shows("a.png", (SAMPLES[..., :1] / 255) ** 1.8)


def test_gamma_and_primaries_are_applied():
    with_chunk(save("a.png", SAMPLES), b"gAMA", struct.pack(">I", 55556))
    assert_shows("a.png", (SAMPLES / 255) ** 1.8)
    xy = 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000
    with_chunk("a.png", b"cHRM", struct.pack(">8I", *xy))
    assert_shows("a.png", (SAMPLES / 255) ** 1.8 @ np.transpose(P3_TO_SRGB))


def test_srgb_in_any_spelling_changes_nothing():
    plain = converted(SPRITE, "-p desert").indices
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    save("a.png", rgba(SPRITE), icc_profile=profile)
    with_chunk(save("b.png", rgba(SPRITE)), b"gAMA", struct.pack(">I", 45455))
    assert all((converted(name, "-p desert").indices == plain).all() for name in ("a.png", "b.png"))


def test_a_picture_painted_by_number_keeps_its_entries():
    indices = np.arange(128, 224).reshape(8, 12)
    edited = DESERT.copy()
    edited[130] = 120, 70, 9
    save("a.png", DESERT[indices], icc_profile=P3)
    save_indexed("b.png", indices, edited, icc_profile=P3)
    for name in "a.png", "b.png":
        assert (converted(name, "-p desert").indices == indices).all()
    save("c.png", edited[indices], icc_profile=P3)
    assert (converted("c.png -p desert").indices == indices)[indices != 130].all()
    save("d.png", DESERT[indices] ^ 1, icc_profile=P3)
    assert (converted("d.png -p desert").indices != indices).mean() > 0.1


def test_what_cannot_be_applied_is_refused():
    save("a.png", SAMPLES, icc_profile=P3[:140])
    assert "a.png: its colour profile is damaged" in error_of("convert a.png -p desert -o a.tex")
    inks = io.BytesIO()
    Image.fromarray(SAMPLES).convert("CMYK").save(inks, "jpeg", icc_profile=profile_of(b"CMYK", {}))
    assert "CMYK" in error_of("convert -p desert -o a.tex", write("a.jpg", inks.getvalue()))


def test_an_alpha_map_gives_opacity():
    with_chunk(save("a.png", [[0, 100, 200]]), b"alPh", b"")
    assert converted("a.png -p desert").indices.tolist() == [[255, 255, 1]]


def matrix_profile(lights, curve):
    table = np.round(np.asarray(curve) * 65535).astype(">u2")
    trc = b"curv\0\0\0\0" + struct.pack(">I", len(table)) + table.tobytes()
    return profile_of(
        b"RGB ",
        {c + "XYZ": b"XYZ \0\0\0\0" + numbers(*light) for c, light in zip("rgb", lights)}
        | {c + "TRC": trc for c in "rgb"},
    )


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.jpg"])
def test_the_key_stays_a_hole_under_a_narrow_profile(name):
    lights = (0.4543, 0.24191, 0.01489), (0.35335, 0.67363, 0.09064), (0.15665, 0.08446, 0.71957)
    pixels = np.full((32, 32, 3), (255, 0, 255))
    pixels[8:24, 8:24] = 201, 90, 41
    narrow = matrix_profile(lights, np.linspace(0, 1, 1024) ** 1.8)
    save(name, pixels, icc_profile=narrow, subsampling=0, quality=95)
    assert (converted(name, "-p desert").indices == 255).sum() == 32 * 32 - 16 * 16


def test_a_stray_pixel_changes_no_other():
    pixels = DESERT[:240].reshape(15, 16, 3).copy()
    clean = converted(save("a.png", pixels, icc_profile=P3), "-p desert").indices
    pixels[-1, -1, 0] ^= 1
    stray = converted(save("a.png", pixels, icc_profile=P3), "-p desert").indices
    assert np.array_equal(clean.flat[:-1], stray.flat[:-1])


def test_a_render_on_a_backdrop_of_the_palettes_is_still_converted():
    pixels = np.full((24, 24, 3), DESERT[70])
    pixels[:6, :8] = SAMPLES
    alone = converted(save("a.png", SAMPLES, icc_profile=P3), "-p desert").indices
    whole = converted(save("b.png", pixels, icc_profile=P3), "-p desert").indices
    assert np.array_equal(whole[:6, :8], alone)


def test_black_stays_black_under_a_profile_that_lifts_it():
    lights = (0.43607, 0.22249, 0.01392), (0.38515, 0.71687, 0.09708), (0.14307, 0.06061, 0.7141)
    lifted = matrix_profile(lights, 0.0125 + 0.9875 * linear(np.linspace(0, 255, 1024)))
    pixels = np.array([[(0, 0, 0), (3, 2, 1), (200, 0, 0), (0, 0, 151)]])
    assert_shows(save("a.png", pixels, icc_profile=lifted), linear(pixels))


def test_unknown_codes_give_way_to_a_gamma():
    with_chunk(save("a.png", SAMPLES), b"cICP", bytes([6, 6, 0, 1]))
    assert "cICP" in error_of("convert a.png -p desert -o a.tex")
    with_chunk("a.png", b"gAMA", struct.pack(">I", 55556))
    assert_shows("a.png", (SAMPLES / 255) ** 1.8)


def test_a_damaged_profile_does_not_stop_a_picture_that_needs_none():
    save("a.png", DESERT[None, 64:72], icc_profile=P3[:100])
    assert converted("a.png -p desert").indices.tolist() == [list(range(64, 72))]


def test_an_aseprite_files_gamma_is_applied():
    tagged = chunk(0x2007, struct.pack("<HHI8x", 1, 1, 65536))
    pixels = np.dstack([SAMPLES, np.full((6, 8), 255)])
    write("a.aseprite", sprite((8, 6), [[tagged, layer("a"), cel(0, pixels)]], 32))
    assert_shows("a.aseprite", SAMPLES / 255)


def test_a_photoshop_file_in_cmyk_is_known_as_one():
    def psd(resources):
        head = b"8BPS" + struct.pack(">H6xHIIHHII", 1, 4, 2, 2, 8, 4, 0, len(resources))
        return write("a.psd", head + resources + bytes(6 + 4) + bytes([255] * 12))

    assert "CMYK" in run("convert", psd(b""), "-p desert -o a.tex").stderr
    profile = profile_of(b"CMYK", {})
    tagged = psd(b"8BIM" + struct.pack(">HHI", 1039, 0, len(profile)) + profile)
    assert "CMYK" in error_of("convert", tagged, "-p desert -o a.tex")


def test_a_deep_tiff_that_was_painted_by_number_keeps_its_entries():
    indices = np.arange(128, 224).reshape(8, 12)
    samples = (DESERT[indices].astype("<u2") * 257).tobytes()
    start = 8 + 2 + 12 * 9 + 4
    fields = [(256, 4, 1, 12), (257, 4, 1, 8), (258, 3, 3, start), (259, 3, 1, 1), (262, 3, 1, 2)]
    fields += [(273, 4, 1, start + 6), (277, 3, 1, 3), (279, 4, 1, len(samples))]
    fields += [(34675, 7, len(P3), start + 6 + len(samples))]
    directory = b"".join(struct.pack("<HHII", *field) for field in fields)
    head = b"II*\0" + struct.pack("<IH", 8, 9) + directory + struct.pack("<I3H", 0, 16, 16, 16)
    write("a.tif", head + samples + P3)
    assert np.array_equal(converted("a.tif -p desert").indices, indices)
