"""Soft alpha, cycling, and recipes that move."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence
from scipy.ndimage import label

from support import DESERT, ROOT, SPRITE, converted, error_of, files_in, needs_posix, read, read_tex
from support import rgba, run, save, save_indexed, table_of, write

WATER = range(236, 245)


def frames_of(text, *words):
    """In the text, "; " stands for a new line, and "|" begins a layer."""
    shutil.rmtree("out", ignore_errors=True)
    write("a.toml", text.replace("|", "\n[[layer]]\n").replace("; ", "\n"))
    run("compose a.toml -p desert -o out", *words)
    return [read_tex(f"out/{name}") for name in files_in("out")]


def steps_of(frames):
    """How much each frame differs from the next, and the last from the first."""
    colors = np.array([DESERT[frame.indices] for frame in frames], float)
    return abs(colors - np.roll(colors, -1, 0)).mean((1, 2, 3))


@pytest.mark.parametrize("alpha", [10, 64, 128, 230])
def test_a_stipple_keeps_the_cover_and_stands_at_the_origin(alpha):
    smoke = save("a.png", np.full((16, 16, 4), [90, 90, 90, alpha]))
    here, there = (
        converted(smoke, "-p desert --soft-alpha stipple --origin", at).indices != 255
        for at in ("0,0", "3,2")
    )
    assert here.mean() == pytest.approx(alpha / 255, abs=0.01)
    assert (there == np.roll(here, (2, 3), (0, 1))).all()


def test_additive_alpha_darkens():
    fire = save("a.png", [[[255, 160, 40, alpha] for alpha in (255, 128, 40, 0)]])
    darker = save("b.png", [[[255, 160, 40], [128, 80, 20], [40, 25, 6]]])
    found = converted(fire, "-p desert --soft-alpha additive").indices[0].tolist()
    assert found == [*converted(darker, "-p desert").indices[0], 255]


def test_only_a_blend_with_a_fullbright_glows():
    run("blend -p desert --mode add --fullbright fire -o a.bin")
    table, fire = np.frombuffer(read("a.bin"), np.uint8).reshape(256, 256), range(152, 160)
    assert table[0, fire].tolist() == list(fire)
    assert not np.isin(np.delete(np.delete(table, fire, 0), fire, 1), fire).any()


def test_a_cycle_has_a_table_for_each_step():
    run("swap -p desert --cycle 8-11,20-25 -o a.bin")
    expected = np.tile(np.arange(256), (12, 1))
    for step, table in enumerate(expected):
        table[8:12], table[20:26] = np.roll(table[8:12], -step), np.roll(table[20:26], -step)
    assert read("a.bin") == expected.astype(np.uint8).tobytes()
    assert "--map, or --cycle" in error_of("swap -p desert -o a.bin", status=2)


@needs_posix
def test_the_header_picks_the_step():
    source = "uint8_t t[1024]; int main() { return (palkiln_cycle_step(t, 4, 1.2, 6) - t) / 256; }"
    write("a.c", '#include "palkiln_tex.h"\n' + source)
    subprocess.run(["cc", "-I", ROOT / "lib/runtime", "a.c"], check=True)
    assert subprocess.run("./a.out").returncode == 7 % 4


def test_ordinary_pixels_stay_out_of_a_cycle_and_drawn_ones_in_it():
    text = read(ROOT / "palettes/desert.toml").replace(b'"oasis"', b'"oasis"\ncycle = 6')
    indices = np.resize(WATER, (8, 8))
    for words in f"-p {write('p.toml', text)}", "-p desert --cycle oasis":
        assert not np.isin(converted(save("a.png", DESERT[indices]), words).indices, WATER).any()
        assert (converted("a.png --only 236-244", words).indices == indices).all()
        drawn = converted(save_indexed("b.png", indices), words, "--mips 2")
        assert (drawn.indices == indices).all() and np.isin(drawn.levels[1], WATER).all()
    assert (table_of("-p p.toml") == table_of("-p desert")).all()


def test_the_preview_shows_the_cycle():
    def view(indices):
        run(
            "preview -p desert --cycle oasis --frames 4 -o a.png --floor",
            save_indexed("f.png", indices),
        )
        return [np.array(frame) for frame in ImageSequence.Iterator(Image.open("a.png"))]

    # After 0.15 seconds it has gone one step.
    first, second = view(np.full((4, 4), 236)), view(np.full((4, 4), 237))
    assert first[3][-1, 160] != first[0][-1, 160] and first[3][-1, 160] == second[0][-1, 160]


@pytest.mark.parametrize(
    "layer",
    [
        "noise = 'fractal'",
        "noise = 'cellular'; churn = 2",
        "noise = 'fractal'; churn = 0; drift = [20, -6]",
        "color = '000000' | color = 'ffffff'; size = 30; drift = [64, 0]",
        "color = '000000' | color = 'ffffff'; size = 30; drift = [20, 0]",
        "color = '000000' | color = 'ffffff'; opacity = [0, 1]",
        "burst = 'bolt'; ring = 1; ramp = 'sky'",
    ],
)
def test_a_loop_has_no_jump(layer):
    steps = steps_of(frames_of(f"size = 64; frames = 16; loop = true | {layer}"))
    assert steps.min() > 0 and steps[-1] < 1.3 * steps[:-1].max()


def test_numbers_go_from_start_to_end_and_an_atlas_plays_the_frames():
    moving = "color = 'ffffff'; size = [[1, 1], [3, 1]]; at = [[0, 0], [4, 2]]"
    frames = frames_of(f"size = 8; frames = 3; variants = ['x']; origin = [1, 2] | {moving}")
    solid = [np.argwhere(frame.indices != 255).tolist() for frame in frames]
    assert solid == [[[0, 0]], [[1, 2], [1, 3]], [[2, 4], [2, 5], [2, 6]]]
    assert frames[0].origin == (1, 2)
    run("atlas out -p desert -o a.json")
    assert json.loads(read("a.json"))["animations"] == {"a_x": ["a_x_0001", "a_x_0002", "a_x_0003"]}


def test_an_included_recipe_plays():
    inner = frames_of("size = 16; frames = 4 | noise = 'fractal'; ramp = 'sky'")
    shutil.copy("a.toml", "inner.toml")
    outer = frames_of("size = 16; frames = 4 | recipe = 'inner.toml'")
    assert all((one.indices == other.indices).all() for one, other in zip(inner, outer))


@pytest.mark.parametrize("kind", ["explosion", "flash", "teleport"])
def test_a_burst_flares_and_dies(kind):
    frames = frames_of(f"size = 64; frames = 10 | burst = '{kind}'; ramp = 'blood'")
    light = [DESERT[frame.indices][frame.indices != 255].sum() for frame in frames]
    assert light[-1] < max(light) / 4 and light[0] < max(light)
    assert set(np.unique([frame.indices for frame in frames])) <= {1, 255, *range(128, 144)}
    assert frames[0].indices[32, 32] == 1 and frames[0].origin == (32, 32)


def test_the_hottest_part_glows_if_the_ramp_does():
    (frame,) = frames_of(
        "size = 64; frames = 9 | burst = true; ramp = 'fire'", "--fullbright fire"
    )[:1]
    assert frame.indices[32, 32] == 152


def test_a_sprite_is_blown_into_a_heap_of_its_own_indices():
    own = converted(SPRITE, "-p desert --origin 64,120")
    frames = frames_of("frames = 12 | shatter = 'result.tex'")
    (x, y), solid = frames[0].origin, (own.indices != 255).sum()
    assert len({(frame.origin, frame.indices.shape) for frame in frames}) == 1
    assert (frames[0].indices[y - 120 :, x - 64 :][:128, :128] == own.indices).all()
    assert set(np.unique([frame.indices for frame in frames])) <= set(np.unique(own.indices))
    assert (frames[3].indices != 255).sum() > 0.75 * solid and label(frames[3].indices != 255)[
        1
    ] > 8
    rows = np.nonzero(frames[-1].indices != 255)[0]
    assert rows.max() == y - 1 and rows.min() > y - 45


def test_a_chunk_turns_without_holes_and_cuts_are_stained():
    save_indexed("box.png", np.full((20, 30), 70))
    for frame in frames_of("frames = 9 | shatter = 'box.png'; pieces = 1; ramp = 'blood'"):
        assert (frame.indices == 70).sum() == pytest.approx(600, abs=12)
        assert label(np.pad(frame.indices == 255, 1, constant_values=True))[1] == 1
    first = frames_of("frames = 2 | shatter = 'box.png'; pieces = 3; ramp = 'blood'")[0].indices
    assert 40 < np.isin(first, range(128, 144)).sum() < 300


@pytest.mark.parametrize(
    "text, cause",
    [
        ("size = 8 | color = '000000'; opacity = [0, 1]", "line 4: this changes with time"),
        ("size = 8; frames = 2 | noise = 'fractal'; opacity = [0, 2]", "line 5: opacity"),
        ("size = 8 | burst = 'boom'", "line 3: burst"),
        ("size = 2048; frames = 256; variants = 9 | color = '000000'", "line 2: the frames"),
        ("frames = 2; loop = true | shatter = 'a.png'", "line 2: a shatter cannot loop"),
        ("frames = 2 | shatter = 'none.png'", "line 3: none.png"),
    ],
)
def test_a_wrong_setting_is_named_with_its_line(text, cause):
    write("a.toml", text.replace("|", "\n[[layer]]\n").replace("; ", "\n"))
    assert cause in error_of("compose a.toml -p desert -o out")


def test_the_sheet_shows_every_frame_or_plays_them():
    text = "size = 8; frames = 4; variants = 2"
    text += "| color = 'ffffff'; lightest = [0.3, 1]; ramp = ['sky', 'blood']"
    shown = {tuple(DESERT[frame.indices[0, 0]]) for frame in frames_of(text, "--sheet a.png")}
    assert len(shown) == 8 and shown < {
        tuple(color) for color in rgba("a.png")[..., :3].reshape(-1, 3)
    }
    frames_of(text, "--sheet a.apng")
    assert len({frame.tobytes() for frame in ImageSequence.Iterator(Image.open("a.apng"))}) == 4
