"""What the panel and the command line ask for, and how a request is refused."""

from dataclasses import dataclass
from pathlib import Path

DIRECTIONS = (1, 4, 8, 16)
SHARPEST = 0.01  # The narrowest pixel filter that Blender allows.

# Where a camera stands to see each front: degrees anticlockwise from Blender's front view.
# "camera" means that the model already faces the scene's camera.
FRONTS = {"y-": 0, "x+": 90, "y+": 180, "x-": 270, "camera": None}


class SpriteError(Exception):
    """A fault that the user can put right. The message names the cause."""


@dataclass(frozen=True)
class Conversion:
    """A run of `palkiln convert` on the frames."""

    output: Path
    palette: str = ""  # Empty leaves it to $PALKILN_PALETTE.
    options: str = "--trim"  # Quoted as in a shell.
    program: str = "palkiln"


@dataclass(frozen=True)
class Job:
    """Whatever is empty or None is taken from the scene."""

    output: Path
    model: str = ""
    actions: tuple[str, ...] = ()
    name: str = ""
    doom_name: str = ""  # Empty for ordinary file names.
    directions: int = 8
    step: int = 1
    front: str = "y-"
    ground: tuple[float, ...] | None = None
    size: tuple[int, ...] | None = None
    filter_width: float = SHARPEST
    weapon: bool = False  # One view, from the scene's own camera. `directions` must be 1.
    glow: bool = False  # Refuses an engine that cannot tell what emits light.
    conversion: Conversion | None = None
