"""The studio's server: what it shows, what it saves, and what it refuses."""

import gzip
import json
import os
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from studio_support import studio
from support import (
    DESERT,
    FREEDOOM,
    PALKILN,
    SPRITE,
    WALK,
    error_of,
    needs_posix,
    read,
    read_tex,
    run,
    save,
    save_indexed,
    wait_until,
    write,
)

pytestmark = needs_posix

PALETTE = """# Our game.
version = 1

# Walls.
[[ramp]]
name = "stone"  # Most of the art.
length = 24
stops = ["e8e4d8", "7a7468", "14120e"]

[[ramp]]
name = "fur"
colors = [
  "f0b060",  # Lit.
  "b07030", "704018", "301808",
]

[[ramp]]
name = "hole"
at = 255
colors = ["ff00ff"]
key = true
"""
PROJECT = """palette = "game.toml"  # Ours.

[[convert]]
input = "art"
output = "out/art"

[[convert.rule]]
match = "cat*"
dither = "pattern"

# Light.
[[colormap]]
output = "out/colormap.bin"
art = ["art"]
shade-into = "fur:stone"  # Warm to grey.
"""
RED = dict(ramp="stone", stop=1, hex="a04030")


@pytest.fixture(autouse=True)
def project():
    write("game.toml", PALETTE)
    write("palkiln.toml", PROJECT)
    write("art/cat.png", read(SPRITE))


def text(path):
    return read(path).decode()


def test_what_it_shows_is_what_the_build_writes():
    with studio() as page:
        page.do("recolor", ramp="fur", lightness=0.6, chroma=0.1, hue=20, gesture="drag")
        page.do("set", name="hue-shift", value="30")
        ((entries, shown, solid),) = page.view("pictures", clip="cat", shade=13)
        table = page.view("colormap")[0, 1, ::4, ::2]
        assert [text("game.toml"), text("palkiln.toml")] == [PALETTE, PROJECT]
        assert sorted(os.listdir()) == [".palkiln", "art", "game.toml", "palkiln.toml"]
        assert page.do("save")["build"]["errors"] == []
    assert table.tobytes() == read("out/colormap.bin")
    tex = np.frombuffer(read("out/art/cat.tex")[24:], np.uint8).reshape(entries.shape)
    assert (np.where(solid, entries, 255) == tex).all() and (solid == (tex != 255)).all()
    assert (shown == table[13][tex])[solid == 1].all()


def test_the_corridor_is_the_previews_and_each_split_has_its_own_left_side():
    table = f'[[preview]]\noutput = "v.png"\nsprites = "{WALK}"\nseed = 3\nsplit = true'
    write("palkiln.toml", f'palette = "desert"\n{table}')
    run("build")
    classic, ours = np.hsplit(np.array(Image.open("v.png"))[20:], 2)  # Below the labels.
    with studio() as page:
        page.do("split", value="classic")
        assert (page.view("corridor")[:, 1, 20:] == [classic, ours]).all()
        page.do("split", value="metric")
        run("colormap --metric euclidean -o euclidean.bin")
        assert page.view("colormap")[0, 1, ::4, ::2].tobytes() == read("euclidean.bin")
        page.do("split", value="saved")
        page.do("recolor", ramp="sand", hex="4060c0")
        saved, edited = page.view("corridor")[:, 1, 20:]
        assert (saved == ours).all() and (edited != ours).any()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_save_changes_only_what_was_edited(line_end):
    for name in ("game.toml", "palkiln.toml"):
        write(name, text(name).replace("\n", line_end))
    with studio() as page:
        page.do("recolor", **RED)
        page.do("recolor", ramp="fur", entry=2, hex="#603010")
        page.do("name", ramp="fur", value="pelt")
        page.do("glow", ramp="fur", value=True)
        page.do("glow", ramp="fur", value=False)
        page.do("set", name="ambient", value="0.25")
        page.do("save")
    palette = PALETTE.replace("7a7468", "a04030").replace("704018", "603010").replace("fur", "pelt")
    assert text("game.toml") == palette.replace("\n", line_end)
    project = PROJECT.replace("fur", "pelt") + "ambient = 0.25\n"
    assert text("palkiln.toml") == project.replace("\n", line_end)


