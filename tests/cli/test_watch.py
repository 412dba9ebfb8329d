import os
import queue
import subprocess
import threading

import pytest

from support import DESERT, SPRITE, command_line, needs_posix, read, run, write
from test_build import PROJECT


@pytest.fixture
def hears():
    """Starts a watch, and gives a function that waits for a line with some words in it."""
    write("palkiln.toml", PROJECT)
    write("game.pal", DESERT)
    write("renders/a.png", read(SPRITE))
    process = subprocess.Popen(
        command_line(["build --watch --explain"]),
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    lines = queue.Queue()
    threading.Thread(target=lambda: [lines.put(line) for line in process.stdout]).start()

    def wait_for(words):
        while words not in lines.get(timeout=60):
            pass

    wait_for("watching")
    yield wait_for
    assert process.poll() is None
    process.terminate()
    process.wait()


def test_it_follows_saves_by_rename(hears):
    for step in (3, 6):
        os.replace(write("game.tmp", DESERT // step + 70), "game.pal")
        hears("colormap.bin: the palette changed")
        assert (
            read("out/colormap.bin")
            == run("colormap -p game.pal --transparent 255 --hue-shift 12 -o -", text=False).stdout
        )


def test_it_follows_new_folders_and_half_written_renders(hears):
    os.makedirs("renders/new/deep")
    with open("renders/new/deep/b.png", "wb", buffering=0) as file:
        file.write(read(SPRITE)[:999])
        hears("cut short")
        file.write(read(SPRITE)[999:])
    hears("made out/sprites/new/deep/b.tex")
    assert read("out/sprites/new/deep/b.tex") == read("out/sprites/a.tex")
    os.remove("renders/a.png")
    hears("removed out/sprites/a.tex")


def test_it_outlives_broken_files(hears):
    table = read("out/colormap.bin")
    write("game.pal", bytes(700))
    hears("700 bytes")
    write("palkiln.toml", "[[[")
    hears("not valid TOML")
    assert read("out/colormap.bin") == table
    write("palkiln.toml", PROJECT.replace("game.pal", "vga"))
    hears("made out/colormap.bin")


def test_it_follows_a_folder_that_is_replaced(hears):
    os.rename("renders", "old")
    write("renders/b.png", read(SPRITE))
    hears("made out/sprites/b.tex")
    write("renders/c.png", read(SPRITE))
    hears("made out/sprites/c.tex")


@needs_posix
def test_another_programs_watcher_sees_each_output_arrive_and_never_leave():
    os.mkdir("out")
    events = ["-e", "moved_to,moved_from,delete,create,close_write", "--format", "%e %f"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(["inotifywait", "--monitor", *events, "out"], **pipes) as watcher:
        while "established" not in watcher.stderr.readline():
            pass
        for name in ("desert", "vga"):
            run("atlas", SPRITE, "-p", name, "-o out/a.json")
        write("out/end", "")
        seen = list(iter(watcher.stdout.readline, "CREATE end\n"))
        watcher.terminate()
    assert [line for line in seen if " a." in line] == ["MOVED_TO a.png\n", "MOVED_TO a.json\n"] * 2
