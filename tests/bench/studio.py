"""How soon the studio shows an edit, and what it costs at rest."""

import http.client
import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import workloads
from timing import Bench

STANDING = dict(subject="corridor", x=0.5, y=0.5, forward=0, right=0, distance=16, seconds=0)


def processor_ticks(pid: int) -> int:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))


def make_project(bench: Bench) -> None:
    """Starts a project of 200 sprites in the benchmark's output folder."""
    sprites = sorted(workloads.folder_of(workloads.sprites, bench.work).iterdir())
    bench.clear()
    subprocess.run([bench.palkiln, "init", "-q", bench.out], check=True)
    for number, path in enumerate(sprites[:200]):
        name = f"figure{number // 40}_d{number // 5 % 8}_{number % 5:04}.png"
        shutil.copy(path, bench.out / "renders" / name)


def studio(bench: Bench) -> None:
    peer = bench.against or bench.palkiln
    colormap = [peer, "colormap", "-q", "-p", "desert", "-o", bench.out / "colormap.bin"]
    unit = statistics.median(bench.seconds([*map(str, colormap)]) for _ in range(11))
    make_project(bench)

    command = [str(bench.palkiln), "studio", "--no-open", str(bench.out)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        address = urlsplit(server.stdout.readline().decode().strip())

        def ask(path: str, request: dict[str, Any] | None = None) -> bytes:
            connection = http.client.HTTPConnection(address.netloc)
            connection.request(
                "POST" if request else "GET",
                address.path + path,
                request and json.dumps(request).encode() or None,
            )
            response = connection.getresponse()
            assert response.status == 200
            return response.read()

        def wait_for(stage: str) -> None:
            state = json.loads(ask("state"))
            while state[stage] != state["revision"]:
                state = json.loads(ask(f"state?after={state['version']}"))

        times: dict[str, list[float]] = {"shown": [], "finished": []}
        for hue in range(0, 360, 24):
            wait_for("surveyed")
            color = dict(lightness=0.6, chroma=0.08, hue=hue)
            start = time.perf_counter()
            ask("act", {"do": "recolor", "ramp": "sand", "gesture": "drag", "step": "1", **color})
            for stage, column in times.items():
                wait_for(stage)
                ask("draw", {**STANDING, "degrees": 0})
                column.append(time.perf_counter() - start)

        wait_for("surveyed")
        start = time.perf_counter()
        for degrees in range(360):
            ask("draw", {**STANDING, "degrees": degrees})
        rate = 360 / (time.perf_counter() - start)
        before = processor_ticks(server.pid)
        time.sleep(5)
        ticks = processor_ticks(server.pid) - before
        server.terminate()

    print("\nThe studio with 200 sprites, from an edit to the corridor's pixels.")
    rows = {"colormap, by the other palkiln" if bench.against else "colormap": unit}
    rows["the quick look"] = statistics.median(times["shown"])
    rows["the final table"] = statistics.median(times["finished"])
    for name, seconds in rows.items():
        print(f"  {name:<32}{1000 * seconds:5.1f} ms{seconds / unit:7.2f}x")
    print(f"  {rate:.0f} frames a second; {ticks} clock ticks in 5 s at rest")
