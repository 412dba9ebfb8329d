import csv
import json
import os
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from atlas_support import load_atlas, make_sprites, pixels_of, random_sizes
from support import (
    DESERT,
    SPRITE,
    WALK,
    error_of,
    files_in,
    needs_posix,
    read,
    read_tex,
    rgba,
    run,
    run_json,
    save,
    write,
)

ATLAS = "atlas in -p desert --effort fast -o out/a.json"


def places():
    return {name: (frame["page"], frame["box"]) for name, frame in load_atlas()[1].items()}


@pytest.mark.parametrize(
    "options",
    [
        "--packer shelf",
        "--packer shelf --rotate",
        "--rotate",
        "--pot",
        "--square",
        "--pot --square",
        "--size 64x48 --rotate",
        "--max-size 70x70",
        *(
            f"--heuristic {name}"
            for name in "short-side long-side area bottom-left contact".split()
        ),
    ],
)
@pytest.mark.parametrize(
    "padding, border, extrude, align", [(0, 0, 0, 1), (3, 2, 1, 1), (1, 1, 2, 4)]
)
def test_every_sprite_is_whole_and_keeps_its_distance(options, padding, border, extrude, align):
    make_sprites(random_sizes(30))
    report = run_json(
        ATLAS, options, f"--padding {padding} --border {border} --extrude {extrude} --align {align}"
    )
    pages, frames = load_atlas()
    painted, claims = ([np.zeros(page.shape, int) for page in pages] for _ in range(2))
    for name, frame in frames.items():
        assert (DESERT[pixels_of(pages, frame)] == rgba(f"in/{name}.png")[..., :3]).all()
        (x, y, w, h), page = frame["box"], pages[frame["page"]]
        left, top, right, bottom = x - extrude, y - extrude, x + w + extrude, y + h + extrude
        assert x % align == y % align == 0
        assert min(left, top, page.shape[1] - right, page.shape[0] - bottom) >= border
        assert (
            page[top:bottom, left:right] == np.pad(page[y : y + h, x : x + w], extrude, "edge")
        ).all()
        painted[frame["page"]][top:bottom, left:right] = 1
        claims[frame["page"]][top : bottom + padding, left : right + padding] += 1
    assert len(frames) == 30 and max(claim.max() for claim in claims) == 1
    assert all((page[used == 0] == 255).all() for page, used in zip(pages, painted))
    assert report["fill_permille"] == 1000 * np.prod(random_sizes(30), 1).sum() // sum(
        page.size for page in pages
    )
    for height, width in (page.shape for page in pages):
        assert "--pot" not in options or width & (width - 1) == height & (height - 1) == 0
        assert "--square" not in options or width == height
        assert "--max-size" not in options or max(width, height) <= 70


def test_neither_file_order_nor_threads_matter():
    make_sprites(random_sizes(40))
    names = [f"in/{name}" for name in files_in("in")]
    run("atlas", *names, "-p desert -j 1 -o one/a.json")
    run("atlas", *names[::-1], "-p desert -j 8 -o two/a.json")
    assert all(read(f"one/{name}") == read(f"two/{name}") for name in ("a.json", "a.png"))


def test_a_trimmed_walk_keeps_its_anchors_and_each_animation_its_page():
    run(
        "atlas",
        WALK,
        "-p desert --trim --origin 64,116 --max-size 256x256 --effort fast -o out/a.json",
    )
    run("convert", WALK, "-p desert -o whole")
    pages, frames = load_atlas()
    for name, frame in frames.items():
        x, y, w, h = frame["spriteSourceSize"].values()
        canvas = np.full((128, 128), 255)
        canvas[y : y + h, x : x + w] = pixels_of(pages, frame)
        assert (canvas == read_tex(f"whole/{name}.tex").indices).all()
        assert frame["anchor"] == {"x": 0.5, "y": 116 / 128}
        assert frame["uvScale"]["x"] * pages[frame["page"]].shape[1] == pytest.approx(w)
    animations = {}
    for name in ["a.json", *json.loads(read("out/a.json"))["meta"]["related_multi_packs"]]:
        animations |= json.loads(read(f"out/{name}"))["animations"]
    assert animations == {
        f"walk_d{d}": [f"walk_d{d}_000{n}" for n in range(1, 7)] for d in range(8)
    }


