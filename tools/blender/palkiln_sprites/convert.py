"""Runs palkiln on the rendered frames."""

import shlex
import shutil
import subprocess
from pathlib import Path

from .job import Conversion, SpriteError

FILES_PER_RUN = 100  # Windows limits a command line to 32767 characters.


def convert_command(conversion: Conversion) -> list[str]:
    """The command without its inputs. Call it early, so that a fault wastes no rendering."""
    program = shutil.which(conversion.program)
    if program is None:
        raise SpriteError(f"cannot find the program '{conversion.program}'")
    try:
        options = shlex.split(conversion.options)
    except ValueError as error:
        raise SpriteError(f"cannot read palkiln's options '{conversion.options}': {error}")
    palette = ["--palette", conversion.palette] if conversion.palette else []
    return [program, "convert", "--quiet", "--output", f"{conversion.output}/", *palette, *options]


def convert(command: list[str], files: list[Path]) -> list[str]:
    """Converts just these files, whatever else their folder holds. Returns the warnings."""
    warnings: list[str] = []
    for start in range(0, len(files), FILES_PER_RUN):
        inputs = [str(path.absolute()) for path in files[start : start + FILES_PER_RUN]]
        result = subprocess.run(
            command + inputs, capture_output=True, encoding="utf-8", errors="replace"
        )
        lines = result.stderr.splitlines()
        if result.returncode != 0:
            errors = [line.removeprefix("error: ") for line in lines if line.startswith("error: ")]
            cause = (errors or lines or [f"exit status {result.returncode}"])[0]
            raise SpriteError(f"the frames are rendered, but palkiln failed: {cause}")
        warnings += [line.removeprefix("warning: ") for line in lines]
    return warnings
