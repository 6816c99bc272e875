"""What the daemon runs on: the system's packages, and a virtual environment for each version."""

import hashlib
import os
import shutil
import sys
import tempfile
import zipfile
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from ekbox.sdcard import InstallError, parts, payload

from . import FIRMWARE
from .machine import Machine
from .plan import CURRENT, HOME
from .tree import Link

RELEASES = f"{HOME}/releases"
_APT = ("apt-get", "-q", "-o", "DPkg::Lock::Timeout=300")
_SYSTEM_PYTHON = "/usr/bin/python3"
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_LAUNCHER = "#!{python} -I\nimport sys\n\nfrom ekbox.cli import main\n\nsys.exit(main())\n"
_NEVER_IMPORTED = "/site-packages/(setuptools|pygame/(docs|examples|tests))/"
_PROBE = (
    "import ekbox.cli, ekbox.commands.tv, charset_normalizer, gpiozero, lgpio, "
    "luma.lcd.device, luma.oled.device, pygame.mixer, spidev"
)


def missing_packages(machine: Machine, *, has_wheels: bool) -> list[str]:
    # Trixie has renamed some of the packages, and lists their old names under Provides.
    columns = r"--showformat=${db:Status-Status} ${Package} ${Provides}\n"
    rows = (machine.ask("dpkg-query", "--show", columns) or "").replace(",", " ").splitlines()
    present = {name for row in rows if row.startswith("installed ") for name in row.split()}
    unneeded = {"python3-pip"} if has_wheels else set()
    return [name for name in _wanted_packages() if name not in present | unneeded]


def install_packages(machine: Machine, names: list[str]) -> None:
    if machine.ask("dpkg", "--audit"):
        machine.run("dpkg", "--configure", "--pending")  # an earlier run was cut short
    try:
        machine.run(*_APT, "update")
        machine.run(*_APT, "install", "--yes", "--no-install-recommends", *names)
    except InstallError as error:
        raise InstallError(f"{error}\nIs the Pi online, and its date right?") from error


def current(machine: Machine) -> Path | None:
    link = machine.tree.locate(CURRENT)
    return link.resolve() if link.exists() else None


def prepare(machine: Machine, bundle: Path | None) -> Path:
    """Give a working release of this checkout. The one in use is never written to."""
    digest = _digest()
    in_use = current(machine)
    if in_use and in_use.name.startswith(digest) and _works(machine, in_use):
        print("This version of ekbox is installed already.")
        return in_use
    prune(machine)
    (releases := machine.tree.locate(RELEASES)).mkdir(parents=True, exist_ok=True)
    release = Path(tempfile.mkdtemp(prefix=f"{digest}-", dir=releases))
    release.chmod(0o755)
    print(f"Building {release}. This takes some minutes.")
    with tempfile.TemporaryDirectory(dir=release) as downloads:
        unpack(machine, release, bundle / _PYTHON if bundle else _download(machine, downloads))
    with _showing_busy(machine, release, bundle) if bundle else nullcontext():
        # The service cannot write here, so it would compile every module anew at every start.
        compile_all = ("-I", "-m", "compileall", "-q", "-j0", "-x", _NEVER_IMPORTED)
        machine.run(release / "bin/python", *compile_all, release / "lib", release / "source")
        machine.run(*_probe(release))
        os.sync()
    return release


def switch_to(machine: Machine, release: Path) -> None:
    machine.tree.write(CURRENT, Link(str(release)))


def prune(machine: Machine) -> None:
    """Remove old releases, and what a failed or interrupted build left."""
    for release in machine.tree.locate(RELEASES).glob("*"):
        if release != current(machine):
            shutil.rmtree(release)


def remove_all(machine: Machine) -> None:
    machine.tree.write(CURRENT, None)
    if (releases := machine.tree.locate(RELEASES)).exists():
        shutil.rmtree(releases)


def unpack(machine: Machine, release: Path, wheel_folder: Path) -> None:
    """Make the virtual environment. The wheels are unzipped, because a stock Pi has no pip."""
    files = sorted(wheel_folder.glob("[!.]*.whl"))
    if not files:
        raise InstallError(f"There are no packages for Python {_PYTHON} in {wheel_folder}.")
    # lgpio and spidev come from the system.
    machine.run(_SYSTEM_PYTHON, "-m", "venv", "--system-site-packages", "--without-pip", release)
    libraries = release / f"lib/python{_PYTHON}/site-packages"
    for file in files:
        with zipfile.ZipFile(file) as wheel:
            wheel.extractall(libraries)
    for name, file in payload.files().items():
        (release / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, release / "source" / name)
    (libraries / "ekbox.pth").write_text(f"{release / 'source'}\n")
    launcher = release / "bin/ekbox"
    launcher.write_text(_LAUNCHER.format(python=release / "bin/python"))
    launcher.chmod(0o755)


def _wanted_packages() -> list[str]:
    lines = (FIRMWARE / "packages.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _download(machine: Machine, folder: str) -> Path:
    quiet = ("--no-cache-dir", "--progress-bar=off")
    try:
        machine.run(_SYSTEM_PYTHON, "-I", *payload.pip_arguments(Path(folder)), *quiet)
    except InstallError as error:
        raise InstallError(
            "pip could not download ekbox's dependencies; its reason is above. Is the Pi online, "
            "and is there room on the card?"
        ) from error
    return Path(folder)


def _showing_busy(machine: Machine, release: Path, bundle: Path) -> AbstractContextManager[None]:
    machine.ask("modprobe", "i2c-dev")
    script = release / "source/firmware/files/busy.py"
    return machine.alongside(release / "bin/python", "-I", script, bundle / parts.SETTINGS_NAME)


def _probe(release: Path) -> tuple[str | Path, ...]:
    # Importing lgpio makes a file in the working directory.
    env = ("env", f"--chdir={release}", "PYGAME_HIDE_SUPPORT_PROMPT=1")
    return (*env, release / "bin/python", "-I", "-c", _PROBE)


def _works(machine: Machine, release: Path) -> bool:
    return machine.ask(*_probe(release)) is not None


def _digest() -> str:
    digest = hashlib.sha256(_PYTHON.encode())
    for name, file in payload.files().items():
        digest.update(name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]