def test_twins_share_and_opaque_sprites_can_be_kept_apart():
    make_sprites([(9, 9)])
    write("in/a.png", read(SPRITE))
    write("in/deep/b.png", read(SPRITE))
    run(ATLAS, "--split-alpha")
    assert places() == {
        "s0x": (0, (0, 0, 9, 9)),
        "a": (1, (0, 0, 128, 128)),
        "deep/b": places()["a"],
    }


def test_true_color_needs_no_palette():
    run("atlas", SPRITE, "--rgba --trim -o out/a.json")
    source = Image.open(SPRITE)
    expected = np.array(source.crop(source.getchannel("A").getbbox()))
    assert (rgba("out/a.png") == expected)[expected[..., 3] > 0].all()


def test_refusals_name_their_cause_and_write_nothing():
    make_sprites([(9, 9), (80, 9)])
    assert "s1x" in error_of(ATLAS, "--max-size 64x64")
    assert "--budget is 512" in error_of(ATLAS, "--budget 0.5K")
    assert "--scale" in error_of(ATLAS, "--array")
    assert "would replace this" in error_of("atlas in -p desert -o in/s0x.json")
    assert files_in(".") == ["in/s0x.png", "in/s1x.png"]


def test_gpu_memory_is_counted_in_whole_blocks():
    make_sprites([(9, 9)])
    memory = run_json(ATLAS, "--size 512x512")["gpu_bytes"]
    assert [
        memory[name]["without_mips"] for name in ("astc4x4", "astc6x6", "etc2", "pvrtc", "rgb565")
    ] == [262144, 118336, 262144, 131072, 524288]
    assert memory["indexed"]["with_mips"] == (4**10 - 1) // 3


@needs_posix
def test_names_stay_text_in_listings():
    name = '<b>&"x\\,??/é'
    write(f"in/{name}.png", read(SPRITE))
    run(ATLAS, "--listing a.svg --listing a.csv --listing a.h")
    assert ElementTree.parse("a.svg").find(".//{*}title").text == name
    assert next(csv.DictReader(open("a.csv", encoding="utf-8")))["name"] == name
    write(
        "main.c",
        '#include <stdio.h>\n#include "a.h"\n'
        "int main(void) { return puts(a_frames[A_B_X].name) < 0; }",
    )
    subprocess.run("cc -std=c99 -Wall -Werror main.c".split(), check=True)
    assert subprocess.check_output("./a.out").decode() == name + "\n"


def test_a_kept_layout_moves_nothing():
    make_sprites(random_sizes(30))
    run(ATLAS, "--keep-layout")
    before, shape = places(), load_atlas()[0][0].shape
    os.remove("in/s3x.png")
    make_sprites([random_sizes(30)[3], (90, 90)], first=40)
    make_sprites([(2, 2)], first=5)
    run(ATLAS, "--keep-layout")
    after = places()
    assert all(after[name] == before[name] for name in before.keys() - {"s3x", "s5x"})
    assert (after["s40x"][0], after["s41x"][0], load_atlas()[0][0].shape) == (0, 1, shape)
    for number in set(range(1, 30)) - {3}:
        os.remove(f"in/s{number}x.png")
    os.remove("in/s41x.png")
    assert "would save" in run(ATLAS, "--keep-layout").stderr


def test_a_layout_that_cannot_be_kept_stops_the_run():
    make_sprites(random_sizes(30))
    run(ATLAS)
    good = read("out/a.json")
    assert "padding" in error_of(ATLAS, "--keep-layout --padding 5")
    assert "--size" in error_of(ATLAS, "--keep-layout --size 500x500")
    assert read("out/a.json") == good
    write("out/a.json", good[:99])
    assert "out/a.json" in error_of(ATLAS, "--keep-layout")


