from support import DESERT, SPRITE, error_of, run, run_json, write


def facts_of(*words):
    return run_json("inspect", *words)["files"][0]


def test_a_palette_and_a_colormap_of_one_size_are_told_apart():
    run("colormap -p desert --shades 3 -o a.bin")
    assert facts_of("a.bin")["shades"] == 3
    palette = facts_of(write("b.bin", DESERT.tobytes()))
    assert (palette["color_count"], palette["transparent"]) == (256, 255)


def test_a_texture_is_held_against_the_palette():
    run("convert", SPRITE, "-p desert -o a.tex")
    facts = facts_of("a.tex -p desert")
    assert (facts["width"], facts["height"], facts["matches_palette"]) == (128, 128, True)
    assert "warning" not in run("inspect a.tex -p desert").stderr
    assert "another palette" in run("inspect a.tex -p vga").stderr


def test_an_unknown_file_is_named():
    assert "junk.dat" in error_of("inspect", write("junk.dat", bytes([200]) * 50))
