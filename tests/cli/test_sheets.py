"""Sheets and animations: --grid and --all-frames."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from support import DESERT, error_of, files_in, read, read_tex, run, save, save_indexed, write

SHEET = np.arange(24).reshape(4, 6) + 20


def results(folder="out"):
    return {name[:-4]: read_tex(f"{folder}/{name}").indices.tolist() for name in files_in(folder)}


def with_holes(indices):
    return np.dstack([DESERT[indices], 255 * (indices != 255)]).astype(np.uint8)


def test_cells_come_in_reading_order_with_their_glow():
    save_indexed("in/s.png", SHEET)
    run("convert in --grid 3x2 -p desert -o out")
    cells = SHEET.reshape(2, 2, 2, 3).swapaxes(1, 2).reshape(4, 2, 3)
    assert results() == {f"s_000{n + 1}": cell.tolist() for n, cell in enumerate(cells)}

    save("in/s.png", DESERT[SHEET])
    save("in/s_glow.png", 255 * (SHEET == 41))
    run("convert in --grid 3x2 -p desert --fullbright 200-210 -o out")
    assert (np.array(list(results().values())) >= 200).tolist() == (cells == 41).tolist()


def test_a_sheet_that_does_not_fit_fails_alone():
    save_indexed("in/good.png", SHEET)
    save_indexed("in/odd.png", SHEET[:3])
    assert "odd.png: it is 6x3" in error_of("convert in --grid 3x2 -p desert -o out")
    assert len(files_in("out")) == 4
    assert "a folder" in error_of("convert in/good.png --grid 3x2 -p desert -o a.tex", status=2)


@pytest.mark.parametrize(
    "name, options",
    [("a.gif", {"disposal": n, "interlace": n == 2}) for n in (1, 2)]
    + [("a.png", {"disposal": n // 2, "blend": n % 2}) for n in range(6)]
    + [("a.png", {"default_image": True}), ("a.tif", {}), ("a.webp", {"lossless": True})],
)
def test_every_frame_is_what_was_saved(name, options):
    random = np.random.default_rng(1)
    frames = [random.integers(1, 200, (20, 20))]
    for n in range(5):
        frames.append(frames[-1].copy())
        frames[-1][2 * n : 2 * n + 9, n + 1 : n + 6] = random.integers(1, 200, (9, 5))
    first, *rest = (Image.fromarray(DESERT[frame]) for frame in frames)
    first.save(name, save_all=True, append_images=rest, **options)
    expected = frames[1:] if "default_image" in options else frames
    if options.get("disposal") and name == "a.png":  # Pillow then relies on its own reading.
        expected = [np.array(frame) for frame in ImageSequence.Iterator(Image.open(name))]

    run("convert", name, "--all-frames -p desert -o out")
    assert list(results()) == [f"a_000{n + 1}" for n in range(len(expected))]
    for found, frame in zip(results().values(), expected):
        solid = np.array(found) != 255
        colors = DESERT[frame] if frame.ndim == 2 else frame
        assert solid.any() and (DESERT[found] == colors)[solid].all()
        assert solid.all() or frame.ndim == 3


def test_a_webp_of_a_moving_sprite_leaves_no_trail():
    frames = np.full((4, 20, 20), 255)
    for n, frame in enumerate(frames):
        frame[4:12, 3 * n : 3 * n + 8] = 20 + 16 * n + np.arange(8)
    first, *rest = map(Image.fromarray, map(with_holes, frames))
    first.save("a.webp", save_all=True, append_images=rest, lossless=True)
    run("convert a.webp --all-frames -p desert -o out")
    assert list(results().values()) == frames.tolist()


def test_a_gif_frame_can_be_taken_back():
    def frame(disposal, x, index):
        control = b"!\xf9\4" + bytes([disposal << 2, 7, 0, 0, 0])
        code = (256 | index << 9 | 257 << 18).to_bytes(4, "little")
        return control + b"," + bytes([x, 0, 0, 0, 1, 0, 1, 0, 0, 8, 4]) + code + b"\0"

    header = b"GIF89a\3\0\1\0\x87\0\0" + DESERT.tobytes()
    write("a.gif", header + frame(1, 0, 5) + frame(3, 0, 6) + frame(1, 1, 7))  # It lacks its end.
    run("convert a.gif --all-frames -p desert -o out")
    assert list(results().values()) == [[[5, 255, 255]], [[6, 255, 255]], [[5, 7, 255]]]


def test_a_rule_cuts_one_sheet_and_stale_cells_go():
    save_indexed("in/s.png", SHEET)
    save_indexed("in/whole.png", SHEET)
    project = 'palette = "desert"\n[[convert]]\ninput = "in"\noutput = "out"\nall-frames = true\n'
    for grid, count in (("3x2", 4), ("6x2", 2)):
        write("palkiln.toml", project + f'[[convert.rule]]\nmatch = "s.png"\ngrid = "{grid}"')
        run("build")
        assert list(results()) == [f"s_000{n + 1}" for n in range(count)] + ["whole"]


def test_a_dry_run_finds_faults_and_writes_nothing():
    save_indexed("a.png", SHEET)
    assert "nothing was written" in run("convert a.png -p desert -o out --dry-run").stderr
    assert "64x64" in error_of("convert a.png -p desert -o out --format doom-flat --dry-run")
    assert files_in(".") == ["a.png"]


@pytest.mark.parametrize("gap, margin, extra", [(1, 0, 0), (2, 3, 0), (1, 0, 1), (0, 2, 0)])
def test_gaps_and_margins(gap, margin, extra):
    sheet = np.full(2 * margin + extra + np.array([2, 3]) * (2 + gap) - gap, 99)
    for number in range(6):
        top, left = margin + np.array(divmod(number, 3)) * (2 + gap)
        sheet[top : top + 2, left : left + 2] = 20 + number
    words = f"--grid 2x2 --grid-gap {gap} --grid-margin {margin}"
    run("convert", save_indexed("a.png", sheet), "-p desert -o out", words)
    assert list(results().values()) == [[[index] * 2] * 2 for index in range(20, 26)]


def test_a_name_in_a_listing_is_no_formula():
    save_indexed("art/=1+1.png", SHEET)
    run("atlas art -p desert -o a.json --listing a.csv")
    assert read("a.csv").splitlines()[1].startswith(b"'=1+1,")


def test_trimmed_frames_without_an_origin_get_a_warning():
    save_indexed("a.png", SHEET)
    for kind, warns in ("pcx", True), ("tex", False):
        said = run("convert a.png --grid 2x2 --trim -p desert -o out --format", kind).stderr
        assert ("no longer line up" in said) == warns