def test_a_forced_build_keeps_the_layout():
    make_sprites(random_sizes(9))
    write(
        "palkiln.toml",
        'palette = "desert"\n[[atlas]]\ninput = "in"\noutput = "out/a.json"\n'
        'keep-layout = true\nlisting = "out/a.csv"',
    )
    run("build")
    before = places()
    make_sprites([(50, 50)], first=20)
    run("build --force")
    assert before.items() < places().items() and "a.csv" in files_in("out")
    run("build --check")


@pytest.mark.parametrize("block", [1, 4])
def test_no_bilinear_sample_at_any_level_touches_another_sprite(block):
    for number, size in enumerate(random_sizes(25)):
        save(f"in/{number}x.png", np.full((*size, 3), DESERT[10 * number]))
    run(ATLAS, f"--mips 4 --block {block} --rotate --format tex")
    for level, (page,) in enumerate(read_tex("out/a.tex").levels):
        for name, frame in load_atlas()[1].items():
            x, y, w, h = np.divide(frame["box"], 2**level)
            assert x % 1 == y % 1 == 0
            left, top = int(np.floor(x - 0.5)), int(np.floor(y - 0.5))
            right, bottom = int(np.floor(x + w - 0.5)) + 2, int(np.floor(y + h - 0.5)) + 2
            assert min(left, top) >= 0 and right <= page.shape[1] and bottom <= page.shape[0]
            assert (page[top:bottom, left:right] == 10 * int(name[:-1])).all()
        blocks = page.reshape(-1, block, page.shape[1] // block, block).swapaxes(1, 2)
        assert all(len(set(cell) - {255}) <= 1 for cell in blocks.reshape(-1, block * block))


def test_an_array_holds_what_convert_makes_of_each():
    make_sprites([(16, 8)] * 3)
    assert run_json(ATLAS, "--mips 3")["array_is_cheaper"]
    run(ATLAS, "--array --mips all")
    run("convert in/s2x.png -p desert --mips all -o one.tex")
    assert load_atlas()[1]["s2x"]["layer"] == 2
    for ours, alone in zip(read_tex("out/a.tex").levels, read_tex("one.tex").levels):
        assert len(ours) == 3 and (ours[2] == alone[0]).all()


def test_bare_indices_need_their_palette_and_stay_solid():
    run("convert", save("a.png", [[[255, 0, 255]]]), "-p desert --transparent none -o a.tex")
    assert "-p" in error_of("atlas a.tex --rgba -o out/a.json")
    assert "became" in run("atlas a.tex -p desert -o out/a.json").stderr
    assert load_atlas()[0][0].tolist() != [[255]]


def test_a_page_takes_no_picture_with_it():
    art = read(write("hero.png", read(SPRITE)))
    pack = ("atlas", WALK, "-p desert --effort fast -o hero.json")
    assert read(run(*pack).stderr.split("kept as ")[1].split()[0]) == art
    assert "warning" not in run(*pack, "--trim").stderr

    Image.open("hero.png").rotate(180).save("hero.png")
    painted = read("hero.png")
    assert read(run(*pack).stderr.split("kept as ")[1].split()[0]) == painted


def test_a_page_of_another_format_is_no_sprite():
    write("art/a.png", read(SPRITE))
    for format in ("png", "tex", "tex"):
        run("atlas art -p desert -o art/z.json --format", format)
        assert list(json.loads(read("art/z.json"))["frames"]) == ["a"]


def test_animations_that_share_a_frame_each_stay_on_a_page():
    for name, reds in {"idle": (10, 20, 30), "walk": (10, 40, 50)}.items():
        for frame, red in enumerate(reds):
            save(f"in/{name}_{frame}.png", np.full((30, 30, 3), [red, 0, 0]))
    assert "warning" not in run(ATLAS, "--rgba --max-size 64x64").stderr
    pages = [json.loads(read(f"out/{name}.json"))["frames"] for name in ("a", "a-1")]
    assert sorted(map(sorted, pages)) == [[f"{n}_{i}" for i in range(3)] for n in ("idle", "walk")]