def test_ramps_move_with_their_comments_and_indexed_art_and_bare_indices_follow():
    write("palkiln.toml", PROJECT.replace("fur:stone", "24-27:0-23"))
    run("palette convert game.toml -o game.pal")
    colors = np.frombuffer(read("game.pal"), np.uint8).reshape(-1, 3)
    save_indexed("art/wall.png", np.full((8, 8), 25), colors)
    run("build")
    with studio() as page:
        page.do("lower", ramp="stone")
        page.do("recolor", ramp="fur", hex="2040c0")
        assert (page.view("pictures", clip="wall")[0, 0] == 1).all()
        assert page.do("save")["build"]["errors"] == []
    assert set(read("out/art/wall.tex")[24:]) == {1}
    assert ']\n\n# Walls.\n[[ramp]]\nname = "stone"' in text("game.toml")
    assert '"0-3:4-27"  # Warm' in text("palkiln.toml")


def test_a_ramp_of_one_colour_keeps_its_settings():
    cloth = '[[ramp]]\nname = "cloth"\nlength = 6\ncolor = "c02838"\nlightness = [0.7, 0.2]\n'
    cloth += "hue-shift = 9\nreserved = true\n\n"
    write("game.toml", PALETTE.replace("# Walls.", cloth + "# Walls."))
    with studio() as page:
        page.do("length", ramp="cloth", value=9)
        page.do("recolor", ramp="cloth", hex="ffff00")  # Its Oklab lightness is 0.968.
        ramp = page.ramps()["cloth"]
        assert len(ramp["colors"]) == 9 and ramp["color"] == ramp["colors"][0] == "ffff00"
        page.do("save")
        cloth = cloth.replace("= 6", "= 9").replace("c02838", "ffff00").replace("0.7", "0.97")
        assert cloth in read("game.toml").decode()
        page.do("recolor", ramp="cloth", entry=8, hex="010203")
        assert page.ramps()["cloth"]["colors"] == ramp["colors"][:8] + ["010203"]


def test_each_edit_is_undone_and_redone_and_a_drag_is_one():
    with studio() as page:
        states = [page.ramps()]
        for hue in (10, 200, 140):
            page.do(
                "recolor", ramp="stone", lightness=0.5, chroma=0.08, hue=hue, gesture="a", step="1"
            )
        states.append(page.ramps())
        for action, fields in [
            ("length", dict(ramp="fur", value=9)),
            ("stops", dict(ramp="fur", value=2)),
            ("cycle", dict(ramp="fur", value=6)),
            ("add", dict(stops=["ffffff", "000080"])),
            ("recolor", dict(ramp="stone", entry=3, hex="010203")),
        ]:
            page.do(action, **fields)
            states.append(page.ramps())
            assert states[-1] != states[-2]
        assert states[-1]["stone"]["colors"][4:] == states[1]["stone"]["colors"][4:]
        assert "shade-into" in page.refusal("remove", ramp="fur")
        assert "no room" in page.refusal("length", ramp="fur", value=250)
        assert "named" in page.refusal("name", ramp="fur", value="stone")
        for action, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
            for ramps in expected:
                state = page.do(action)
                assert page.ramps() == ramps
            assert not state[f"can_{action}"]


