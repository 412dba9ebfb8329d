"""No command destroys a file that the user did not tell it to replace."""

import json
import os
import resource
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from support import (
    SANITIZED,
    SPRITE,
    WALK,
    error_of,
    files_in,
    limit_memory,
    needs_posix,
    read,
    run,
    save,
    write,
)

OTHER = WALK / "walk_d5_0003.png"
TWO_PAGES = ("atlas", SPRITE, OTHER, "-p desert --max-size 128x128 -o")


def everything():
    return {name: read(name) for name in files_in(".")}


def refused(*words):
    before = everything()
    message = error_of(*words)
    assert everything() == before
    return message


def draw(path):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.open(OTHER).convert("RGB").quantize().save(path)


def forget_what_was_written():
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])


@pytest.mark.parametrize(
    "command, drawn",
    [
        ("convert art -p desert --format pcx -o art", "art/a.pcx"),
        ("atlas art -p desert -o art/z.json", "art/z.png"),
        ("compare art -p desert -o art/z.png", "art/z.png"),
    ],
)
def test_a_picture_that_a_search_finds_is_an_input_unless_we_wrote_it(command, drawn):
    write("art/0.png", read(SPRITE))
    write("art/a.png", read(SPRITE))
    draw(drawn)
    assert f"{drawn}: an output would replace this input" in refused(command)

    os.remove(drawn)
    run(command)
    write("art/a.png", read(OTHER))
    assert "warning" not in run(command).stderr
    made = everything()
    forget_what_was_written()
    assert "warning" not in run(command).stderr and everything() == made


def test_an_output_folder_holds_only_outputs_and_a_named_file_is_simply_replaced():
    write("art/a.png", read(SPRITE))
    write("named.png", "mine")
    for palette in ("desert", "vga --transparent 0"):
        run("convert art --format png -o out -p", palette)
        run("convert art/a.png -o named.png -p", palette)
    assert sorted(everything()) == ["art/a.png", "named.png", "out/a.png"]


def test_outputs_that_differ_only_in_letter_case_are_refused():
    write("a/Moss.png", read(SPRITE))
    write("b/moss.png", read(SPRITE))
    assert "letter case" in refused("convert a b -p desert -o out")


def test_the_records_of_a_folder_that_is_gone_do_not_pile_up():
    for number in range(400):
        run("palette convert vga -o", f"{number}/a.pal")
        shutil.rmtree(str(number))
    assert len(files_in(os.environ["XDG_CACHE_HOME"])) <= 256


def test_a_drawing_in_any_other_output_folder_is_kept_as_a_copy():
    write("raw/a.png", read(SPRITE))
    draw("art/a.png")
    drawn = read("art/a.png")
    copy = run("convert raw -p desert --format png -o art").stderr.split("kept as ")[1].split()[0]
    assert read(copy) == drawn
    assert "warning" not in run("convert raw -p vga --transparent 0 --format png -o art").stderr


@pytest.mark.parametrize("output", ["out/../a.png", "link.png", "hard.png", "no/../here/a.png"])
def test_an_input_is_known_by_any_of_its_names(output):
    write("a.png", read(SPRITE))
    os.symlink("a.png", "link.png")
    os.link("a.png", "hard.png")
    os.symlink(".", "here")
    message = refused("convert a.png -p desert -o", output)
    assert "a.png" in message and output in message


def test_a_fitted_palette_does_not_replace_the_one_it_builds_on():
    run("palette convert desert -o game.gpl")
    fit = ("palette fit", SPRITE, "-p game.gpl --fullbright 224-254 -o game.gpl")
    assert "game.gpl" in refused(*fit)


def test_a_page_that_lands_on_another_runs_output_keeps_a_copy():
    run("atlas", SPRITE, "-p desert -o level-1.json")
    other = read("level-1.json")
    assert "level-1.json: it replaced" in run(*TWO_PAGES, "level.json").stderr
    assert other in everything().values()
    assert "warning" not in run(*TWO_PAGES, "level.json --contrast 2").stderr


@needs_posix
def test_an_atlas_changes_as_a_whole_or_not_at_all():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    run(*TWO_PAGES, "a.json")
    before = everything()
    os.mkdir("folder.csv")
    os.symlink("/dev/full", "full.csv")
    for listing in ("folder.csv", "full.csv"):
        assert listing in error_of(*TWO_PAGES, "a.json --contrast 2 --listing", listing)
    error_of("atlas", WALK, "-p desert --scale 4x4 -o a.json", preexec_fn=limit)
    assert everything() == before


