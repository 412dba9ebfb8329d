import re

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter
from skimage.color import deltaE_ciede2000, rgb2lab

from support import DESERT, SANITIZED, SPRITE, converted, error_of, linear, read, rgba, run
from support import oklab, run_json, save, table_of, write


def warmed(colors, darkness):
    """What the default colormap of a plain palette aims at, as docs/shading.md defines it."""
    light, a, b = np.moveaxis(oklab(colors * (1 - darkness)), -1, 0)
    ab, warm, most = a + 1j * b, np.exp(1j * np.radians(45)), 16 * darkness
    gap = np.angle(warm * ab.conj())
    tint = 0.004 * most * np.maximum(0, light - abs(ab) / 0.4)
    ab = ab * np.exp(1j * np.radians(most) * np.sin(gap)) + tint * warm
    to_lms = [
        [1, 1, 1],
        [0.39633778, -0.10556135, -0.08948418],
        [0.21580376, -0.06385417, -1.29148555],
    ]
    to_rgb = [
        [4.07674166, -1.268438, -0.00419609],
        [-3.30771159, 2.6097574, -0.70341861],
        [0.23096993, -0.3413194, 1.7076147],
    ]
    rgb = np.clip((np.stack([light, ab.real, ab.imag], -1) @ to_lms) ** 3 @ to_rgb, 0, 1)
    return 255 * np.where(rgb > 0.0031308, 1.055 * rgb ** (1 / 2.4) - 0.055, 12.92 * rgb)


def aimed_at(colors, indices, darkness):
    """A pixel's own fade, moved as far as its entry's target is from that entry's fade."""
    lead = np.round(warmed(DESERT, darkness) - DESERT * (1 - darkness))
    return np.clip(colors * (1 - darkness) + lead[indices], 0, 255)


def test_the_figures_are_those_of_convert_and_colormap():
    write("a.pal", DESERT)
    report = run_json("compare", SPRITE, "-p a.pal -o sheet.png")
    variants = {variant["name"]: variant for variant in report["variants"]}
    assert list(variants) == ["euclidean", "oklab", "oklab-tuned", "classic"]
    source = rgba(SPRITE)
    solid = source[..., 3] >= 128
    sheet = {tuple(color) for color in rgba("sheet.png")[..., :3].reshape(-1, 3)}
    shown = {}
    for metric in ("euclidean", "oklab", "oklab-tuned"):
        indices = converted(SPRITE, "-p a.pal --metric", metric).indices[solid]
        run("colormap -p a.pal -o table.bin --metric", metric)
        table = np.fromfile("table.bin", np.uint8).reshape(32, 256)
        for figures in variants[metric]["shades"]:
            row = figures["row"]
            colors = shown[metric, row] = DESERT[table[row][indices]]
            ideal = aimed_at(source[solid][:, :3], indices, row / 32)
            error = deltaE_ciede2000(rgb2lab(ideal / 255), rgb2lab(colors / 255)).mean()
            changed = 100 * (colors != shown["euclidean", row]).any(-1).mean()
            assert figures["mean_de2000"] == pytest.approx(error, abs=0.01)
            assert figures["changed_percent"] == pytest.approx(changed, abs=0.01)
            assert {tuple(color) for color in colors} <= sheet


def test_the_text_gives_each_way_its_error_in_light_and_in_shadow():
    lines = run("compare -p desert", SPRITE).stdout.splitlines()
    variants = run_json("compare -p desert", SPRITE)["variants"]
    for line, variant in zip(lines, variants, strict=True):
        light, *dark = (shade["mean_de2000"] for shade in variant["shades"])
        said = re.search(r"pictures ΔE (.*?),.* in shadow (.*?),", line).groups()
        assert [float(n) for n in said] == pytest.approx([light, np.mean(dark)], abs=0.011)


