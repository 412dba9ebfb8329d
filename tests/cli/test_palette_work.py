import subprocess

import numpy as np
import pytest

from support import (
    DESERT,
    SPRITE,
    STILLS,
    converted,
    error_of,
    lightness,
    read,
    read_tex,
    rgba,
    run,
    run_json,
    save,
    save_indexed,
    write,
)


def colors_in(path):
    return run_json("palette show", path)["colors"]


def test_check_finds_duplicates_and_the_ramps_of_the_recipe():
    edited = DESERT.copy()
    edited[250], edited[252] = DESERT[40], DESERT[60] + [0, 0, 1]
    report = run_json("palette check", write("a.pal", edited))
    assert report["duplicates"] == [[40, 250]]
    assert report["near_duplicates"][0]["indices"] == [60, 252]
    assert {"1-15", "32-47", "128-143", "176-191", "208-223"} <= set(report["ramps"])


def test_check_names_a_color_without_shades_and_what_would_help():
    greys = "".join(f"{v:02x}" * 3 + "\n" for v in range(0, 256, 8))
    report = run_json("palette check --hue-shift 0", write("a.hex", greys + "00e000\n"))
    assert [poor["index"] for poor in report["poor_shades"]] == [32]
    red, green, blue = bytes.fromhex(report["suggestion"]["color"])
    assert max(red, blue) < 16 and 50 < green < 170


def test_check_holds_pictures_against_the_palette():
    pixels = np.array([[DESERT[5]] * 9 + [[0, 255, 255]] * 3])
    report = run_json("palette check -p desert", save("a.png", pixels))
    (worst,) = report["worst_served"]
    assert (worst["color"], worst["pixels"]) == ("00ffff", 3)
    assert set(range(255)) - set(report["unused"]) == {5, worst["index"]}


@pytest.fixture
def edited():
    """desert with 40 and 200 swapped, and 70 changed."""
    colors = DESERT.copy()
    colors[[40, 200]] = DESERT[[200, 40]]
    colors[70] = [0, 255, 255]
    write("new.pal", colors)
    return colors


def test_diff(edited):
    report = run_json("palette diff desert new.pal -o diff.png")
    assert [(item["index"], item["new"]) for item in report["changed"]] == [(70, "00ffff")]
    assert [(item["from"], item["to"]) for item in report["moved"]] == [(40, 200), (200, 40)]
    old, new = (
        np.frombuffer(run("colormap -o - -p", name, text=False).stdout, np.uint8)
        for name in ("desert", "new.pal")
    )
    assert report["colormap_cells"] == ((old != new) | (DESERT[old] != edited[new]).any(-1)).sum()
    assert (rgba("diff.png") == [0, 255, 255, 255]).all(-1).any()
    assert run_json("palette diff desert desert")["colormap_cells"] == 0


@pytest.mark.parametrize("name, options", [("a.tex", "--column-major"), ("a.png", "")])
def test_remap(edited, name, options):
    save_indexed("source.png", [[40, 200, 70], [4, 5, 255]], transparency=255)
    run("convert source.png -p desert --origin 1,2 -o", name, options)
    result = run(f"palette remap {name} --from desert -p new.pal -o out --map 4-5:11-12")
    tex = read_tex("out/a.tex")
    assert "warning" not in result.stderr
    assert "warning" not in run("inspect out/a.tex -p new.pal").stderr
    assert tex.indices.tolist() == [[200, 40, 70], [11, 12, 255]]
    assert (tex.key, tex.origin, read("out/a.tex")[5] & 1) == (255, (1, 2), bool(options))


def test_remap_moves_the_transparent_index_and_refuses_true_color():
    before = converted(SPRITE, "-p desert").indices
    run("palette remap result.tex --from desert -o b.tex -p", write("new.pal", DESERT[::-1]))
    assert (read_tex("b.tex").indices == 255 - before).all() and read_tex("b.tex").key == 0
    assert "convert" in error_of("palette remap", SPRITE, "--from desert -p vga -o out")


def test_fit_keeps_the_colors_of_simple_art_exactly():
    run("palette fit", save("a.png", [DESERT[::9]]), "--shades 1 -o a.hex")
    assert sorted(colors_in("a.hex")) == sorted(color.tobytes().hex() for color in DESERT[::9])


def test_fit_holds_kept_entries_and_makes_room_for_holes():
    run("palette fit", SPRITE, "-p vga --transparent 63 --keep 0-3,20 --colors 64 -o a.hex")
    colors, vga = colors_in("a.hex"), colors_in("vga")
    assert len(set(colors)) == 64 and colors[:4] == vga[:4] and colors[20] == vga[20]
    run("palette fit", SPRITE, "-o b.pal")
    assert converted(SPRITE, "-p b.pal").key == 255
    steps = np.diff(lightness(np.fromfile("b.pal", np.uint8).reshape(-1, 3)))
    assert (steps < 0).mean() > 0.9


def test_fit_provides_for_the_shades():
    errors = []
    for shades in (1, 32):
        run("palette fit", STILLS / "cat_512.png", f"--colors 64 --shades {shades} -o a.pal")
        report = run_json("compare", SPRITE, "-p a.pal")
        errors.append(report["variants"][2]["shades"][3]["mean_de2000"])
    assert errors[1] < 0.7 * errors[0]


def test_ffmpeg_reads_the_lut_and_gives_our_colors():
    source = save("a.png", np.random.default_rng(1).integers(0, 52, (32, 32, 3)) * 5)
    run("palette lut -p desert -o a.cube")
    subprocess.run(
        "ffmpeg -v error -i a.png -vf lut3d=a.cube:interp=nearest b.png".split(), check=True
    )
    assert (rgba("b.png")[..., :3] == DESERT[converted(source, "-p desert").indices]).all()


def test_diff_tells_a_deleted_entry_in_two_lines():
    lines = ["%02x%02x%02x\n" % tuple(color) for color in DESERT]
    write("short.hex", "".join(lines[:16] + lines[17:]))
    said = run("palette diff desert short.hex").stdout.splitlines()
    assert said[:2] == [
        "moved   beige[1-15] to hole (17-255) are now 16-254",
        "removed beige[0] (16)",
    ]
    assert run_json("palette diff short.hex desert")["added"] == [16]


def test_fit_leaves_reserved_entries_alone():
    run("palette fit", SPRITE, "-p desert --exclude 0-3 --fullbright 28-31 --colors 32 -o a.pal")
    same = (np.frombuffer(read("a.pal"), np.uint8).reshape(-1, 3) == DESERT).all(-1)
    assert same[:4].all() and same[28:31].all() and same[4:28].sum() < 3
