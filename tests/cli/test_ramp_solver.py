import numpy as np
import pytest

from support import (
    DESERT,
    FREEDOOM,
    error_of,
    lightness,
    lumps_of,
    raw_palette,
    read,
    run,
    run_json,
    table_of,
    write,
)


@pytest.mark.parametrize("metric", ["euclidean", "oklab", "oklab-tuned"])
def test_lightness_never_rises(metric):
    table = table_of("-p desert --hue-shift 30 --metric", metric)
    assert np.diff(lightness(DESERT[table]), axis=0).max() <= 0


def test_it_honours_the_metric():
    assert (table_of("-p desert --metric euclidean") != table_of("-p desert")).mean() > 0.05


@pytest.mark.parametrize("words", ["", "--phases 2", "--engine quake"])
def test_no_detail_is_the_limit_of_little_detail(words):
    none, little = (table_of("-p desert --keep-detail", amount, words) for amount in ("0", "1e-9"))
    assert (none == little).all()


def test_distance_fades_to_darkness():
    last = DESERT[table_of("-p desert")[31, :255]]
    assert last.mean() < 5 and last.max() < 18


def test_a_color_stays_in_its_ramp_or_goes_black():
    table = table_of("-p desert --ramps 144-151,152-159")
    assert set(table[:, 144:152].ravel()) == {0, *range(144, 152)}
    assert set(table[:, 152:160].ravel()) <= {0, *range(152, 160)}
    alone = [table_of("-p desert --keep-detail 0", words) for words in ("", "--ramps 144-151")]
    assert (alone[0][:, :144] == alone[1][:, :144]).all()
    assert "two ramps" in error_of("colormap -p desert -o a --ramps 1-9,9-20", status=2)


def test_fog_draws_every_column_steadily_toward_it():
    fog = DESERT[226]
    table = table_of(f"-p desert --fade {fog.tobytes().hex()}")[:, :255]
    assert np.diff(abs(lightness(DESERT[table]) - lightness(fog)), axis=0).max() <= 0
    assert (table[31] == 226).mean() > 0.95


def test_base_keeps_every_byte_outside_the_columns():
    base = np.frombuffer(dict(lumps_of(FREEDOOM))["COLORMAP"], np.uint8).reshape(34, 256)
    expected = base.copy()
    expected[:32, 16:48] = table_of("-p", FREEDOOM)[:, 16:48]
    result = table_of("-p", FREEDOOM, "--columns 16-47 --base", write("base.lmp", base))
    assert (result == expected).all() and (result != base).any()
    assert "--shades 16" in error_of(
        "colormap -p desert -o a --columns 1 --base", write("short.bin", base[:16])
    )
    assert "--base" in error_of("colormap -p desert -o a --rows 3", status=2)


@pytest.mark.parametrize("words, rows", [("", range(32)), ("--rows 4-7,32", [4, 5, 6, 7, 32])])
def test_base_keeps_its_other_rows(words, rows):
    fresh = table_of("-p desert --engine doom")
    expected = table_of("-p desert --engine doom --fade 203040").copy()
    expected[32] = 240
    base = write("base.lmp", expected)
    expected[rows] = fresh[rows]
    assert (table_of("-p desert --engine doom --base", base, words) == expected).all()


def test_inspect_scores_the_table_that_freedoom_ships():
    shipped = write("colormap.lmp", dict(lumps_of(FREEDOOM))["COLORMAP"])
    report = run_json("inspect", shipped, "-p", FREEDOOM)
    facts = report["files"][0]
    assert report["warnings"] == []
    assert facts["mean_de2000"] == pytest.approx(3.72, abs=0.01)
    assert [facts[key] for key in ("turned_grey", "wrong_hue", "brighter_steps", "glowing")] == [
        537,
        140,
        26,
        25,
    ]


def test_inspect_warns_where_table_and_palette_disagree():
    run("colormap -p desert -o table.bin")
    assert "warning" not in run("inspect table.bin -p desert").stderr
    table = bytearray(read("table.bin"))
    table[1], table[5 * 256 + 9] = 200, 255
    warnings = run_json("inspect", write("bad.bin", table), "-p desert")["warnings"]
    assert "(1) the colour at full light is far" in warnings[0]
    assert "(9) a shade is the transparent index" in warnings[1]


@pytest.mark.parametrize("metric", ["euclidean", "oklab", "oklab-tuned"])
def test_no_color_shines_through_a_light_fog(metric):
    table = table_of("-p", FREEDOOM, "--fade 9fb0c0 --metric", metric)
    colors = raw_palette(write("a.pal", dict(lumps_of(FREEDOOM))["PLAYPAL"])).astype(int)
    assert np.ptp(colors[table[31]], axis=1).max() < 40


def test_a_fog_table_is_judged_by_its_own_fade():
    run("colormap -p desert --fade 9fb0c0 -o a.bin")
    plain, told = (
        run_json("inspect a.bin -p desert", words)["files"][0] for words in ("", "--fade 9fb0c0")
    )
    assert told["brighter_steps"] == 0 and told["mean_de2000"] < plain["mean_de2000"] / 3


def test_a_ramp_without_darks_gets_a_warning():
    said = run("colormap -p desert -o a.bin --ramps 1-15,152-159").stderr
    assert "warning: --ramps: nothing in 152-159 comes near" in said