@needs_posix
def test_a_write_through_a_dangling_link_is_whole_or_absent():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    os.symlink("real.bin", "link.bin")
    error_of("colormap -p desert -o link.bin", preexec_fn=limit)
    assert os.listdir() == ["link.bin"]
    run("colormap -p desert -o link.bin")
    assert os.path.islink("link.bin") and len(read("real.bin")) == 8192


@needs_posix
def test_a_run_clears_the_temporary_files_of_dead_runs_only():
    with subprocess.Popen("true") as dead:
        pass
    kept = sorted([f".palkiln-{os.getpid()}-0.tmp", ".palkiln-notes.tmp"])
    for name in [f".palkiln-{dead.pid}-3.tmp", *kept]:
        write(f"out/{name}", "half")
    run("colormap -p desert -o out/a.bin")
    assert files_in("out") == [*kept, "a.bin"]


@needs_posix
def test_two_names_that_json_cannot_tell_apart_are_refused():
    for name in (b"caf\xe9.png", b"caf\xe8.png"):
        write(Path("in", os.fsdecode(name)), read(SPRITE))
    assert "would both be" in error_of("atlas in -p desert -o a.json", errors="replace")


def test_any_name_leaves_the_svg_well_formed():
    write("in/a\uffff\ufffe.png", read(SPRITE))
    run("atlas in -p desert -o a.json --listing a.svg")
    assert list(json.loads(read("a.json"))["frames"]) == ["a\uffff\ufffe"]
    assert "a??" in "".join(ElementTree.parse("a.svg").getroot().itertext())


@pytest.mark.skipif(SANITIZED, reason="the sanitizers reserve terabytes")
@pytest.mark.parametrize("command", ["convert a.png -p desert -o a.tex", "inspect a.png", "build"])
def test_a_huge_file_that_is_no_picture_is_refused_without_loading_it(command):
    os.truncate(write("a.png", "no picture"), 3 << 30)
    write("palkiln.toml", 'palette = "desert"\n[[convert]]\ninput = "a.png"\noutput = "out"')
    assert "not a picture" in error_of(command, preexec_fn=limit_memory)


@pytest.mark.parametrize("name, options", [("a.h", "--format c"), ("a.tex", "")])
def test_a_hand_written_file_with_an_outputs_name_is_kept(name, options):
    save("art/a.png", [[[9, 9, 9]]])
    write(f"src/{name}", "my own words")
    assert "is kept as" in run("convert art -p desert -o src", options).stderr
    assert [read(path) for path in Path("src/.palkiln").rglob(name)] == [b"my own words"]
    assert "warning" not in run("convert art -p vga -o src", options).stderr


def test_an_output_that_was_drawn_on_is_kept():
    save("art/a.png", [[[9, 9, 9]]])
    command = "convert art -p desert --format index-png -o out"
    run(command)
    save("out/a.png", [[77, 78]])
    assert "is kept as" in run(command).stderr
    assert "warning" not in run(command.replace("desert", "vga")).stderr


def test_a_table_that_breaks_as_its_output_changes_keeps_its_old_files():
    for name in "ab":
        save(f"art/{name}.png", [[[9, 9, 9]]])
    project = 'palette = "desert"\n[[convert]]\ninput = "art"\noutput = "{}"'
    write("palkiln.toml", project.format("old"))
    run("build")
    write("palkiln.toml", project.format("one.tex"))
    run("build", status=1)
    assert files_in("old") == ["a.tex", "b.tex"]
    write("palkiln.toml", project.format("new"))
    run("build")
    assert not Path("old").exists()


PROJECT = "palette = 'desert'\n[[convert]]\ninput = 'art'\noutput = 'out'\n"


@pytest.mark.parametrize("name", ["palkiln.toml", "assets.toml", "game/assets.project"])
def test_no_command_replaces_a_project_file_or_its_lock(name):
    project = write(name, PROJECT)
    draw(project.parent / "art/a.png")
    run("build", project)
    lock = project.with_suffix(".lock")
    for target, what in ((project, "file"), (lock, "lock")):
        for command in ("palette convert vga --format raw", "colormap -p vga --format raw"):
            assert f"would replace the project {what}" in refused(command, "-o", target)


