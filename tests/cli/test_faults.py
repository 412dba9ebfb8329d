import os
import resource
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from support import PALKILN, SPRITE, STILLS, command_line, error_of, files_in, read, run, write
from support import wait_until

COUNT = 120
OLD = b"PKTX, as an earlier run left it"
CONVERT = "convert in -p desert -q -o out"


@pytest.fixture
def new():
    """Fills in/ with pictures and out/ with old files. Returns what each should become."""
    for i in range(COUNT):
        write(f"out/{i}.tex", OLD)
    os.mkdir("in")
    for i in range(COUNT):
        os.symlink(STILLS / "corridor_640x480.png", f"in/{i}.png")
    return run("convert in/0.png -p desert -o -", text=False).stdout


def outputs():
    """Less the copies of the old files, which palkiln did not write."""
    return [name for name in files_in("out") if not name.startswith(".palkiln/")]


def contents():
    return [read(f"out/{i}.tex") for i in range(COUNT)]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("after", [0, 7, 20])
def test_a_stopped_run_leaves_whole_files_and_a_rerun_finishes(new, stop, after):
    process = subprocess.Popen(
        command_line([CONVERT]), preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    wait_until(lambda: os.path.getsize(f"out/{after}.tex") != len(OLD), process)
    process.send_signal(stop)
    assert process.wait(60) == -stop
    assert set(contents()) == {OLD, new}
    assert stop == signal.SIGKILL or len(outputs()) == COUNT
    run(CONVERT)
    assert set(contents()) == {new}


def test_a_write_that_runs_out_of_room_keeps_the_old_file(new):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    said = error_of(CONVERT, preexec_fn=limit)
    assert "out/0.tex: cannot write it" in said and "out/5.tex" in said
    assert set(contents()) == {OLD} and len(outputs()) == COUNT
    assert "No space left" in error_of("convert", SPRITE, "-p desert -o /dev/full --format tex")


def test_a_read_only_folder_keeps_its_files():
    with tempfile.TemporaryDirectory() as folder:
        old = write(Path(folder, "a.bin"), "old")
        program = shutil.copy(PALKILN, folder)
        os.chmod(folder, 0o555)
        result = subprocess.run(
            [program, "colormap", "-p", "desert", "-o", old],
            cwd=folder,
            text=True,
            capture_output=True,
            user=65534 if os.getuid() == 0 else None,
        )
        assert result.returncode == 1 and "Permission denied" in result.stderr
        assert read(old) == b"old" and files_in(folder) == ["a.bin", "palkiln"]
