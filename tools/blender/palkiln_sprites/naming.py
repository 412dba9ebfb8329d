"""File names for frames, in palkiln's pattern or as Doom's sprite lumps."""

import re
import unicodedata
from collections.abc import Iterable

from .job import SpriteError

# Doom's 29 frames. `^` stands for the backslash, which a Windows file name cannot hold.
DOOM_FRAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ[^]"


def safe_name(name: str) -> str:
    """Keeps letters, digits and underscores, and makes a hyphen of each run of anything else."""
    return re.sub(r"\W+", "-", unicodedata.normalize("NFC", name)).strip("-") or "unnamed"


def distinct_names(names: Iterable[str]) -> dict[str, str]:
    """Maps names to safe ones that differ even where a file system ignores letter case."""
    result: dict[str, str] = {}
    taken: set[str] = set()
    # Names that are safe already choose first, so that an odd one does not displace them.
    for name in sorted(set(names), key=lambda name: (safe_name(name) != name, name)):
        candidate, number = safe_name(name), 1
        while candidate.casefold() in taken:
            number += 1
            candidate = f"{safe_name(name)}-{number}"
        taken.add(candidate.casefold())
        result[name] = candidate
    return result


def frame_file(name: str, action: str, direction: int, frame: int) -> str:
    """`frame` counts from 0 within the action."""
    return f"{name}_{action}_d{direction}_{frame + 1:04}.png"


def check_doom_limits(sprite: str, directions: int, frame_count: int) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_]{4}", sprite):
        raise SpriteError(f"a Doom sprite's name is 4 letters, digits or _, not '{sprite}'")
    if directions not in (1, 8):
        raise SpriteError(f"a Doom sprite has 1 or 8 directions, not {directions}")
    if frame_count > len(DOOM_FRAMES):
        raise SpriteError(
            f"a Doom sprite has at most {len(DOOM_FRAMES)} frames, and the actions have "
            f"{frame_count}; choose fewer actions or a larger step"
        )


def doom_file(sprite: str, directions: int, direction: int, frame: int) -> str:
    """`frame` counts from 0 across all actions. Requires `check_doom_limits` to pass."""
    rotation = 0 if directions == 1 else direction + 1
    return f"{sprite.upper()}{DOOM_FRAMES[frame]}{rotation}.png"
