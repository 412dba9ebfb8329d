import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import (
    DESERT,
    ROOT,
    SANITIZED,
    SPRITE,
    STILLS,
    WALK,
    command_line,
    error_of,
    files_in,
    limit_memory,
    needs_posix,
    read,
    run,
    run_json,
    save,
    wait_until,
    write,
)

PROJECT = """palette = "game.pal"
transparent = 255

[[convert]]
input = ["renders"]
output = "out/sprites"
trim = true

[[colormap]]
output = "out/colormap.bin"
hue-shift = 12
"""
OTHER = WALK / "walk_d5_0003.png"


@pytest.fixture(autouse=True)
def project():
    write("palkiln.toml", PROJECT)
    write("game.pal", DESERT)
    write("renders/a.png", read(SPRITE))
    write("renders/deep/b.png", read(OTHER))


def made(*options):
    return {item["output"]: item["reason"] for item in run_json("build", *options)["made"]}


def stamps(folder="out"):
    return {
        path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path(folder).rglob("*.*")
    }


def test_a_build_gives_what_the_commands_give_and_the_colormap_goes_first():
    assert list(made()) == ["out/colormap.bin", "out/sprites/a.tex", "out/sprites/deep/b.tex"]
    run("convert renders -p game.pal --trim -o plain/sprites")
    run("colormap -p game.pal --hue-shift 12 -o plain/colormap.bin")
    assert all(read(f"out/{name}") == read(f"plain/{name}") for name in files_in("plain"))


def test_freshness_goes_by_contents():
    made()
    write("renders/a.png", read(SPRITE))
    write("palkiln.toml", "# A remark.\n" + PROJECT)
    assert made() == {}
    before = os.stat("renders/a.png")
    write("renders/a.png", read(OTHER))
    os.utime("renders/a.png", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert made() == {"out/sprites/a.tex": "renders/a.png changed"}
    write("palkiln.toml", PROJECT.replace("12", "20"))
    assert made() == {"out/colormap.bin": "its options changed"}
    write("out/colormap.bin", bytes(8192))
    os.remove("out/sprites/a.tex")
    assert [reason.split(" ", 1)[1] for reason in made().values()] == [
        "is not as it was written",
        "is missing",
    ]
    assert "made out/colormap.bin: --force" in run("build --force --explain").stdout


def test_an_output_whose_bytes_would_not_change_is_not_touched():
    made()
    before = stamps("out/sprites")
    edited = DESERT.copy()
    edited[222] += 1  # A blue that the sprites do not use.
    write("game.pal", edited)
    assert set(made().values()) == {"the palette changed"}
    assert stamps("out/sprites") == before


def test_only_our_own_unchanged_outputs_are_removed():
    write("renders/c.png", read(SPRITE))
    made()
    write("out/sprites/mine.tex", "by hand")
    write("out/sprites/c.tex", "retouched")
    os.remove("renders/a.png")
    os.remove("renders/c.png")
    made()
    assert files_in("out/sprites") == ["c.tex", "deep/b.tex", "mine.tex"]
    write("palkiln.toml", PROJECT.replace("out/", "new/"))
    made()
    assert files_in("out") == ["sprites/c.tex", "sprites/mine.tex"]
    os.remove("renders/deep/b.png")
    assert "no pictures" in run("build").stderr
    assert files_in("new") == ["colormap.bin"]


def test_a_broken_file_keeps_the_last_good_outputs():
    made()
    before = stamps()
    write("renders/a.png", read(SPRITE)[:500])
    assert "renders/a.png" in error_of("build")
    os.remove("game.pal")
    assert error_of("build").count("game.pal") == 1
    assert stamps() == before


def test_check_writes_nothing():
    assert "stale" in error_of("build --check")
    assert not os.path.exists("out") and not os.path.exists(".palkiln")
    made()
    shutil.rmtree(".palkiln")
    run("build --check")
    made()
    os.remove("renders/a.png")
    before = stamps(".")
    assert "a.png is gone" in error_of("build --check")
    assert stamps(".") == before


@pytest.mark.parametrize("damage", [lambda b: b[:90], lambda b: b[:-1] + b"!", lambda b: b""])
def test_a_damaged_cache_means_a_rebuild(damage):
    made()
    write(".palkiln/palkiln.toml.cache", damage(read(".palkiln/palkiln.toml.cache")))
    assert len(made()) == 3 and made() == {}


def test_builds_at_once_do_the_work_once():
    builds = [
        subprocess.Popen(command_line(["build --explain -q"]), stdout=subprocess.PIPE)
        for _ in range(4)
    ]
    assert b"".join(build.communicate()[0] for build in builds).count(b"made out") == 3
    assert {build.returncode for build in builds} == {0}


def test_paths_start_from_the_file_and_a_project_can_move():
    made()
    os.mkdir("moved [1]")
    for name in set(os.listdir()) - {"moved [1]"}:
        shutil.move(name, "moved [1]")
    assert made(Path("moved [1]")) == {} and made(Path("moved [1]/palkiln.toml").resolve()) == {}


def test_a_table_runs_after_the_one_whose_output_it_reads():
    write(
        "palkiln.toml",
        """palette = "out/fit.pal"
        [[convert]]
        input = "out/tex/deep/*.tex"
        output = "out/png"
        format = "png"
        [[convert]]
        input = "renders"
        output = "out/tex"
        [[palette-fit]]
        input = "renders"
        output = "out/fit.pal"
        colors = 16""",
    )
    assert list(made()) == ["out/fit.pal", "out/tex/a.tex", "out/tex/deep/b.tex", "out/png/b.png"]
    assert made() == {}


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("trim", "trimm", 'line 7: there is no key "trimm" in [[convert]]; the nearest is "trim"'),
        ("trim = true", "shades = 8", "this one belongs in [[colormap]]"),
        ("hue-shift", "hue_shift", 'the nearest is "hue-shift"'),
        ("[[colormap]]", "[[colourmap]]", 'line 9: there is no key "colourmap" at the top'),
        ("true", '"yes"', "line 7: trim: found a string; expected true or false"),
        ("12", "999", "line 11: hue-shift: found"),
        ("255", "300", "line 2: transparent"),
        ('output = "out/colormap.bin"', "", 'line 9: [[colormap]] needs the key "output"'),
        ("transparent = 255", "version = 2", "version 2"),
        ('"game.pal"', '"game.pal', "line 1: this is not valid TOML"),
        ("out/colormap.bin", "out/sprites/a.tex", "also the output"),
        ("transparent", "a" + ".a" * 99999, "line 2"),
    ],
    ids=range(12),
)
def test_a_mistake_is_named_with_its_line_before_anything_is_written(old, new, words):
    write("palkiln.toml", PROJECT.replace(old, new))
    assert words in error_of("build")
    assert not os.path.exists("out")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_project_saved_on_windows(encoding):
    write("palkiln.toml", PROJECT.replace("\n", "\r\n").encode(encoding))
    assert len(made()) == 3


