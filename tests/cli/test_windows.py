"""What a Windows program has to do. These run under Wine, in scripts/test-windows."""

import os
import re
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest

from studio_support import Studio
from support import BUILD, ROOT, SPRITE, STILLS, WINDOWS, command_line, error_of, files_in, read
from support import run, wait_until, write

pytestmark = pytest.mark.skipif(not WINDOWS, reason="needs the Windows build")


def test_drive_letters_backslashes_spaces_and_any_script():
    write("мои стены/壁 1.png", read(SPRITE))
    here = "Z:" + os.getcwd().replace("/", "\\")
    said = run(
        "convert", Path(here + "\\мои стены\\*.png"), "-p desert -o", Path("έξω\\a b")
    ).stderr
    assert files_in("έξω") == ["a b/壁 1.tex"] and "έξω/a b" in said
    piped = run("convert - -p desert -o -", input=read(SPRITE), text=False).stdout
    assert piped == read("έξω/a b/壁 1.tex")
    assert "drive letter" in error_of(r"convert \\host\share\a.png -p vga -o out", status=2)


def test_an_output_that_a_game_holds_open_is_left_whole():
    run("atlas", SPRITE, "-p desert -o out/a.json")
    before = {name: read(f"out/{name}") for name in files_in("out")}
    source = '#include <stdio.h>\nint main() { fopen("out/a.json", "rb");'
    source += 'puts(""); fflush(stdout); getchar(); }'
    subprocess.run(
        ["x86_64-w64-mingw32-gcc", "-o", "game.exe", write("game.c", source)], check=True
    )
    with subprocess.Popen(
        ["wine", "game.exe"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        game.stdout.readline()
        said = error_of("atlas", SPRITE, "-p vga -o out/a.json")
    assert "out/a.json: cannot replace it: another program has it open" in said
    assert {name: read(f"out/{name}") for name in files_in("out")} == before


def test_ctrl_c_leaves_only_whole_files():
    picture = read(STILLS / "corridor_640x480.png")
    for number in range(200):
        write(f"in/{number}.png", picture)
    process = subprocess.Popen(
        command_line(["convert in -p desert --dither diffusion -o out"]),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: os.path.exists("out/0.tex"), process)
    process.send_signal(signal.SIGINT)
    process.wait(60)
    assert len(files_in("out")) < 200 and all(name.endswith(".tex") for name in files_in("out"))
    assert {read(f"out/{name}") for name in files_in("out")} == {read("out/0.tex")}


def test_a_printed_command_runs_in_cmd():
    write("my art/old.pal", read(ROOT / "palettes/desert.pal"))
    said = run("palette edit", Path("my art/old.pal"), "--move 16-31:64 -o", Path("my art/new.pal"))
    (command,) = re.findall("palkiln palette remap .*", said.stdout + said.stderr)
    assert '"my art/old.pal"' in command
    run("convert", SPRITE, "-p desert -o a.tex")
    program = "Z:" + str(BUILD / "bin/palkiln.exe").replace("/", "\\")
    write("go.bat", command.replace(" ART ", " a.tex ").replace("palkiln", program, 1))
    subprocess.run(["wine", "cmd", "/c", "go.bat"], check=True)
    assert sum(name.endswith("a.tex") for name in files_in(".")) == 2


def test_a_project_built_on_linux_is_up_to_date():
    native = ROOT / "build/bin/palkiln"
    if not native.exists():
        pytest.skip("needs the Linux build too")
    write("art/héros/a.png", read(SPRITE))
    table = "[[convert]]\ninput = 'art\\héros'\noutput = 'out\\x'\n"
    write(
        "palkiln.toml",
        f"palette = 'desert'\n{table}[[convert.rule]]\nmatch = 'héros\\*'\norigin = '1,2'",
    )
    subprocess.run([native, "build"], check=True)
    assert files_in("out") == ["x/a.tex"] and "made 0" in run("build").stderr


def test_the_program_needs_only_the_systems_libraries():
    listing = subprocess.check_output(["objdump", "-p", BUILD / "bin/palkiln.exe"], text=True)
    system = "advapi32 dbghelp iphlpapi kernel32 msvcrt psapi shell32 user32 userenv ws2_32".split()
    assert {*re.findall(r"dll name: (\S+)\.dll", listing.lower())} <= {*system}


def test_the_zips_studio_shows_an_edit_and_saves_it():
    zipfile.ZipFile(max(BUILD.glob("palkiln-*.zip"))).extractall("unpacked")
    (program,) = Path("unpacked").rglob("palkiln.exe")
    run("init")
    write("renders/壁.png", read(SPRITE))
    command = ["setarch", "-R", "wine", program, "studio", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = Studio(process)
            assert b"<title>" in page.ask("")[1]
            before = page.view("corridor")
            page.do("recolor", ramp="sky", hex="c04040")
            assert (page.view("corridor") != before).any()
            assert page.do("save")["build"]["errors"] == []
        finally:
            process.kill()
    assert files_in("out/sprites") == ["壁.tex"] and "0 stale" in run("build --check").stderr
