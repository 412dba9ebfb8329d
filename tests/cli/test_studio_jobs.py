"""Jobs that take the studio from nothing to a game, and the ways in which they once went wrong."""

import http.client
import os
import socket

import numpy as np
import pytest
from PIL import Image

from studio_support import studio
from support import DESERT, SPRITE, error_of, files_in, needs_posix, read, read_tex, run, save
from support import save_indexed, table_of, write

pytestmark = needs_posix
CONVERT = '[[convert]]\ninput = "art"\noutput = "out"\n'


def clips(page):
    return {clip["name"]: clip for clip in page.wait()["look"]["clips"]}


def saved(page, action="save"):
    assert page.do(action)["build"]["errors"] == []


def test_a_gif_plays_when_it_is_tried_and_when_it_is_kept():
    first, second = (Image.new("RGB", (300, 8), color) for color in ("red", "blue"))
    first.save("fire.gif", save_all=True, append_images=[second])
    with studio() as page:
        page.ask("drop?name=fx/fire.gif", read("fire.gif"))
        assert clips(page)["fx/fire (tried)"]["frames"] == 2
        page.do("keep")
        assert clips(page)["fx/fire"]["frames"] == 2 and not page.wait()["tried"]
        saved(page, "start")
    assert files_in("out/sprites") == ["fx/fire_0001.tex", "fx/fire_0002.tex"]


def test_pictures_of_one_name_are_all_shown_and_a_tried_one_can_be_removed():
    write("palkiln.toml", f'palette = "desert"\n{CONVERT}[[convert]]\ninput = "hud"\noutput = "ui"')
    for folder in ("art", "hud"):
        write(f"{folder}/wall_64.png", read(SPRITE))
    with studio() as page:
        page.ask("drop?name=wall_64.png", read(SPRITE))
        assert list(clips(page)) == ["wall_64", "wall_64 (ui)", "wall_64 (tried)"]
        page.do("untry", names=["wall_64.png"])
        assert len(clips(page)) == 2


def test_a_dropped_palette_and_model_become_part_of_the_project():
    with studio() as page:
        page.ask("drop?name=mine.hex", b"000000\n808080\nffffff\n")
        page.ask("drop?name=ogre.blend", b"BLENDER-v304")
        assert page.do("keep")["palette"]["name"] == "mine.hex"
        page.do("start")
    assert b'[[blender]]\ninput = "models/ogre.blend"' in read("palkiln.toml")
    assert read("models/ogre.blend") == b"BLENDER-v304" and read("mine.hex").startswith(b"000000")


def test_a_setting_is_changed_where_it_counts():
    rule = '[[convert.rule]]\nmatch = "b*"\ndither = "bayer"\n'
    write("palkiln.toml", f'palette = "desert"\ndither = "pattern"\n{CONVERT}{rule}')
    for name in "ab":
        write(f"art/{name}.png", read(SPRITE))
    with studio() as page:
        assert [clip["settings"]["dither"] for clip in clips(page).values()] == ["pattern", "bayer"]
        page.do("set", name="dither", value="none", targets=list(clips(page).values()))
        saved(page)
    run("convert art/a.png -p desert -o plain.tex")
    assert read("out/a.tex") == read("out/b.tex") == read("plain.tex")


def test_the_metric_of_one_palette_leaves_the_others_tables_alone():
    other = '[[convert]]\ninput = "art"\noutput = "vga"\npalette = "vga"\ntransparent = 255\n'
    write("palkiln.toml", f'palette = "desert"\nmetric = "oklab"\n{CONVERT}{other}')
    write("art/a.png", read(SPRITE))
    run("build")
    before = read("out/a.tex"), read("vga/a.tex")
    with studio() as page:
        page.do("set", name="metric", value="euclidean")
        saved(page)
    assert read("out/a.tex") != before[0] and read("vga/a.tex") == before[1]


def test_a_key_and_fullbrights_that_were_given_by_number_follow_their_entries():
    greys = [f"{v:02x}" * 3 for v in range(240, 0, -40)]
    write("my.hex", "\n".join([*greys, "ffd000", "00ffff"]))
    write("art/a.png", read(SPRITE))
    with studio("-p my.hex --fullbright 6 art") as page:
        page.do("set", name="transparent", value="7")
        page.do("length", ramp=page.wait()["palette"]["ramps"][0]["id"], value=10)
        ramps = page.wait()["palette"]["ramps"]
        assert [(r["first"], r["glow"], r["key"]) for r in ramps[1:]] == [
            (10, True, False),
            (11, False, True),
        ]
        saved(page, "start")
    assert read_tex("out/sprites/a.tex").key == 11


def test_room_comes_from_an_idle_ramp_or_from_the_one_that_is_chosen():
    write("palkiln.toml", f'palette = "desert"\n{CONVERT}')
    save_indexed("art/all.png", [range(240)])
    with studio() as page:
        page.wait()
        assert "needs 4 entries, and 0 are free" in page.refusal("add", hex="f3abf1")
        assert "which lacks 3" in page.refusal("length", ramp="sand", value=19)
        page.do("add", hex="f3abf1", **{"from": "sky"})
        ramps = page.ramps()
    assert len(ramps["sky"]["colors"]) == 8 and [
        ramp["first"] for ramp in ramps.values() if "f3abf1" in ramp["colors"]
    ] == [200]


def test_spare_entries_are_filled_and_make_room_again():
    grey = '[[ramp]]\nname = "grey"\nlength = 8\ncolor = "808080"\n'
    write("game.toml", '[[ramp]]\nname = "red"\nlength = 12\ncolor = "c02838"\n' + grey)
    write("palkiln.toml", 'palette = "game.toml"\n[[colormap]]\noutput = "a.bin"\nfade = "8090b0"')
    with studio() as page:
        page.do("fill")
        assert page.ramps()["shades"]["is_spare"]
        page.do("reserved", ramp="red", value=True)
        page.do("length", ramp="red", value=200)
        saved(page)
    assert b"length = 200" in read("game.toml") and b"reserved = true" in read("game.toml")


