"""Starts the studio, and asks it what its page would."""

import contextlib
import http.client
import json
import os
import subprocess
from urllib.parse import urlsplit

import numpy as np

from support import command_line

PATIENCE = int(os.environ.get("PATIENCE", 300_000)) / 1000  # The variable is in milliseconds.


class Studio:
    def __init__(self, process):
        self.process = process
        self.address = urlsplit(process.stdout.readline().strip())

    def ask(self, path, body=None, headers={}, root=None):
        """Returns the status and the body."""
        connection = http.client.HTTPConnection(self.address.netloc, timeout=PATIENCE)
        with contextlib.closing(connection):
            method = "GET" if body is None else "POST"
            connection.request(method, (root or self.address.path) + path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()

    def wait(self, condition=lambda state: True):
        """The first state that fits, and has nothing left to compute."""
        state = {"version": -1}
        while True:
            state = json.loads(self.ask(f"state?after={state['version']}")[1])
            if state["surveyed"] == state["revision"] and condition(state):
                return state

    def do(self, action, **fields):
        status, body = self.ask("act", json.dumps({"do": action, **fields}))
        assert status == 200, body
        return json.loads(body)

    def refusal(self, action, **fields):
        status, body = self.ask("act", json.dumps({"do": action, **fields}))
        assert status == 400
        return body.decode()

    def ramps(self):
        return {ramp["name"]: ramp for ramp in self.wait()["palette"]["ramps"]}

    def view(self, subject, **fields):
        """For each side: the entries, those that are shown, and which pixels are solid."""
        self.wait()
        still = dict(x=0.5, y=0.5, degrees=0, forward=0, right=0, distance=16, seconds=0, shade=0)
        request = {**still, "clip": "", "subject": subject, **fields}
        status, body = self.ask("draw", json.dumps(request))
        assert status == 200, body
        start = 4 + int.from_bytes(body[:4], "little")
        header = json.loads(body[4:start])
        return np.frombuffer(body[start:], np.uint8).reshape(
            -1, 3, header["height"], header["width"]
        )


@contextlib.contextmanager
def studio(words="", **options):
    command = command_line([f"studio {words}"] + ([] if options else ["--no-open"]))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield Studio(process)
        finally:
            process.kill()
