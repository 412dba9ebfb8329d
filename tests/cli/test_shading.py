"""Detail, phases and the options that steer a colormap."""

import numpy as np
import pytest
from PIL import Image
from skimage.color import deltaE_ciede2000, rgb2lab

from support import (
    DESERT,
    FREEDOOM,
    ROOT,
    SPRITE,
    error_of,
    lightness,
    linear,
    lumps_of,
    oklab,
    read,
    run,
    run_json,
    save_indexed,
    table_of,
    write,
)

# Without its ramps' names and with no hue shift, each cell aims at the plain fade.
UNNAMED = "-p", ROOT / "palettes/desert.pal"
PLAIN = *UNNAMED, "--hue-shift 0"
FADE = (32 - np.arange(32)) / 32
STEERING = ["--light ffc080", "--ambient 0.3", "--light-curve 2", "--shade-into 1-15:16-31"]


def shaded(light):
    """`desert`'s colours but the pink, under each row's light."""
    return DESERT[:255] * np.asarray(light)[:, None, None]


def error_against(ideal, shown):
    return deltaE_ciede2000(rgb2lab(ideal / 255), rgb2lab(shown / 255)).mean()


def inspected(table, *words):
    report = run_json("inspect", *UNNAMED, write("table.bin", table), *words)
    assert report["warnings"] == []
    return report["files"][0]


def test_detail_keeps_the_steps_of_a_ramp_apart():
    def ties(amount):
        table = table_of(*PLAIN, f"--keep-detail {amount}")[:24, :240].reshape(24, -1, 16)
        return (np.diff(table) == 0).sum()

    assert ties(8) < ties(1) < 0.9 * ties(0)


def test_inspect_reports_lost_edges():
    kept, lost = (
        inspected(table_of(*PLAIN, words))["lost_edges_percent"]
        for words in ("", "--keep-detail 0")
    )
    assert 0 < kept < 0.7 * lost

    # Under a colormap that shows every colour as black, every edge is lost.
    black = table_of(*PLAIN).copy()
    black[1:, :255] = 0
    assert inspected(black)["lost_edges_percent"] > 90


def test_compare_counts_a_pictures_lost_edges_as_the_definition_does():
    run("convert", SPRITE, "-p desert -o a.png")
    indices = np.array(Image.open("a.png"))
    source = np.array(Image.open(SPRITE))[..., :3]
    wanted, shown = (
        np.diff(rgb2lab(colors / 255)[..., 0])
        for colors in (source / 2, DESERT[table_of(*PLAIN)[16][indices]])
    )
    edges = (abs(wanted) >= 1.5) & (indices[:, 1:] != 255) & (indices[:, :-1] != 255)
    ours = run_json("compare", SPRITE, *PLAIN)["variants"][2]["shades"][2]
    assert ours["row"] == 16
    assert ours["lost_edges_percent"] == pytest.approx(
        100 * (wanted * shown <= 0)[edges].mean(), abs=0.2
    )