def test_a_project_is_safe_before_its_first_build_and_while_it_is_broken():
    write("assets.toml", PROJECT)
    write("palkiln.toml", "[[convert")
    write("other.toml", "[[convert")
    write("other.lock", "<<<<<<< HEAD\n# Written by `palkiln build`\n")
    for name in "assets.toml assets.lock palkiln.toml palkiln.lock other.toml other.lock".split():
        assert "would replace the project" in refused("palette convert vga --format raw -o", name)


@needs_posix
def test_a_link_to_a_project_file_is_no_way_round():
    write("palkiln.toml", PROJECT)
    os.symlink("palkiln.toml", "link.pal")
    assert "would replace the project file" in refused("palette convert vga -o link.pal")


@pytest.mark.parametrize("output", ["assets.lock", "other.toml", "other.lock"])
def test_no_build_replaces_its_lock_or_another_project(output):
    write("other.toml", PROJECT)
    write("assets.toml", f"palette = 'desert'\n[[colormap]]\nformat = 'raw'\noutput = '{output}'\n")
    assert "would replace the project" in error_of("build assets.toml")
    assert read("other.toml").decode() == PROJECT and not Path("other.lock").exists()
    assert not Path("assets.lock").exists() or read("assets.lock").startswith(b"# Written by")


def test_files_that_only_resemble_a_projects_are_replaced():
    write("assets.lock", "# Written by `palkiln build`\n")
    for name in ("palette.toml", "assets.pal", "door.lock"):
        run("palette convert desert --format ramps -o", name)
        run("palette convert vga --format raw -o", name)
        assert len(read(name)) == 768


def compose_flash(frames, *words, name="flash", **options):
    write(f"{name}.toml", f'size = 16\nframes = {frames}\n[[layer]]\nburst = "flash"\n')
    return run(f"compose {name}.toml -p desert -o out", *words, **options)


def test_frames_that_a_recipe_no_longer_makes_are_removed():
    compose_flash(4)
    assert "would remove 2 files" in compose_flash(2, "--dry-run").stderr
    assert len(files_in("out")) == 4
    said = compose_flash(2).stderr
    assert "removed 2 files that flash.toml no longer makes: out/flash_0003.tex, out/" in said
    assert files_in("out") == ["flash_0001.tex", "flash_0002.tex"]
    assert "removed" not in compose_flash(2).stderr
    removed = json.loads(compose_flash(1, "--json").stdout)["removed"]
    assert removed == ["out/flash_0001.tex", "out/flash_0002.tex"]
    compose_flash(2)
    assert files_in("out") == ["flash_0001.tex", "flash_0002.tex"]


def test_a_left_over_frame_that_was_changed_stays_with_a_warning():
    compose_flash(4)
    write("out/flash_0004.tex", "mine")
    assert "warning: out/flash_0004.tex: flash.toml no longer makes" in compose_flash(2).stderr
    assert read("out/flash_0004.tex") == b"mine" and len(files_in("out")) == 3


def test_frames_of_another_source_or_format_or_of_a_failed_source_stay():
    compose_flash(3, name="flash_big")
    compose_flash(3, "--format png")
    compose_flash(2)
    assert len(files_in("out")) == 8
    write("flash.toml", "frames = ")
    run("compose flash.toml -p desert -o out", status=1)
    assert len(files_in("out")) == 8


def test_cells_that_a_sheet_no_longer_has_are_removed_unless_they_are_read():
    save("sheet.png", [[(200, 100, 50)] * 8] * 2)
    convert = "convert -p desert --format png --grid 2x2 -o out sheet.png"
    run(convert)
    save("sheet.png", [[(200, 100, 50)] * 4] * 2)
    run(convert, "out/sheet_0004.png")
    assert files_in("out") == [f"sheet_{n}.png" for n in ("0001", "0002", "0004", "0004_0001")]


def test_a_long_log_of_records_is_cut_down_and_still_knows_every_file():
    save("sheet.png", np.full((60, 60, 3), 200))
    sizes = []
    for only in "sand", "sky", "blood", "gold", "dusk":
        said = run("convert sheet.png --grid 1x1 -p desert -o out --only", only).stderr
        assert "warning" not in said and not os.path.exists("out/.palkiln")
        logs = [
            os.path.join(os.environ["XDG_CACHE_HOME"], name)
            for name in files_in(os.environ["XDG_CACHE_HOME"])
        ]
        sizes.append(sum(map(os.path.getsize, logs)))
    assert max(sizes) <= 3 * sizes[0]
