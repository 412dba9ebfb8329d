"""Starts the real games on a mod."""

import os
import subprocess

from support import FREEDOOM, write

TICS = 20
# A demo of version 1.9, on the first map: the player turns and fires.
SHORT_DEMO = bytes([109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, *[20, 0, 13, 1] * TICS, 0x80])
WAYS_TO_LOAD = {"chocolate-doom": "-nogui -extraconfig extra.cfg -merge", "dsda-doom": "-file"}


def play(game, mod, iwad=FREEDOOM, demo="short.lmp"):
    """Returns what the game said, in lower case."""
    write("short.lmp", SHORT_DEMO)
    write(
        "extra.cfg",
        "force_software_renderer 1\nwindow_width 320\nwindow_height 240\nfullscreen 0\n",
    )
    words = f"/usr/games/{game} -iwad {iwad} {WAYS_TO_LOAD[game]} {mod} -timedemo {demo} -nosound"
    result = subprocess.run(
        words.split(),
        env={**os.environ, "SDL_VIDEODRIVER": "dummy", "HOME": os.getcwd()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        timeout=600,
    )
    return result.stdout.lower()


def check_it_plays(mod, iwad=FREEDOOM):
    for game in WAYS_TO_LOAD:
        said = play(game, mod, iwad)
        assert "timed " in said and " gametics" in said, said
