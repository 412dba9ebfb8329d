import os
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import (
    DESERT,
    SPRITE,
    STILLS,
    WALK,
    converted,
    error_of,
    files_in,
    read,
    read_tex,
    rgba,
    run,
    run_json,
    said_to_a_terminal,
    save,
    write,
)


def test_each_pixel_gets_the_nearest_entry():
    source = rgba(SPRITE).astype(int)
    nearest = ((source[..., None, :3] - DESERT[:255]) ** 2).sum(-1).argmin(-1)
    expected = np.where(source[..., 3] < 128, 255, nearest)
    tex = converted(SPRITE, "-p desert --metric euclidean")
    assert (tex.indices == expected).all()
    assert (tex.key, tex.origin) == (255, None)
    assert tex.crc == zlib.crc32(DESERT[np.unique(expected)[:-1]].tobytes())


def test_every_format_holds_the_same_indices():
    indices = converted(SPRITE, "-p desert").indices
    assert (converted(SPRITE, "-p desert --column-major").indices == indices).all()
    run("convert", SPRITE, "-p desert -o a.raw")
    assert read("a.raw") == indices.tobytes()
    run("convert result.tex -p desert -o a.png")
    picture = Image.open("a.png")
    assert (np.array(picture) == indices).all()
    assert picture.getpalette() == DESERT.ravel().tolist()
    assert ((rgba("a.png")[..., 3] == 0) == (indices == 255)).all()


def test_folders_and_globs_are_mirrored_and_named_files_are_not():
    for name in ("art/a.png", "art/deep/b.png", "loose/c.png"):
        write(name, read(SPRITE))
    run("convert art loose/c.png -p desert -o one")
    assert files_in("one") == ["a.tex", "c.tex", "deep/b.tex"]
    run("convert art/*/*.png -p desert -o two --format raw --extension img")
    assert files_in("two") == ["deep/b.img"]


def test_the_thread_count_changes_nothing():
    for jobs in (1, 8):
        run("convert", WALK, STILLS, f"-p desert -j {jobs} -o {jobs}")
    assert len(files_in("1")) == 50
    assert all(read(f"1/{name}") == read(f"8/{name}") for name in files_in("1"))


def test_one_bad_file_does_not_stop_a_batch():
    write("in/good.png", read(SPRITE))
    write("in/cut.png", read(SPRITE)[:900])
    write("in/notes.png", "not a picture")
    report = run_json("convert in gone.png -p desert -o out", status=1)
    assert files_in("out") == ["good.tex"]
    assert (report["written"], report["failed"]) == (1, 3)
    for message, (name, cause) in zip(
        report["errors"],
        [
            ("in/cut.png", "cut short"),
            ("in/notes.png", "not a picture"),
            ("gone.png", "No such file"),
        ],
    ):
        assert message.startswith(name) and cause in message


def test_holes_need_a_transparent_index():
    assert "--transparent" in error_of("convert", SPRITE, "-p desert --transparent none -o a.tex")
    assert files_in(".") == []


def test_an_input_is_never_replaced():
    write("a.png", read(SPRITE))
    assert "replace this input" in error_of("convert a.png -p desert -o a.png")
    assert read("a.png") == read(SPRITE)


def test_a_folder_that_cannot_be_made_is_named():
    write("file", "")
    assert "file/a.tex" in error_of("convert", SPRITE, "-p desert -o file/a.tex")


@pytest.mark.parametrize(
    "words, named",
    [
        ("-p desert --metric lab", "oklab-tuned"),
        ("-p desert --transparent 256", "--transparent"),
        ("-p desert --exclude 9-3", "--exclude"),
        ("-p desert --metrc rgb", "--metric"),
        ("", "PALKILN_PALETTE"),
        ("-p desert -j many", "--jobs"),
        ("-p desert --format png --column-major", "--column-major"),
    ],
)
def test_bad_usage_says_what_is_expected(words, named):
    assert named in error_of("convert", SPRITE, "-o out", words, status=2)


def test_the_summary_names_the_palette_from_the_environment():
    result = run("convert", SPRITE, "-o a.tex", env={**os.environ, "PALKILN_PALETTE": "desert"})
    assert result.stdout == ""
    assert result.stderr == "wrote 1 file to a.tex; palette desert, transparent index 255\n"


def test_a_stale_texture_is_refused_unless_it_is_to_keep_its_indices():
    indices = converted(SPRITE, "-p desert").indices
    assert "result.tex: it is stale" in error_of("convert result.tex -p vga -o b.tex")
    run("convert result.tex -p vga -o b.tex --keep-indices")
    assert (read_tex("b.tex").indices == indices).all()


def test_excluded_entries_are_never_chosen():
    save("noise.png", np.random.default_rng(1).integers(0, 256, (64, 64, 3)))
    indices = converted("noise.png -p desert --exclude 0-99 --fullbright 200-254").indices
    assert 100 <= indices.min() and indices.max() < 200


def test_a_terminal_gets_a_progress_bar():
    assert "/48" in said_to_a_terminal("convert", WALK, "-p desert -o out")
    assert Path("out/walk_d7_0006.tex").exists()