def test_without_pictures_the_sheet_holds_each_colormap_unsmoothed():
    run("compare -p desert --zoom 1 -o sheet.png")
    run("colormap -p desert --metric oklab -o table.bin")
    row = DESERT[np.fromfile("table.bin", np.uint8).reshape(32, 256)[20, :255]]
    assert row.tobytes() in rgba("sheet.png")[..., :3].tobytes()


def test_a_sheet_among_its_inputs_can_be_made_again():
    write("art/a.png", read(SPRITE))
    for _ in range(2):
        assert run_json("compare art -p desert -o art/sheet.png")["pictures"] == 1


def test_an_unreadable_picture_is_named():
    assert "gone.png" in error_of("compare gone.png -p desert -o sheet.png")


def test_art_is_never_taken_for_an_earlier_output():
    for name in ("a", "b"):
        write(f"art/{name}.png", read(SPRITE))
    write("art/a.json", '{"frames": {}, "meta": {"image": "a.png", "size": {"w": 9, "h": 9}}}')
    for words in (
        "compare art -o art/a.png",
        "palette fit art -o art/a.png",
        "atlas art -o art/a.json",
    ):
        assert "would replace this" in error_of(words, "-p desert")
    assert read("art/a.png") == read(SPRITE)


def test_blurred_error_is_that_of_a_gaussian_in_linear_light_over_both_phases():
    write("a.pal", DESERT)
    source = rgba(SPRITE)
    solid = source[..., 3] >= 128

    def from_afar(colors):
        planes = np.dstack([linear(colors), np.ones(solid.shape)]) * solid[..., None]
        sums = gaussian_filter(planes, (1, 1, 0), mode="constant", truncate=3)[solid]
        light = sums[:, :3] / sums[:, 3:]
        return rgb2lab(
            np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
        )

    indices = converted(SPRITE, "-p a.pal --dither pattern").indices
    tables = table_of("-p a.pal --phases 2").reshape(2, 32, 256)
    shown = DESERT[tables[np.indices(solid.shape).sum(0) % 2, 16, indices]]
    ideal = aimed_at(source[..., :3], indices, 0.5)
    expected = deltaE_ciede2000(from_afar(ideal), from_afar(shown)).mean()
    report = run_json("compare", SPRITE, "-p a.pal --dither pattern --phases 2")
    assert report["variants"][2]["shades"][2]["blurred_de2000"] == pytest.approx(expected, abs=0.01)


def test_an_outline_is_no_error():
    plain, outlined = (
        run_json("compare", SPRITE, "-p desert", flags) for flags in ("", "--outline 95")
    )
    assert plain["variants"] == outlined["variants"]


def test_the_close_up_finds_where_the_metrics_disagree():
    picture = np.full((600, 600, 3), DESERT[0])
    picture[500:508, 40:48] = odd = (70, 110, 190)
    run("compare", save("a.png", picture), "-p desert -o sheet.png")
    source_column = rgba("sheet.png")[:, :330, :3]
    assert (source_column == odd).all(-1).sum() >= 8 * 8 * 4 * 4


@pytest.mark.skipif(SANITIZED, reason="Too slow there.")
def test_a_page_says_what_it_has_no_room_for():
    save("art/a.png", rgba(SPRITE))
    save("art/noise.png", np.random.default_rng(1).integers(0, 256, (1700, 1700, 3)))
    said = run("compare art -p desert --shades 4 -o a.html").stderr
    assert "leaves out 1 of the 2, starting with noise.png" in said
    assert b"leaves out 1 of the 2" in read("a.html") and len(read("a.html")) < 2e6


def test_a_tex_can_be_converted_from_its_own_palette():
    run("convert", SPRITE, "-p desert -o a.tex")
    run("convert a.tex -p desert -o a.png")
    save("colors.png", rgba("a.png"))
    moved = converted("a.tex -p vga --transparent 255 --input-palette desert").indices
    assert (moved == converted("colors.png -p vga --transparent 255").indices).mean() > 0.99
    assert (moved != converted("a.tex -p desert").indices).any()