def test_a_later_drag_brings_back_what_an_earlier_one_clipped():
    with studio("-p desert") as page:
        start = dict(ramp="blood", chroma=0.12, hue=25, gesture="a")
        page.do("recolor", lightness=0.4, step="1", **start)
        before = page.ramps()["blood"]
        page.do("recolor", lightness=0.98, step="2", **start)
        page.do("recolor", lightness=0.4, step="3", **start)
        assert page.ramps()["blood"] == before
        page.do("undo")
        assert page.ramps()["blood"] != before


@pytest.mark.parametrize("is_changed", [False, True])
def test_unsaved_edits_are_offered_at_the_next_start(is_changed):
    run("init")
    write("renders/a.lmp", b"\1\0\0\0\1\0\0\0" + bytes([40]))
    with studio() as page:
        page.do("name", ramp="sand", value="sea")
        page.do("recolor", ramp="sand", hex="2060c0")
        page.do("raise", ramp="sand")
    if is_changed:
        write("palette.toml", read("palette.toml") + b"# Theirs.\n")
    with studio() as page:
        assert page.wait()["has_left_over"] and "sand" in page.ramps()
        assert page.do("restore")["contested"] == ["palette.toml"] * is_changed
        assert page.ramps()["sea"]["first"] == 16
        saved(page)
    assert read_tex("out/sprites/a.tex").indices[0, 0] == 24
    with studio() as page:
        assert not page.wait()["has_left_over"]


def test_a_palette_that_was_saved_without_a_project_opens_next_time():
    with studio() as page:
        page.do("name", ramp="sand", value="dune")
        page.do("save")
    with studio() as page:
        assert "dune" in page.ramps() and not page.wait()["has_left_over"]


def test_a_question_of_the_build_can_be_answered_in_the_page():
    write("game.pal", DESERT)
    write("palkiln.toml", f'palette = "game.pal"\n{CONVERT}only = "16-31"')
    save("art/a.png", [[[200, 150, 90]]])
    run("build")
    project = read("palkiln.toml")
    write("game.pal", np.vstack([DESERT[:16], DESERT[32:48], DESERT[16:32], DESERT[48:]]))
    run("build --renumber")
    write("palkiln.toml", project)
    with studio() as page:
        assert "--keep-indices" in page.wait()["trouble"]
        state = page.do("answer", words=["--keep-indices"])
    assert not state["trouble"] and 16 <= read_tex("out/a.tex").indices[0, 0] < 32


def test_the_error_of_a_build_goes_when_its_cause_does():
    write("palkiln.toml", f'palette = "desert"\n{CONVERT}')
    write("art/a.png", read(SPRITE)[:200])
    with studio() as page:
        assert page.do("save")["build"]["errors"]
        page.wait(lambda state: state["look"]["errors"])
        write("art/a.png", read(SPRITE))
        assert not page.wait(lambda state: not state["look"]["errors"])["build"]


def test_a_broken_file_is_blamed_for_its_true_cause():
    write("palkiln.toml", f'palette = "game.toml"\nfullbright = "red"\n{CONVERT}')
    write("art/a.png", read(SPRITE))
    write("game.toml", '[[ramp]]\nname = "red"\ncolors = ["ff00xx"]')
    assert "game.toml: line 3: colors" in error_of("build") and "fullbright" not in error_of(
        "build"
    )
    write("game.toml", '[[ramp]]\nname = "red\ncolors = ["ff0000"]')
    assert "line 2: this is not valid TOML: a text lacks its closing quote" in error_of("build")


def test_its_port_can_be_had_again_at_once():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    for _ in range(2):
        with studio(f"--port {port}") as page:
            browser = http.client.HTTPConnection(page.address.netloc)
            browser.request("GET", page.address.path)
            assert browser.getresponse().read()
        browser.close()  # The server has closed first, so the port is left waiting.
    assert not os.path.exists(".palkiln")


def test_files_that_do_not_all_fit_the_project_are_none_of_them_added():
    run("init")
    write("palkiln.toml", read("palkiln.toml") + b'only = "blood"\n')
    with studio() as page:
        page.ask("drop?name=cat.png", read(SPRITE))
        page.ask("drop?name=mine.hex", b"000000\nffffff\n")
        assert "blood" in page.refusal("keep") and len(page.wait()["tried"]) == 2
    assert files_in("renders") == []


def test_frames_that_a_build_has_rendered_are_shown():
    script = f'#!/bin/sh\nwhile [ "$1" != --output ]; do shift; done\nmkdir "$2"; cp {SPRITE} "$2"'
    write("blender", script).chmod(0o755)
    write("cat.blend", "")
    write(
        "palkiln.toml",
        'palette = "desert"\n[[convert]]\ninput = "frames"\noutput = "out"\n'
        '[[blender]]\ninput = "cat.blend"\nblender = "./blender"\noutput = "frames"',
    )
    run("build")
    with studio() as page:
        assert list(clips(page)) == ["walk_d1_0001"]


def test_a_list_at_the_top_stays_whole_for_the_tables_of_another_palette():
    run("init")
    other = '[[colormap]]\npalette = "vga"\noutput = "vga.bin"\n'
    project = read("palkiln.toml").decode().replace("version = 1", 'fullbright = ["7", "20-22"]')
    write("palkiln.toml", project + other)
    with studio() as page:
        page.do("set", name="fullbright", value="9")
        saved(page)
    assert read("vga.bin") == table_of("-p vga --fullbright 7,20-22").tobytes()
