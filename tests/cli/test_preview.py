import numpy as np
from PIL import Image

from support import DESERT, WALK, error_of, run, save, write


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


def test_a_colormap_of_coloured_light_is_drawn_without_a_warning():
    run("colormap -p desert --light 60a0b0 -o water.bin")
    assert "warning" not in run("preview -p desert --colormap water.bin -o a.png").stderr
