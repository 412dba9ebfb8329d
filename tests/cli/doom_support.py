"""Starts the real games on a mod."""

import os
import subprocess
from pathlib import Path

from support import FREEDOOM, rgba, write

TICS = 20
# A demo of version 1.9, on the first map: the player turns and fires.
SHORT_DEMO = bytes([109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, *[20, 0, 13, 1] * TICS, 0x80])
STILL_DEMO = SHORT_DEMO[:13] + bytes(4 * 30) + SHORT_DEMO[-1:]  # Until the weapon is up.
WAYS_TO_LOAD = {"chocolate-doom": "-nogui -extraconfig extra.cfg -merge", "dsda-doom": "-file"}


def play(game, mod, iwad=FREEDOOM, demo="short.lmp", settings="", **environment):
    """Returns what the game said, in lower case."""
    write("short.lmp", SHORT_DEMO)
    window = "force_software_renderer 1\nwindow_width 320\nwindow_height 240\nfullscreen 0\n"
    write("extra.cfg", window + settings)
    words = f"/usr/games/{game} -iwad {iwad} {WAYS_TO_LOAD[game]} {mod} -timedemo {demo} -nosound"
    result = subprocess.run(
        words.split(),
        env={**os.environ, "SDL_VIDEODRIVER": "dummy", "HOME": os.getcwd(), **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        timeout=600,
    )
    return result.stdout.lower()


def last_screen(mod):
    """Chocolate Doom's 320x200 pixels, without the status bar, while the player stands still."""
    for earlier in Path().glob("SDL_window*.bmp"):
        earlier.unlink()
    write("still.lmp", STILL_DEMO)
    write("whole_screen.cfg", "screenblocks 11\n")
    said = play(
        "chocolate-doom",
        f"{mod} -config whole_screen.cfg",
        demo="still.lmp",
        settings="window_height 200\naspect_ratio_correct 0\n",
        SDL_VIDEO_DUMMY_SAVE_FRAMES="1",
    )
    screens = sorted(Path().glob("SDL_window*.bmp"))
    assert screens, said
    return rgba(screens[-1])


def check_it_plays(mod, iwad=FREEDOOM):
    for game in WAYS_TO_LOAD:
        said = play(game, mod, iwad)
        assert "timed " in said and " gametics" in said, said
