import shlex
import subprocess
import time

import numpy as np
from PIL import Image

from support import (
    BUILD,
    DESERT,
    PALKILN,
    WALK,
    error_of,
    needs_posix,
    read,
    rgba,
    run,
    save,
    write,
)

VIEWER = BUILD / "bin/palkiln-view"


def view(*options):
    run("preview -p desert -o view.png", *options)
    return np.array(Image.open("view.png"))


def test_light_comes_only_from_the_colormap_row_for_the_distance():
    rows = write("rows.bin", np.arange(32, dtype=np.uint8).repeat(256))
    picture = view("--view-distance 20 --colormap", rows)
    assert picture.shape == (240, 320)
    assert picture[120, 160] == int(32 * 15.5 / 20)  # The far wall of the first hall.
    assert all(picture[y, 160] == int(32 * 120 / (y - 119.5) / 20) for y in range(130, 240))


def test_the_same_arguments_give_the_same_bytes_and_others_another_view():
    first = view("--camera=-5000.5,7e9,30 --seed 3 -j 1")
    assert (view("--camera=-5000.5,7e9,30 --seed 3 -j 8") == first).all()
    assert (view("--camera=-5000.5,7e9,30 --seed 4") != first).any()


def test_split_puts_the_classic_result_on_the_left():
    both = view("--split")
    halves = np.hstack([view("--metric euclidean --solver nearest --hue-shift 0"), view()])
    assert (both[20:] == halves[20:]).all()
    labels = both[:20, :40], both[:20, 320:360]
    assert (labels[0] != labels[1]).any() and all(DESERT[label].max() > 220 for label in labels)


def test_a_sprite_stands_on_its_origin_shows_its_sides_and_hides_behind_walls():
    flat = write("flat.bin", bytes(range(256)) * 2)
    for direction in range(8):
        save(f"figure/a_d{direction}_0001.png", np.full((20, 6, 3), DESERT[245 + direction]))

    def seen(camera):
        picture = view(
            "--sprites figure --origin bottom-center --view-distance 6 --colormap",
            flat,
            f"--camera={camera}",
        )
        return np.where((picture >= 245) & (picture < 253), picture - 245, -1).astype(np.int8)

    ahead = seen("0.5,1.5,0")
    assert np.flatnonzero(ahead[:, 160] >= 0).max() == 120 + 60 - 1
    # From its left as the camera first saw it, it has turned a quarter to the viewer's right.
    assert (seen("2.5,-0.0001,90").max() - ahead.max()) % 8 == 6
    assert seen("3.5,-1.5,100").max() == -1


def test_tex_files_give_what_their_pictures_give():
    run("convert", WALK, "-p desert --trim --column-major -o tex")
    assert (view("--sprites tex") == view("--sprites", WALK)).all()
    assert (view("--sprites tex") != view()).any()
    assert "cut.tex" in error_of("preview -p desert -o a.png --walls", write("cut.tex", b"PKTX"))


def test_a_walk_is_an_animated_png():
    still = view()
    view("--frames 5")
    walk = Image.open("view.png")
    assert walk.n_frames == 5 and (np.array(walk) == still).all()
    walk.seek(4)
    assert (np.array(walk) != still).any()


@needs_posix
def test_without_a_display_the_viewer_names_preview():
    result = subprocess.run(
        [VIEWER, "-p", "desert"],
        env={"ASAN_OPTIONS": "detect_leaks=0"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 1 and "palkiln preview" in result.stderr
    assert "SDL" not in subprocess.check_output(["ldd", PALKILN], text=True)


@needs_posix
def test_the_viewer_under_real_keys(display):
    write("game.pal", DESERT)
    write(
        "palkiln.toml",
        'palette = "game.pal"\n[[colormap]]\noutput = "a.bin"\n'
        'hue-shift = 30\nshade-into = "1-15:16-31"',
    )

    def xdotool(words):
        subprocess.run(
            ["xdotool", *words.split()], env=display, check=True, capture_output=True, timeout=60
        )

    def answer(keys):
        xdotool(f"key {keys}")
        return viewer.stdout.readline().strip()

    def screenshot():
        return rgba(answer("p").split()[1])

    outranked = {**display, "PALKILN_PALETTE": "vga"}
    viewer = subprocess.Popen([VIEWER], env=outranked, stdout=subprocess.PIPE, text=True)
    try:
        xdotool(
            "search --sync --onlyvisible --name palkiln-view windowfocus --sync mousemove 400 300"
        )
        start = screenshot()
        xdotool("keydown w sleep 0.4 keyup w")
        flags = answer("1 2 3 6 7 9 k c b l f")
        for word in (
            "--palette=game.pal",
            "--metric=euclidean",
            "--solver=nearest",
            "--dither=bayer",
            "--hue-shift=32",
            "--view-distance=14",
            "--phases=2",
            "--keep-detail=2",
            "--light-curve=1.5",
            "--ambient=0.1",
            "--light=ffc890",
            "--shade-into=1-15:16-31",
        ):
            assert word in flags
        assert "shade-into" not in answer("i f") and answer("i f") == flags
        subprocess.run([PALKILN, "preview", *shlex.split(flags), "-o", "same.png"], check=True)
        moved = screenshot()
        assert (
            (moved == rgba("same.png")).all()
            and (moved != start).any()
            and "--camera=0.5," not in flags
        )

        write("game.pal", read("game.pal")[:700])
        time.sleep(0.5)
        assert (screenshot() == moved).all()
        write("game.pal", DESERT // 2)
        assert any(screenshot()[..., :3].max() < 128 or time.sleep(0.2) for _ in range(100))
        xdotool("key Escape")
        assert viewer.wait(60) == 0
    finally:
        viewer.kill()
