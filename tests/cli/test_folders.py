import os

from support import DATA, SPRITE, error_of, files_in, needs_posix, read, run, run_json, write


@needs_posix
def test_a_real_folder():
    for name in (
        "A.PNG",
        "two words.png",
        "猫 ü.png",
        "[x]*?.png",
        "v1.2.png",
        ".hidden.png",
        ".git/a.png",
        "scene.blend",
        "Thumbs.db",
    ):
        write(f"in/{name}", read(SPRITE))
    write("in/what?.exr", read(DATA / "formats/exr_half_zip.exr"))
    os.symlink(".", "in/loop")
    report = run_json("convert in -p desert -o out")
    assert files_in("out") == [
        "A.tex",
        "[x]*?.tex",
        "two words.tex",
        "v1.2.tex",
        "what?.tex",
        "猫 ü.tex",
    ]
    assert report["skipped"] == 3


def test_a_name_with_glob_characters_means_that_file():
    write("a[1].png", read(SPRITE))
    write("a1.png", read(SPRITE))
    run("convert a[1].png -p desert -o out")
    assert files_in("out") == ["a[1].tex"]


def test_outputs_inside_the_input_are_not_inputs_next_time():
    write("in/a.png", read(SPRITE))
    for _ in range(2):
        assert run_json("convert in -p desert -o in/out --format png")["written"] == 1
    for _ in range(2):
        assert run_json("convert in/*.* -p desert -o in")["written"] == 1


def test_two_inputs_for_one_output_stop_the_run():
    for name in ("a.png", "a.exr", "b.png"):
        write(f"in/{name}", read(SPRITE))
    message = error_of("convert in -p desert -o out")
    assert "a.png" in message and "a.exr" in message and not os.path.exists("out")


def test_no_pictures_is_an_error():
    write("in/scene.blend", "")
    assert "no pictures" in error_of("convert in -p desert -o out")
    assert "no pictures" in error_of("convert in/*.png -p desert -o out")


def test_pipes():
    run("convert", SPRITE, "-p desert -o a.tex")
    assert run("convert - -p desert -o -", input=read(SPRITE), text=False).stdout == read("a.tex")
    for name in ("exr_half_zip.exr", "tga_rle_rgba.tga", "tiff_rgba8.tif"):
        run("convert", DATA / "formats" / name, "-p desert -o a.tex")
        piped = run("convert - -p desert -o -", input=read(DATA / "formats" / name), text=False)
        assert piped.stdout == read("a.tex")