def test_init_starts_a_project_and_never_overwrites_one():
    assert "already" in error_of("init")
    assert read("palkiln.toml").decode() == PROJECT
    run("init new -p game.pal")
    assert list(made("new")) == ["new/out/colormap.bin", "new/out/palette.pal"]


def test_the_example_builds():
    shutil.copytree(ROOT / "docs/example", "example", ignore=shutil.ignore_patterns("out", ".*"))
    assert "example/out/sprites/walk_d7_0006.tex" in made("example")


def test_a_renamed_input_folder_costs_no_outputs():
    made()
    os.rename("renders", "elsewhere")
    assert "renders" in error_of("build")
    assert files_in("out/sprites") == ["a.tex", "deep/b.tex"]


def test_frames_that_a_table_still_reads_outlast_the_table_that_made_them():
    rest = 'palette = "desert"\n[[convert]]\ninput = "frames"\noutput = "sprites"\n'
    maker = '[[compose]]\ninput = "boom.toml"\noutput = "frames"\nformat = "png"\n'
    write("boom.toml", 'size = 16\nframes = 3\n[[layer]]\nburst = "explosion"\n')
    for project in (rest + maker, rest, rest):
        write("palkiln.toml", project)
        run("build")
        assert len(files_in("frames")) == len(files_in("sprites")) == 3


def test_an_atlas_follows_its_frames_names_and_owns_its_page():
    atlas = 'palette = "desert"\n[[atlas]]\noutput = "out/a.json"\n'
    write("palkiln.toml", atlas + 'input = "renders/deep"')
    made()
    os.remove("renders/a.png")
    write("palkiln.toml", atlas + 'input = "renders"')
    assert list(made()) == ["out/a.json"]
    write("palkiln.toml", atlas + 'input = "renders"\n[[preview]]\noutput = "out/a.png"')
    assert "also the output" in error_of("build")


def test_text_that_is_not_ascii_needs_its_quotes():
    write("palkiln.toml", "# C'est ça.\n" + PROJECT.replace("out/colormap", "out/été"))
    assert "out/été.bin" in made()
    write("palkiln.toml", PROJECT.replace('"game.pal"', "été"))
    assert "line 1: this is not valid TOML" in error_of("build")


def test_values_that_would_run_together_are_different_options():
    run("convert renders/a.png -p desert -o a.tex")
    remap = (
        '[[palette-remap]]\ninput = "a.tex"\nfrom = "desert"\npalette = "desert"\noutput = "out"'
    )
    write("palkiln.toml", remap + '\nmap = ["1:2", "13:4"]')
    made()
    write("palkiln.toml", remap + '\nmap = ["1:21", "3:4"]')
    assert made() == {"out/a.tex": "its options changed"}


