import os
import signal
import subprocess

import pytest

# Less than the limit for a whole file in CMakePresets.json, which would not say what had hung.
SECONDS_FOR_A_TEST = 1200


@pytest.hookimpl(hookwrapper=True)
def with_a_deadline():
    """Ends any wait that has no deadline of its own, such as a read from a silent program."""

    def give_up(*_):
        pytest.fail(f"still running after {SECONDS_FOR_A_TEST} s")

    signal.signal(signal.SIGALRM, give_up)
    # It repeats, because leaving a `with Popen(...)` block waits for the program once more.
    signal.setitimer(signal.ITIMER_REAL, SECONDS_FOR_A_TEST, 5)
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)


pytest_runtest_setup = pytest_runtest_call = pytest_runtest_teardown = with_a_deadline


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("PALKILN_PALETTE", raising=False)


@pytest.fixture
def display():
    with subprocess.Popen(
        "Xvfb -displayfd 1 -noreset -screen 0 960x720x24".split(), stdout=subprocess.PIPE
    ) as server:
        yield {
            **os.environ,
            "DISPLAY": f":{int(server.stdout.readline())}",
            "SDL_RENDER_DRIVER": "software",
            "ASAN_OPTIONS": "detect_leaks=0",
        }
        server.terminate()
