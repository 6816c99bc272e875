import contextlib
import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.host import Host

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")


def pytest_configure():
    """Keeps each of xdist's workers on a core of its own, where the system allows that.

    The virtual clock runs the box's threads one at a time, and handing over to a thread on the
    same core is much quicker than waking another core.
    """
    if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, [cores[int(worker.removeprefix("gw")) % len(cores)]])


def pytest_collection_finish():
    gc.freeze()  # or every full garbage collection walks all the modules and tests again


@pytest.fixture
def make_host(tmp_path, caplog):
    with contextlib.ExitStack() as stack:

        def make(config=None, **options):
            file = None
            if config is not None:
                file = tmp_path / "ekbox.yaml"
                file.write_text(config, encoding="utf-8")
            return stack.enter_context(Host(config=file, **options))

        yield make
    # A worker survives its own bugs, so they would otherwise go unseen.
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def host(make_host):
    return make_host()


@pytest.fixture
def ekbox(tmp_path):
    def run(*arguments, stdin=None, **options):
        return subprocess.run(
            [sys.executable, "-m", "ekbox", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            cwd=Path(__file__).parent.parent,
            **options,
        )

    return run
