import os
import queue
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from support import DESERT, SPRITE, command_line, needs_posix, read, run, write
from test_build import PROJECT


@contextmanager
def listening_to(command):
    """Starts a program that runs until it is stopped, and gives a function that waits for a line
    with some words in it. That function returns the lines which came before."""
    process = subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    lines = queue.Queue()

    def listen():
        for line in process.stdout:
            lines.put(line)
        lines.put(None)

    def wait_for(words, seconds=60):
        deadline, before = time.monotonic() + seconds, []
        with suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                line = lines.get(timeout=left)
                assert line is not None, f"it ended without saying {words!r}, after {before}"
                if words in line:
                    return before
                before.append(line)
        pytest.fail(f"it did not say {words!r} in {seconds} s, but {before}")

    threading.Thread(target=listen, daemon=True).start()
    try:
        yield wait_for
        assert process.poll() is None
        process.terminate()
        process.wait(60)
    finally:
        process.kill()


@pytest.fixture
def hears():
    write("palkiln.toml", PROJECT)
    write("game.pal", DESERT)
    write("renders/a.png", read(SPRITE))
    with listening_to(command_line(["build --watch --explain"])) as wait_for:
        wait_for("watching")
        yield wait_for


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
    write("other.pal", DESERT[:, ::-1])
    write("palkiln.toml", PROJECT.replace("game.pal", "other.pal"))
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
    with listening_to(["inotifywait", "--monitor", *events, "out"]) as wait_for:
        wait_for("established")
        for name in ("desert", "vga"):
            run("atlas", SPRITE, "-p", name, "-o out/a.json")
        write("out/end", "")
        seen = wait_for("CREATE end")
    assert [line for line in seen if " a." in line] == ["MOVED_TO a.png\n", "MOVED_TO a.json\n"] * 2
