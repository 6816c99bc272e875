import socket
import sys
import uuid
from pathlib import Path

import pytest

from ekbox.hardware.system import Notifier, PiPower, RealDisk, filesystem_of

MOUNTS = r"""21 1 0:19 / / rw - overlay overlayroot rw
22 21 179:3 / /var/lib/ekbox rw - ext4 /dev/mmcblk0p3 rw
23 21 179:4 / /media/my\040games rw - ext4 /dev/sda1 rw
24 23 0:20 / /media/my\040games rw shared:5 - tmpfs tmpfs rw"""


@pytest.mark.parametrize(
    ("folder", "kind"),
    [("/var/lib/ekbox", "ext4"), ("/var/lib/ekbox2", "overlay"), ("/media/my games/a", "tmpfs")],
)
def test_the_file_system_under_a_folder(folder, kind):
    assert filesystem_of(Path(folder), MOUNTS) == kind


def test_power_off_is_only_ever_a_file(tmp_path):
    assert PiPower(tmp_path / "off").switch_off()
    assert (tmp_path / "off").exists()
    assert not PiPower(None).switch_off()


@pytest.mark.parametrize(
    ("model", "sensor", "alarm", "answer"),
    [
        ("4 Model B Rev 1.4", "rpi_volt", 0, False),
        ("4 Model B Rev 1.4", "rpi_volt", 1, True),
        ("4 Model B Rev 1.4", "cpu_thermal", 0, None),
        ("Zero 2 W Rev 1.0", "rpi_volt", 0, None),
    ],
)
def test_under_voltage_is_read_where_the_pi_can_detect_it(tmp_path, model, sensor, alarm, answer):
    for name, content in {
        "firmware/devicetree/base/model": f"Raspberry Pi {model}\0",
        "class/hwmon/hwmon1/name": f"{sensor}\n",
        "class/hwmon/hwmon1/in0_lcrit_alarm": f"{alarm}\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert PiPower(None, tmp_path).is_under_voltage() is answer


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists its mounts so")
def test_a_loop_of_links_lies_on_the_disk_that_holds_it(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert RealDisk().forgets(tmp_path / "loop") == RealDisk().forgets(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has abstract sockets")
def test_systemd_is_reached_at_an_abstract_address_and_may_be_deaf_or_gone():
    name = f"ekbox-test-{uuid.uuid4()}"
    notifier = Notifier({"NOTIFY_SOCKET": f"@{name}"})
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        for _ in range(2000):  # more than its queue holds
            notifier.send("READY=1")
        assert systemd.recv(99, socket.MSG_DONTWAIT) == b"READY=1"
    notifier.send("STOPPING=1")
