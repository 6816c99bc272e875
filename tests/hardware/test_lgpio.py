"""The buzzer through real lgpio, on the benchmark's stand-in for the kernel."""

import json
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from benchmarks.lgpio_chip import environment_with_chip

pytestmark = pytest.mark.skipif(
    not (find_spec("lgpio") and shutil.which("cc")), reason="it needs lgpio and a C compiler"
)

PROGRAM = """
import json, pathlib, sys, time
from benchmarks.lgpio_chip import Chip
from ekbox.config.settings import BuzzerSettings, Settings
from ekbox.hardware import pi
from ekbox.hardware.buzzer import Buzzer, load_tunes

def changes():
    return [(c.is_high, c.is_output, c.is_pulled_up) for c in chip.take_changes(12)]

chip = Chip()
buzzer = Buzzer(Settings(buzzer=BuzzerSettings(*sys.argv[1:])), chip.open_pins())
buzzer.keep_awake(True, time.monotonic())
time.sleep(0.05)
waiting = changes()
buzzer.play(load_tunes()["alarm"], 80, time.monotonic())
while not (sounding := changes()):
    time.sleep(0.01)
buzzer.close()
time.sleep(0.05)
label = pi.chip_label(pathlib.Path("/dev/gpiochip15"))
print(json.dumps([waiting, sounding[0], changes()[-1], buzzer.error, label]))
"""


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["passive", "active"])
@pytest.mark.parametrize(("sounds_on", "silent"), [("high", 0), ("low", 1)])
def test_a_buzzer_is_silent_but_for_its_cues(request, tmp_path, kind, sounds_on, silent):
    command = [sys.executable, "-c", PROGRAM, kind, sounds_on]
    environment = environment_with_chip(tmp_path)
    printed = subprocess.check_output(
        command, cwd=request.config.rootpath, env=environment, timeout=60
    )
    waiting, sounding, left, error, label = json.loads(printed)
    # Each is [is high, is an output, is pulled up].
    assert waiting == [[silent, 1, silent]]
    assert sounding == [1 - silent, 1, silent]
    assert left == [silent, 0, silent]
    assert (error, label) == (None, "pinctrl-rp1")