def test_a_preview_follows_its_glow_masks():
    preview = '[[preview]]\nwalls = "wall.png"\nfullbright = "224-254"\noutput = "out/view.png"'
    write("palkiln.toml", 'palette = "desert"\n' + preview)
    save("wall.png", np.full((8, 8, 3), 200))
    made()
    for level, reason in ((0, "its list of inputs changed"), (255, "wall_glow.png changed")):
        save("wall_glow.png", np.full((8, 8, 3), level))
        assert made() == {"out/view.png": reason}


def test_no_output_depends_on_the_working_folder():
    tables = ['[[palette-show]]\noutput = "out/swatches.png"']
    tables += [f'[[compare]]\ninput = "renders"\noutput = "out/a.{end}"' for end in ("png", "html")]
    write("palkiln.toml", "\n".join(['palette = "game.pal"', *tables]))
    made()
    shutil.rmtree(".palkiln")
    run("build --check", Path.cwd(), cwd="/")
    made()
    os.rename("game.pal", "other.pal")
    write("palkiln.toml", "\n".join(['palette = "other.pal"', *tables]))
    assert error_of("build --check").count("stale") == 3


def test_a_lump_that_leaves_a_wad_takes_its_output_along():
    write("palkiln.toml", 'palette = "desert"\n[[convert]]\ninput = "a.wad"\noutput = "out"')
    write("mod/graphics/A.png", read(SPRITE))
    write("mod/graphics/B.png", read(OTHER))
    run("wad mod -p desert -o a.wad")
    assert len(made()) == 2
    os.remove("mod/graphics/B.png")
    run("wad mod -p desert -o a.wad")
    made()
    assert files_in("out") == ["graphics/A.tex"]


def test_a_killed_first_build_is_remembered():
    for i in range(200):
        os.symlink(STILLS / "corridor_640x480.png", f"renders/{i}.png")
    with subprocess.Popen(command_line(["build -q -j 1"])) as build:
        wait_until(lambda: os.path.exists("out/sprites/1.tex"), build)
        build.kill()
    assert not os.path.exists(".palkiln/palkiln.toml.cache")
    for i in range(200):
        os.remove(f"renders/{i}.png")
    assert "out/sprites/0.tex" in error_of("build --check")
    made()
    assert files_in("out/sprites") == ["a.tex", "deep/b.tex"]


@needs_posix
def test_toml_values_mean_what_they_look_like():
    colormap = 'palette = "desert"\n[[colormap]]\noutput = "~/a.bin"\nfade = '
    write("palkiln.toml", colormap + "0x0a0a0a")
    run("build", env={**os.environ, "HOME": str(Path("home").resolve())})
    assert read("home/a.bin") == run("colormap -p desert --fade 0a0a0a -o -", text=False).stdout
    write("palkiln.toml", colormap + "1e0005")
    assert "line 4: fade" in error_of("build")


def test_an_empty_project_says_so_and_removes_nothing():
    made()
    write("palkiln.toml", "")
    assert "lists nothing to make" in run("build").stderr
    assert len(files_in("out")) == 3


@pytest.mark.skipif(SANITIZED, reason="the sanitizers reserve terabytes")
def test_tables_that_wait_their_turn_hold_no_memory():
    tables = [f'[[convert]]\ninput = "renders/a.png"\noutput = "out/{i}.tex"' for i in range(300)]
    write("palkiln.toml", "\n".join(['palette = "desert"', *tables]))
    run("build -j 2", preexec_fn=limit_memory)


def test_a_tile_is_made_again_when_its_number_changes():
    write(
        "palkiln.toml",
        'palette = "desert"\n[[convert]]\ninput = "tiles"\noutput = "out"\nformat = "art"',
    )
    for number, name in enumerate("ba"):
        save(f"tiles/{name}.png", [[[9, 9, 9]]])
        run("build")
        assert read("out/b.art")[8] == number


@pytest.mark.parametrize("name", ["--trim", "my --trim art"])
def test_a_name_that_looks_like_a_flag_is_left_alone(name):
    save(f"{name}/a.png", np.zeros((5, 5, 3)))
    table = f"palette = 'desert'\n[[convert]]\ninput = '{name}'\noutput = 'out'\n"
    write("palkiln.toml", table + f"layer = '{name}'\n")
    assert f'a.png: it has no layer "{name}"; "layer" can be 0' in error_of("build")
    write("palkiln.toml", table.replace("'desert'", f"'{name}'"))
    assert f"line 2: {name}: " in error_of("build")