@pytest.mark.parametrize(
    "content, old, new",
    [
        (
            b"GIMP Palette\n# 9 9 9\n  9   9   9\tink\n  9   9   9\tsoot\n200 0 0\tred\n",
            b"  9   9   9\ts",
            b"  16   32   48\ts",
        ),
        (b"; ours\r\nFF0A0A0A\r\nFF0B0B0B\r\nFFC80000\r\n", b"0B0B0B", b"102030"),
        (DESERT[2:].tobytes() + bytes(6), DESERT[3].tobytes(), bytes([16, 32, 48])),
    ],
    ids=["gimp", "paintnet", "raw"],
)
def test_a_plain_palette_is_edited_in_place_or_turned_into_ramps(content, old, new):
    write("plain.pal", content)
    with studio("-p plain.pal") as page:
        ramp = [ramp for ramp in page.ramps().values() if ramp["first"] <= 1][-1]
        page.do("recolor", ramp=ramp["name"], entry=1 - ramp["first"], hex="102030")
        page.do("save")
        assert read("plain.pal") == content.replace(old, new)
        assert not page.do("ramps")["palette"]["is_plain"]
        page.do("save")
    made = [
        run("palette convert --format raw -o -", name, text=False).stdout
        for name in ("plain.pal", "plain.toml")
    ]
    assert made[0] == made[1] and text("palkiln.toml") == PROJECT


def test_from_desert_and_a_dropped_picture_to_a_project_with_the_missing_ramp():
    os.remove("palkiln.toml")
    orb = save(
        "orb.png", np.tile(np.linspace(1, 0.4, 12)[:, None, None] * (170, 255, 210), (1, 99, 1))
    )
    with studio("-p desert art") as page:
        assert page.ask("drop?name=orb.png", read(orb))[0] == 200
        survey = page.wait()["survey"]
        lack = survey["lacks"][0]
        assert lack["clips"][0] == "orb (tried)"
        assert (page.view("pictures", clip="orb (tried)", lack=lack["color"])[0, 2] == 2).any()
        assert "was full" in page.do("add", stops=lack["stops"])["note"]
        after = page.wait()["survey"]
        assert all("orb (tried)" not in other["clips"] for other in after["lacks"][:1])
        solid = (np.array(Image.open(SPRITE))[..., 3] >= 128).sum()
        assert sum(after["usage"].values()) == 12 * 99 + solid
        assert page.do("start")["build"]["errors"] == []
    run("build --check")
    assert '"palette.toml"' in text("palkiln.toml") and read_tex("out/sprites/cat.tex")


def test_it_follows_other_programs_and_keeps_its_view_while_a_file_is_broken():
    with studio() as page:
        good = page.view("corridor")
        write("game.toml", PALETTE.replace("24", "oops"))
        assert "game.toml: line 7" in page.wait(lambda state: state["trouble"])["trouble"]
        assert (page.view("corridor") == good).all()
        write("game.toml", PALETTE.replace("24", "20"))
        assert not page.wait(lambda state: not state["trouble"])["is_edited"]
        assert len(page.ramps()["stone"]["colors"]) == 20
        write("art/deep/dog.png", read(SPRITE))
        page.wait(lambda state: len(state["look"]["clips"]) == 2)


@pytest.mark.parametrize("choice", ["save", "theirs"])
def test_where_both_sides_changed_a_file_neither_version_is_lost(choice):
    theirs, mine = PALETTE + "# Theirs.\n", PALETTE.replace("7a7468", "a04030")
    with studio() as page:
        page.do("recolor", **RED)
        write("game.toml", theirs)
        page.wait(lambda state: state["contested"] == ["game.toml"])
        state = page.do(choice)
    (copy,) = Path(".palkiln/replaced").glob("*/game.toml")
    assert str(copy) in state["note"] and not state["contested"]
    assert [text("game.toml"), text(copy)] == (
        [mine, theirs] if choice == "save" else [theirs, mine]
    )


