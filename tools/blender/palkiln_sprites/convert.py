"""Runs palkiln on the rendered frames."""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from .frame_file import encode_frame
from .job import Conversion, SpriteError

FILES_PER_RUN = 100  # Windows limits a command line to 32767 characters.


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")


def errors_of(result: subprocess.CompletedProcess[str]) -> list[str]:
    """At least one, if it failed."""
    if result.returncode == 0:
        return []
    lines = result.stderr.splitlines()
    errors = [line.removeprefix("error: ") for line in lines if line.startswith("error: ")]
    return errors or lines or [f"exit status {result.returncode}"]


def convert_command(conversion: Conversion, first_frame: str, size: tuple[int, int]) -> list[str]:
    """The command without its inputs. Call it early, so that a fault wastes no rendering."""
    program = shutil.which(conversion.program)
    if program is None:
        raise SpriteError(f"cannot find the program '{conversion.program}'")
    try:
        options = shlex.split(
            conversion.options.replace("\\", "\\\\") if os.name == "nt" else conversion.options
        )
    except ValueError as error:
        raise SpriteError(f"cannot read palkiln's options '{conversion.options}': {error}")
    palette = ["--palette", conversion.palette] if conversion.palette else []
    command = [program, "convert", "--quiet", "--output", f"{conversion.output}/"]
    command += palette + options

    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, first_frame)
        sample.write_bytes(encode_frame(size, bytes(4 * size[0] * size[1])))
        errors = errors_of(run(command + ["--dry-run", str(sample)]))
        errors = [error.replace(str(sample), first_frame) for error in errors]
    if errors:
        raise SpriteError(f"palkiln cannot convert the frames: {errors[0]}")
    return command


def convert(command: list[str], files: list[Path]) -> list[str]:
    """Converts just these files, whatever else their folder holds. Returns the warnings."""
    warnings: list[str] = []
    for start in range(0, len(files), FILES_PER_RUN):
        inputs = [str(path.absolute()) for path in files[start : start + FILES_PER_RUN]]
        result = run(command + inputs)
        if errors := errors_of(result):
            raise SpriteError(f"the frames are rendered, but palkiln failed: {errors[0]}")
        warnings += [line.removeprefix("warning: ") for line in result.stderr.splitlines()]
    return warnings