def test_near_the_camera_a_ramp_stays_in_itself():
    table = table_of("-p desert")[:4, 16:240]
    assert (table // 16 != np.arange(16, 240) // 16)[:, np.arange(224) % 16 < 12].mean() < 0.01


@pytest.mark.parametrize("colors", [255, 32])
def test_two_phases_mix_to_the_light_and_agree_on_the_lighter(colors):
    palette = DESERT[: 255 : 255 // colors][:colors]
    words = "-p", write("a.hex", "\n".join(bytes(c).hex() for c in palette)), "--hue-shift 0"
    one = palette[table_of(*words)[:, :colors]]
    two = palette[table_of(*words, "--phases 2")[:, :colors]].reshape(2, 32, colors, 3)
    ideal = linear(palette * FADE[:, None, None]) ** (1 / 2.2)
    single, mixed = (abs(x ** (1 / 2.2) - ideal).mean() for x in (linear(one), linear(two).mean(0)))
    assert mixed < 0.85 * single
    assert (two[:, 0] == palette).all()
    assert (lightness(two[0]) >= lightness(two[1])).all()
    assert np.diff(lightness(two), axis=1).max() <= 0
    assert two[:, 31].mean() < 8


def test_a_table_of_two_phases_is_known_as_one():
    for shades in (2, 17, 32, 256):
        facts = inspected(table_of(*PLAIN, f"--phases 2 --shades {shades}"))
        assert (facts["shades"], facts["phases"]) == (shades, 2)
    assert inspected(table_of(*PLAIN, "--shades 64"))["phases"] == 1
    assert (
        inspected(table_of(*PLAIN, "--phases 2"))["mean_de2000"]
        < inspected(table_of(*PLAIN))["mean_de2000"]
    )


def test_the_preview_takes_each_pixels_phase_from_a_chessboard():
    def view(*words):
        run("preview -p desert --resolution 64x48 -o view.png", *words)
        return np.array(Image.open("view.png"))

    table = table_of("-p desert --phases 2")
    even, odd = (view("--colormap", write("half.bin", half)) for half in (table[:32], table[32:]))
    expected = np.where(np.indices(even.shape).sum(0) % 2, odd, even)
    assert (even != odd).mean() > 0.2
    assert (view("--phases 2") == expected).all()
    assert (view("--colormap", write("both.bin", table)) == expected).all()


@pytest.mark.parametrize("engine", ["doom", "quake", "build"])
def test_an_engine_with_a_fixed_layout_refuses_phases(engine):
    assert "fixed layout" in error_of(
        "colormap -p desert --phases 2 -o a --engine", engine, status=2
    )


def test_a_base_must_have_as_many_phases():
    base = write("base.bin", table_of("-p desert --shades 16 --phases 2"))
    assert "give --phases 2" in error_of("colormap -p desert -o a --columns 1 --base", base)
    assert table_of("-p desert --shades 16 --phases 2 --columns 1 --base", base).tobytes() == read(
        base
    )


@pytest.mark.parametrize(
    "words, ideal",
    [
        ("--light-curve 2", shaded(FADE**2)),
        ("--ambient 0.4", shaded(0.4 + 0.6 * FADE)),
        ("--ambient 0.25 --light-curve 0.5", shaded(0.25 + 0.75 * FADE**0.5)),
        ("--light ff9060", shaded(FADE) * [1, 0x90 / 255, 0x60 / 255]),
    ],
)
def test_the_light_follows_its_formula_and_inspect_judges_by_it(words, ideal):
    table = table_of(*PLAIN, words)
    error = error_against(ideal, DESERT[table[:, :255]])
    assert error < 0.6 * error_against(ideal, DESERT[table_of(*PLAIN)[:, :255]])
    assert inspected(table, words)["mean_de2000"] == pytest.approx(error, abs=0.02)


@pytest.mark.parametrize("steering", STEERING)
@pytest.mark.parametrize(
    "other",
    [
        "--fade 405060",
        "--ramps 1-15,16-31",
        "--phases 2",
        "--engine doom",
        "--engine quake",
        "--solver nearest",
    ],
)
def test_steering_works_with_the_rest_and_spares_what_glows(steering, other):
    words = "-p desert --transparent 255 --fullbright 240-247", other
    table = table_of(*words, steering)
    reserved = [*range(240, 248), 255]
    assert (table != table_of(*words)).any()
    assert (table[:, reserved] == reserved).all()
    dimmed = table[31:] if "quake" in other else table
    assert not np.isin(np.delete(dimmed, reserved, 1), reserved).any()


def test_greys_pass_into_their_ramp_along_a_smooth_border_and_stay():
    table = table_of(*PLAIN, "--shade-into 1-15:64-79")[:, 1:13]
    has_left = ~np.isin(table, range(1, 16))
    crossing = has_left.argmax(0)
    assert (has_left == (np.arange(32)[:, None] >= crossing)).all()
    assert np.isin(table[16:20, :8], range(64, 80)).all()
    assert crossing.min() > 3 and np.ptp(crossing) >= 4 and abs(np.diff(crossing)).max() <= 2
    assert abs(lightness(DESERT[table]) - lightness(shaded(FADE)[:, 1:13]))[:24].mean() < 0.02


@pytest.mark.parametrize(
    "pair, cause",
    [("1-15", "FROM:TO"), ("1:255", "the key"), ("1-3:9 --shade-into 3:20", "two ramps")],
)
def test_a_bad_pair_of_ramps_is_explained(pair, cause):
    assert cause in error_of("colormap -p desert -o a --shade-into", pair, status=2)


def test_the_hue_shift_grows_steadily_and_never_starts_near_the_camera():
    warmth = []
    for degrees in (0, 8, 16, 30, 45, 90):
        shown = DESERT[table_of(f"-p desert --hue-shift {degrees}")[:, :255]]
        assert np.ptp(shown[:3, 1:11], axis=2).max() <= 8 or degrees > 30
        warmth.append(rgb2lab(shown[12:28])[..., 1:].mean())
    assert (np.diff(warmth) > 0).all()


def test_greys_stay_grey_where_the_only_warm_ramp_is_loud():
    levels = np.linspace(255, 0, 24)[:, None]
    palette = np.vstack([levels * [1, 1, 1], levels * [1, 0.55, 0.25]]).astype(np.uint8)
    listed = write("a.hex", "\n".join(bytes(color).hex() for color in palette))
    shown = palette[table_of("-p", listed)[:, :24]].astype(int)
    assert np.ptp(shown[shown.max(2) > 24], axis=1).max() == 0


@pytest.mark.parametrize("palette", ["desert", "vga"])
@pytest.mark.parametrize("engine", ["plain", "doom", "quake", "build"])
def test_a_built_in_palette_gives_no_warning(palette, engine):
    words = "" if engine == "plain" else f"--engine {engine}"
    assert "warning" not in run("colormap -o a.bin -p", palette, words).stderr


def test_pale_blues_stay_blue():
    assert np.isin(table_of("-p desert")[:26, 208:210], range(208, 224)).all()


@pytest.mark.parametrize("fade", ["9fb0c0", "405060", "c08040"])
def test_the_last_row_of_a_fog_shows_no_horizon(fade):
    assert len(set(table_of("-p desert --fade", fade)[31, :255])) == 1


def test_art_keeps_apart_the_entries_that_meet_in_it():
    light = lightness(DESERT)
    pairs = [(a, a + 1) for a in range(16, 144, 4)]
    for a, b in pairs:
        save_indexed(f"art/{a}_{b}.png", np.tile([[a, b], [b, a]], (4, 4)))

    def lost(words):
        table = table_of("-p desert", words)[:20]
        return sum((light[table[:, a]] <= light[table[:, b]]).sum() for a, b in pairs)

    assert lost("--art art") < 0.6 * lost("")

    # The entries that the art does not use are shaded as well as without it.
    errors = [
        error_against(shaded(FADE)[:, 176:], DESERT[table_of(*PLAIN, words)[:, 176:255]])
        for words in ("", "--art art")
    ]
    assert errors[1] < 1.1 * errors[0]


def test_a_projects_colormap_follows_its_art():
    save_indexed("art/wall.png", np.tile([[33, 70], [70, 33]], (8, 8)))
    write("palkiln.toml", 'palette = "desert"\n[[colormap]]\nart = "art"\noutput = "a.bin"')
    for _ in range(2):
        run("build")
        assert read("a.bin") == table_of("-p desert --art art").tobytes()
        before = read("a.bin")
        save_indexed("art/floor.png", np.random.default_rng(1).integers(1, 255, (64, 64)))
    assert before != table_of("-p desert --art art/wall.png").tobytes()


def test_quakes_bright_rows_use_the_fullbrights():
    table = table_of("-p", FREEDOOM, "--engine quake")[:, :224]
    assert (table[:31] >= 224).any() and not (table[31:] >= 224).any()


def test_quakes_bright_rows_keep_their_hue():
    palette = np.frombuffer(dict(lumps_of(FREEDOOM))["PLAYPAL"][:768], np.uint8).reshape(-1, 3)
    lab = oklab(palette)[table_of("-p", FREEDOOM, "--engine quake")[:32, :224]]
    ab = lab[..., 1] + 1j * lab[..., 2]
    colored = abs(ab[31]) > 0.03
    assert np.degrees(abs(np.angle(ab * ab[31].conj())))[:, colored].max() <= 10.1
    assert lab[0, :, 0].mean() > lab[31, :, 0].mean() + 0.08


@pytest.mark.parametrize("fade, warns", [("00ff00", True), ("ffffff", False)])
def test_a_fade_color_that_the_palette_lacks_gets_a_warning(fade, warns):
    greys = write("greys.pal", [level for level in range(256) for _ in range(3)])
    assert ("nothing like" in run("colormap -o a.bin -p", greys, "--fade", fade).stderr) == warns
