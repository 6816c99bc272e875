"""The cards that the tests start from. Each is made once, and kept until its inputs change."""

import fcntl
import hashlib
import inspect
import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path

import laptop
from box import CORRECT, INSTALL_PATIENCE, Box
from virtual_pi import VirtualPi, wait_for

from ekbox.sdcard import payload

FIRST_RELEASE = "6218da2"
SECOND_RELEASE = "451aa1b"
FOURTH_RELEASE = "ea3dfe1"
RELEASED_SETTINGS = b"turn_seconds: 15\nnames: [Asha, Bilal]\n"
_PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
# Run in a release's own folder, this downloads the wheels which that release pins.
_DOWNLOAD = """
import pathlib, sys
from ekbox.sdcard import payload
payload.download(pathlib.Path(sys.argv[1]), processor="x86_64", pythons=[sys.argv[2]])
"""


class Cards:
    def __init__(self, folder: Path, scratch: Path) -> None:
        """`folder` is what build-card.sh made for one system. `scratch` lasts for one run."""
        self.system = folder.name
        self.kernel = folder.parent / "ram"
        self.blank = folder / "blank"
        self._folder = folder
        self._scratch = scratch

    def wheels(self) -> Path:
        """The pinned wheels for the virtual Pi's processor, in a subfolder for its Python."""

        def download(folder: Path) -> None:
            payload.download(folder, processor="x86_64", pythons=[_PYTHONS[self.system]])

        return self._made("wheels", download, payload.PINS.read_bytes())

    def installed(self) -> Path:
        """A new card with no user set, after `ekbox card` and its first start.

        The plug is pulled as soon as it shows `home`. The folder also holds busy.png and
        first-start.json, which record what was seen until then.
        """

        def first_start(folder: Path) -> None:
            with VirtualPi(self.kernel, self.blank, folder) as pi:
                laptop.write_stock_files(pi.boot, self.system)
                laptop.run_ekbox_card(pi.boot, self.wheels())
                pi.has_tv = True
                pi.plug_in()
                restarts_before = pi.restarts
                box = Box(pi)

                def has_restarted() -> bool:
                    if (picture := pi.panels.picture()).getbbox() and not busy.exists():
                        picture.save(busy)
                    assert "was not installed" not in box.log(), box.log()
                    return pi.restarts > restarts_before

                busy = folder / "busy.png"
                wait_for("the install", has_restarted, INSTALL_PATIENCE)
                seen = {"screen": box.wait_until_up(), "restarts": pi.restarts - restarts_before}
                (folder / "first-start.json").write_text(json.dumps(seen))

        return self._made("installed", first_start, self._system_recipe() + payload.as_zip())

    def installed_by(self, commit: str, build: str) -> Path:
        """A new card that a release's own `ekbox card` wrote, after its first start."""

        def first_start(folder: Path) -> None:
            source = folder / "checkout"
            _export(commit, source)
            wheels = folder / "wheels"
            download = [sys.executable, "-c", _DOWNLOAD, str(wheels), _PYTHONS[self.system]]
            subprocess.run(download, cwd=source, check=True)
            with VirtualPi(self.kernel, self.blank, folder) as pi:
                laptop.write_stock_files(pi.boot, self.system)
                laptop.run_ekbox_card(pi.boot, wheels, "--build", build, source=source)
                pi.plug_in()
                box = Box(pi)
                box.wait_for_restart(INSTALL_PATIENCE)
                box.wait_until_up()

        return self._made(f"{commit}-{build}", first_start, self._system_recipe())

    def released(self, commit: str) -> Path:
        """A box that a release installed over SSH, with one turn recorded and one in review."""

        def install_and_play(folder: Path) -> None:
            checkout = folder / "checkout"
            old_wheels = folder / "wheels"
            _export(commit, checkout)
            # The first release pinned nothing, so both take the second's wheels.
            _export(SECOND_RELEASE, folder / "pins")
            download = [sys.executable, f"{folder}/pins/firmware/vm/wheels.py"]
            subprocess.run([*download, self.system, "x86_64", old_wheels], check=True)
            disk = _pack(
                folder / "network.tar",
                {"released": checkout, "wheels": old_wheels, "debs": self._folder / "debian/debs"},
            )
            with VirtualPi(self.kernel, self.blank, folder) as pi:
                laptop.write_stock_files(pi.boot, self.system)
                pi.boot.write("ekbox.yaml", RELEASED_SETTINGS)
                if commit == FIRST_RELEASE:
                    pi.add_kernel_option("header_chip=0")  # that release looked nowhere else
                pi.extra_disk = disk
                pi.plug_in()
                box = Box(pi, has_who_list=False)
                box.go_online()
                pi.run("set-user asha; systemctl stop userconfig")
                pi.run("/srv/released/firmware/install.sh --spi --amplifier", INSTALL_PATIENCE)
                pi.run("rm -r /srv/released /srv/wheels /srv/debs /etc/pip.conf; sync")
                pi.pull_plug()
                box.switch_on()
                box.new_game_for_two()
                box.start_turn()
                box.tap(CORRECT, CORRECT)
                box.record_turn()
                box.start_turn()
                box.tap(CORRECT)
                box.wait_for_screen("review")
                box.wait_until_saved((1, 0, 0))

        return self._made(commit, install_and_play, self._system_recipe())

    def network(self, tar: Path) -> Path:
        """A disk for `Box.go_online`, with this checkout and the wheels that it pins."""
        files = {f"ekbox/{name}": file for name, file in payload.files().items()}
        files["wheels"] = self.wheels() / _PYTHONS[self.system]
        return _pack(tar, files | {"debs": self._folder / "debian/debs"})

    def _system_recipe(self) -> bytes:
        return b"".join(
            f.read_bytes() for f in (self.blank / "recipe", *sorted(laptop.STOCK.iterdir()))
        )

    def _made(self, name: str, make: Callable[[Path], None], inputs: bytes) -> Path:
        """Return the folder that `make` fills, reusing it if `inputs` and `make` are unchanged.

        If two tests need it at once, one waits for the other.
        """
        folder = self._folder / name
        attempt = self._scratch / f"{name}.begun"
        recipe = hashlib.sha256(inputs + inspect.getsource(make).encode()).hexdigest()
        with (self._folder / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if (folder / "recipe").exists() and (folder / "recipe").read_text() == recipe:
                return folder
            assert not attempt.exists(), f"An earlier test failed to make {folder}."
            attempt.touch()
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            (folder / "recipe").write_text(recipe)
        return folder


def is_in_history(commit: str) -> bool:
    return subprocess.run(["git", "cat-file", "-e", commit], cwd=laptop.CHECKOUT).returncode == 0


def _export(commit: str, folder: Path) -> None:
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=laptop.CHECKOUT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)


def _pack(tar: Path, files: dict[str, Path]) -> Path:
    with tarfile.open(tar, "w") as archive:
        for name, file in files.items():
            archive.add(file, name)
    return tar