def test_it_answers_only_its_own_page():
    edit = json.dumps({"do": "recolor", **RED})
    with studio() as page, studio() as other:
        assert page.address.path != other.address.path and len(page.address.path) > 32
        own = f"http://{page.address.netloc}"
        assert page.ask("", headers={"Origin": own})[0] == 200
        for path, body in (("", None), ("state", None), ("act", edit)):
            for root in ("/", other.address.path, page.address.path[:-2] + "/"):
                assert page.ask(path, body, root=root)[0] == 403
            for header in (
                {"Host": "example.com"},
                {"Origin": "http://example.com"},
                {"Origin": "null"},
            ):
                assert page.ask(path, body, header)[0] == 403
        assert not page.wait()["is_edited"]
        # The system lists it as listening, on 127.0.0.1 alone.
        tables = [path.read_text() for path in Path("/proc/net").glob("tcp*")]
        sockets = [line.split() for table in tables for line in table.splitlines()[1:]]
        port = f":{page.address.port:04X}"
        assert [s[1] for s in sockets if s[1].endswith(port) and s[3] == "0A"] == [
            "0100007F" + port
        ]
        assert "cannot listen" in error_of("studio --no-open --port", page.address.port)


def test_bodies_have_a_limit_that_holds_before_they_are_read():
    with studio() as page:
        for path, size in (("act", 1 << 17), ("drop?name=a.png", 1 << 26)):
            assert page.ask(path, b"", {"Content-Length": str(size)})[0] == 413
        assert page.ask("act", gzip.compress(b"{}"), {"Content-Encoding": "gzip"})[0] == 411
        assert page.ask("act", b"", {"Transfer-Encoding": "chunked"})[0] == 411
        for body in (b"", b"[" * 60000, b'{"do": 5}', b'{"do": "length", "ramp": "fur"}'):
            assert page.ask("act", body)[0] == page.ask("draw", body)[0] == 400


def test_a_request_can_name_no_file():
    with studio() as page:
        for path in ("game.toml", "../game.toml", "art/cat.png"):
            assert page.ask(path)[0] == 404
        for name in ("output", "base", "palette"):
            assert "no setting" in page.refusal("set", name=name, value="other.bin")
        page.do("set", name="art", value="elsewhere")
        assert "ramps" in page.refusal("set", name="ramps", value='"\noutput = "x')
        assert page.ask("drop?name=art/cat.png", b"no picture")[0] == 400
        assert page.ask("drop?name=../up.png", read(SPRITE))[0] == 200
        assert [clip["name"] for clip in page.wait()["look"]["clips"]] == ["cat", "up (tried)"]
        page.do("keep", folder="..")
        page.do("save")
    assert text("palkiln.toml") == PROJECT and not os.path.exists("../up.png")
    assert read("art/up.png") == read(SPRITE)


def test_it_opens_the_browser_on_the_port_that_was_asked_for():
    write("bin/xdg-open", '#!/bin/sh\necho "$1" > opened')
    os.chmod("bin/xdg-open", 0o755)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with studio(f"--port {port}", env={**os.environ, "PATH": os.path.abspath("bin")}) as page:
        wait_until(lambda: os.path.exists("opened") and read("opened"), page.process)
        assert text("opened").strip() == page.address.geturl() and page.address.port == port


def test_mistakes_on_the_command_line_open_nothing():
    assert "nowhere.pal" in error_of("studio -p nowhere.pal")
    assert "with -p" in error_of("studio game.toml", status=2)
    assert "own palette" in error_of("studio palkiln.toml -p vga", status=2)
    assert "httplib" not in subprocess.check_output(["ldd", PALKILN], text=True)


@pytest.mark.parametrize("palette", [FREEDOOM, "keyless.toml"])
def test_a_palette_without_a_key_says_so_once_and_gets_one(palette):
    write("keyless.toml", PALETTE.partition('[[ramp]]\nname = "hole"')[0])
    with studio(f"-p {palette} art") as page:
        look = page.wait()["look"]
        assert look["lacks_key"] and not look["warnings"] and page.view("pictures")[0, 2].any()
        page.do("add-key")
        assert not page.wait()["look"]["lacks_key"]
        assert page.wait()["look"]["warnings"] == page.do("start")["build"]["errors"] == []
