"""`ekbox card`, on a folder."""

import errno
import hashlib
import os
import shutil
import sys
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from ekbox.commands.card import choose
from ekbox.config.builds import BUILDS, boot_lines
from ekbox.config.loading import read
from ekbox.sdcard import InstallError, partition, payload, start

HOOK = b" systemd.run=/boot/firmware/ekbox/start.py"


def test_a_new_card_gets_the_listed_build_and_its_boot_settings(card):
    said = card.write()
    settings = read(card.settings).settings
    assert (settings.display.bus, settings.display.driver) == ("spi", "ssd1309")
    assert (settings.build, settings.sound.amplifier) == ("case", True)
    config = (card.boot / "config.txt").read_text()
    assert config.startswith("dtparam=audio=on\n[cm4]\notg_mode=1\n")
    assert "dtparam=spi=on" in config and "dtoverlay=max98357a" in config
    assert "A new ekbox.yaml is set for the printed box: an SSD1309 screen on SPI" in said
    assert "ten minutes" in said and "Copying ...." in said
    assert (card.boot / "ekbox/import").is_dir()


def test_the_bundle_holds_the_source_and_both_pythons_wheels_with_their_checksums(card):
    card.write()
    sums = (card.bundle / "SHA256SUMS").read_text().splitlines()
    assert len(sums) == 2 + 2 * len(payload.pinned())
    for digest, name in map(str.split, sums):
        assert hashlib.sha256((card.bundle / name).read_bytes()).hexdigest() == digest
    names = zipfile.ZipFile(card.bundle / "source.zip").namelist()
    assert {"ekbox/cli.py", "sounds/alarm.wav", "firmware/install.sh"} <= set(names)
    assert not [name for name in names if "__pycache__" in name or "/vm/" in name]


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n"])
def test_the_hook_follows_the_owners_kernel_options_on_the_first_line(card, ending):
    card.cmdline.write_bytes(b"root=/dev/mmcblk0p2 quiet" + ending)
    card.write()
    line = card.cmdline.read_bytes()
    assert line.startswith(b"root=/dev/mmcblk0p2 quiet systemd.") and line.endswith(HOOK + ending)
    assert b" systemd.run_failure_action=none " in line


def test_the_hook_joins_imagers_script_before_that_removes_itself(card):
    card.add_imagers_script()
    options = card.cmdline.read_bytes()
    lines = card.script.read_text().splitlines()
    card.write()
    lines.insert(3, "/boot/firmware/ekbox/start.py --from-imager")
    assert card.script.read_text().splitlines() == lines
    assert card.cmdline.read_bytes() == options


def test_a_script_that_imager_left_but_will_not_run_is_left_alone(card):
    card.script.write_text("rm -f /boot/firstrun.sh\n")
    card.write()
    assert HOOK in card.cmdline.read_bytes()
    assert card.script.read_text() == "rm -f /boot/firstrun.sh\n"


@pytest.mark.parametrize("with_imager", [False, True])
def test_running_it_twice_gives_the_same_card(card, with_imager):
    if with_imager:
        card.add_imagers_script()
    card.write()
    once = card.snapshot()
    (card.bundle / "3.11/old-1.0-py3-none-any.whl").touch()
    (card.boot / "ekbox/attempts").write_text("|||||")
    card.write()
    assert card.snapshot() == once


def test_an_upgrade_keeps_the_settings_the_backups_and_the_log(card):
    card.settings.write_bytes(b"\xef\xbb\xbfnames: [Asha]\r\n")
    (card.boot / "ekbox/games").mkdir(parents=True)
    for name in ("games/backup-1.ekbox", "log.txt"):
        (card.boot / "ekbox" / name).write_text("kept")
    before = card.snapshot()
    assert "own ekbox.yaml is set for an SSD1309 screen on I2C, and no amplifier" in card.write()
    changed = {file.name for file, was in before.items() if card.snapshot()[file] != was}
    assert changed == {"cmdline.txt", "config.txt"}


@pytest.mark.parametrize("first", ["new", "written", "edited"])
def test_flags_choose_another_build(card, first):
    if first != "new":
        card.write()
    if first == "edited":
        card.settings.write_text(card.settings.read_text() + "names: [Asha]\n")
    card.write("--i2c", "--no-amplifier", "--sh1106", "--upside-down", "--buzzer-low")
    settings = read(card.settings).settings
    display = settings.display
    sound = settings.sound
    assert (display.bus, display.driver, display.rotation) == ("i2c", "sh1106", 180)
    assert (sound.amplifier, sound.device, settings.buzzer.sounds_on) == (False, None, "low")
    assert settings.names == (("Asha",) if first == "edited" else ())
    config = (card.boot / "config.txt").read_text()
    assert "i2c_arm=on" in config and "gpio=12=op,dh" in config and "max98357a" not in config


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("config.txt", None, "not a Raspberry Pi's boot partition"),
        ("kernel8.img", None, "does not hold Raspberry Pi OS"),
        ("kernel7.img", b"", "32-bit"),
        ("initramfs8", None, "older than Bookworm"),
        ("cmdline.txt", b"\nroot=/dev/sda2", "names no root partition"),
        ("cmdline.txt", b"root=/dev/sda2 systemd.run=/boot/mine.sh", "already runs a script"),
        ("cmdline.txt", b"quiet -- root=/dev/sda2", "names no root partition"),
        ("config.txt", b"# ekbox begin\n", "Delete what is left"),
        ("ekbox.yaml", b"turn_seconds: soon\n", "turn_seconds"),
        ("ekbox.yaml", b"#" * 70_000, "larger than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unfit_card_is_refused(card, name, content, reason):
    if content is None:
        (card.boot / name).unlink()
    else:
        (card.boot / name).write_bytes(content)
    said = card.refused()
    assert reason in said
    assert "Imager" not in said or "first copy off its folder ekbox/games" in said


def test_a_current_system_whose_owner_removed_its_initramfs_is_accepted(card):
    (card.boot / "initramfs8").unlink()
    (card.boot / "kernel_2712.img").touch()
    assert "The card is ready" in card.write()


def test_a_locked_card_is_refused(card, monkeypatch):
    def locked(**_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(tempfile, "TemporaryFile", locked)
    assert "LOCK" in card.refused()


def test_a_full_card_is_refused_but_an_old_bundle_counts_as_room(card, monkeypatch):
    free = SimpleNamespace(free=partition.SPARE_BYTES + 1000)
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: free)
        assert "MB more room" in card.refused()
    card.write()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: free)
    card.write()


@pytest.mark.parametrize(("short", "megabytes"), [(1, 1), (1_000_000, 1), (2_000_001, 3)])
def test_the_room_that_is_lacking_is_rounded_up(tmp_path, monkeypatch, short, megabytes):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=25_000_000))
    partition.check_room(tmp_path, 5_000_000)
    with pytest.raises(InstallError, match=f"needs {megabytes} MB more"):
        partition.check_room(tmp_path, 5_000_000 + short)


def test_a_card_that_does_not_read_back_as_written_is_not_armed(card, monkeypatch):
    stock = card.cmdline.read_bytes()
    sound_sync = os.fsync

    def spoil_the_source(descriptor):
        if (source := card.bundle / start.SOURCE).exists():
            with source.open("r+b") as file:
                file.write(b"\0")
        sound_sync(descriptor)

    monkeypatch.setattr(os, "fsync", spoil_the_source)
    status, said = card.attempt()
    assert (status, card.cmdline.read_bytes()) == (1, stock)
    assert "source.zip did not read back as written" in said


def test_the_bundle_leaves_out_what_a_pi_has_no_use_for():
    names = list(payload.files())
    assert {"ekbox/cli.py", "firmware/install.sh", "sounds/alarm.wav"} <= set(names)
    assert not [name for name in names if "/vm/" in name or name.endswith(".pyc")]


def test_windows_has_its_cards_on_the_drives_after_the_floppies(monkeypatch):
    monkeypatch.setattr(partition, "sys", SimpleNamespace(platform="win32"))
    drives = partition.drives()
    assert (drives[0], drives[-1], len(drives)) == (Path("C:/"), Path("Z:/"), 24)


def test_a_folder_of_wheels_at_other_versions_is_refused(card, tmp_path):
    card.wheels = shutil.copytree(card.wheels, tmp_path / "older")
    wheel = next(card.wheels.glob("3.13/pillow-*"))
    wheel.rename(wheel.with_name("pillow-9.0-py3-none-any.whl"))
    assert "3.13 has no wheel of pillow==" in card.refused()


def test_a_cards_own_bundle_will_do_for_its_wheels(card):
    card.write()
    once = card.snapshot()
    card.wheels = card.bundle
    card.write()
    assert card.snapshot() == once


@pytest.mark.slow
def test_a_failed_download_gives_pips_reason(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    with pytest.raises(InstallError, match=r"online\? .*No matching distribution"):
        payload.download(tmp_path)


@pytest.mark.parametrize(("python", "glibc"), [("3.11", 36), ("3.13", 41)])  # Bookworm, Trixie
@pytest.mark.slow
def test_the_wheels_are_the_newest_that_a_pis_glibc_can_load(tmp_path, monkeypatch, python, glibc):
    tags = [f"manylinux_2_{minor}_aarch64" for minor in (17, glibc, glibc + 1)]
    for tag in (*tags, f"manylinux_2_{glibc}_x86_64"):
        with zipfile.ZipFile(tmp_path / f"part-1-py3-none-{tag}.whl", "w") as wheel:
            wheel.writestr("part-1.dist-info/METADATA", "Name: part\nVersion: 1\n")
            wheel.writestr("part-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    (tmp_path / "pins.txt").write_text("part==1\n")
    monkeypatch.setattr(payload, "PINS", tmp_path / "pins.txt")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    payload.download(tmp_path, pythons=[python])
    assert [file.name for file in (tmp_path / python).iterdir()] == [
        f"part-1-py3-none-{tags[1]}.whl"
    ]


@pytest.mark.parametrize("syncs", [2, 3, 4 * len(payload.pinned()) + 11])
def test_a_card_that_is_pulled_out_early_has_only_its_own_kernel_options(card, monkeypatch, syncs):
    """Each file is synced twice. The last cut is in config.txt, just before the hook is armed."""
    stock = card.cmdline.read_bytes()
    card.write()
    card.settings.unlink()  # or the first syncs would be of the laptop's copy
    left = iter(range(syncs))

    def sync(_):
        if next(left, None) is None:
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", sync)
    status, said = card.attempt("--i2c")
    assert status == 1 and "Put it in again" in said
    assert card.cmdline.read_bytes() == stock


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has drive letters")
def test_cards_are_found_where_laptops_mount_them(card, tmp_path):
    shutil.copytree(card.boot, tmp_path / "Volumes/bootfs 1")
    shutil.copytree(card.boot, tmp_path / "boot/firmware")
    (tmp_path / "media/a user/rootfs").mkdir()
    (tmp_path / "Volumes/link").symlink_to(card.boot)
    found = partition.find(partition.drives(tmp_path))
    assert found == [tmp_path / "Volumes/bootfs 1", card.boot]


def test_it_asks_which_of_two_cards_but_only_on_a_terminal(type_in, capsys):
    cards = [Path("E"), Path("F")]
    assert choose(cards[:1]) == Path("E")
    with pytest.raises(InstallError, match="put it in again"):
        choose([])
    with pytest.raises(InstallError, match="cards at E and F"):
        choose(cards)
    type_in("", "3", " 2.")
    assert choose(cards) == Path("F")
    said = capsys.readouterr().out
    assert "2. F" in said and "Which is for the box? Type its number:" in said
    with pytest.raises(InstallError, match="no answer"):
        choose(cards)


def test_the_question_about_the_build_says_what_enter_chooses(card, type_in):
    type_in("", "")
    assert "Which build is it? Type its number, or press Enter for case:" in card.write()


@pytest.mark.parametrize("name", BUILDS)
def test_a_build_sets_every_part_and_keeps_the_rest(card, name):
    card.settings.write_text(
        "names: [Asha]\npins: {correct: 4, buzzer: 26}\nbuttons: {wiring: 3v3}\n"
        "display: {driver: sh1106, address: 0x3D, reset_pin: 14, rotation: 180}\n"
        "buzzer: {kind: active}\nsound: {volume: 35, device: USB, speaker: no}\n"
    )
    card.write("--build", name)
    got = read(card.settings).settings
    row = BUILDS[name].settings
    reset_pin = 25 if name == "case" else row.display.reset_pin
    assert got == replace(
        row,
        names=("Asha",),
        display=replace(row.display, reset_pin=reset_pin),
        sound=replace(row.sound, volume=35),
    )
    block = (card.boot / "config.txt").read_text().splitlines()
    assert block[block.index("dtoverlay=") + 1 : -1] == boot_lines(row)


def test_flags_adjust_a_build_and_the_next_build_undoes_them(card):
    card.write("--sh1106", "--build", "breadboard")
    display = read(card.settings).settings.display
    assert (display.driver, display.bus) == ("sh1106", "i2c")
    card.write("--build", "Pirate-Audio")
    assert read(card.settings).settings == BUILDS["pirate-audio"].settings
    config = (card.boot / "config.txt").read_text()
    assert "spi0-2cs,no_miso\ndtoverlay=hifiberry-dac\ngpio=25=op,dh\n# ekbox end" in config
    assert "works only on SPI" in card.refused("--i2c")


def test_a_file_with_a_stray_byte_keeps_its_names_and_gets_a_warning(card):
    content = "names:\n  - Zoë\n".encode() + b"# Nani\x92s box\n"
    card.settings.write_bytes(content)
    assert "Warning: The file is not UTF-8" in card.write("--upside-down")
    assert card.settings.read_bytes().startswith(content)


def test_names_are_added_once_each(card):
    card.write("--names", "Asha, Imran,")
    said = card.write("--names", " asha，“Zoë” ", "--names", "No, #1: आशा, null")
    assert read(card.settings).settings.names == ("Asha", "Imran", "Zoë", "No", "#1: आशा", "null")
    assert "Its names are Asha, Imran, Zoë" in said
    assert "longer than 60" in card.refused("--names", "A" * 61)
    assert "limit of 200" in card.refused("--names", ",".join(map(str, range(195))))


@pytest.mark.parametrize(
    ("flags", "typed", "build", "names"),
    [
        ((), ["9", "3", "B" * 61, "Asha, Imran"], "pirate-audio", ("Asha", "Imran")),
        ((), ["", ""], "case", ()),
        (("--names", "Bo"), ["oled-hat"], "oled-hat", ("Bo",)),
        (("--build", "breadboard"), ["Bo"], "breadboard", ("Bo",)),
    ],
)
def test_a_terminal_is_asked_about_a_new_card_only(card, type_in, flags, typed, build, names):
    type_in(*typed)
    card.write(*flags)
    assert "?" not in card.write()
    settings = read(card.settings).settings
    assert (settings.build, settings.names) == (build, names)


def test_a_question_that_gets_no_answer_writes_nothing(card, type_in):
    type_in("1")
    assert "no answer" in card.refused()


def test_a_card_that_may_not_be_listed_is_found_and_is_not_blamed(card, monkeypatch):
    def denied(_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "iterdir", denied)
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert partition.find([card.boot, card.boot.parent]) == [card.boot]
    status, said = card.attempt()
    assert status == 2 and "Operation not permitted" in said and "allow Terminal" in said
    assert "Imager" not in said


@pytest.mark.parametrize("line", ["cmdline=other.txt", "[pi02]\nos_prefix=new/", "include a.txt"])
def test_a_card_whose_kernel_options_are_elsewhere_is_refused(card, line):
    (card.boot / "a.txt").write_text("cmdline=other.txt\r\n")
    (card.boot / "config.txt").write_text(line)
    assert "another file than cmdline.txt" in card.refused()


def test_lines_that_leave_the_kernel_options_where_they_are_do_no_harm(card):
    lines = "cmdline=cmdline.txt\nos_prefix=\n#cmdline=a.txt\n[none]\nos_prefix=old/\n"
    (card.boot / "config.txt").write_text(lines)
    card.write()
    assert HOOK in card.cmdline.read_bytes()


def test_the_hook_comes_before_the_words_that_the_kernel_passes_on(card):
    card.cmdline.write_bytes(b'root=/dev/sda2 note="a -- b" -- single\n')
    card.write()
    card.write()
    line = card.cmdline.read_bytes()
    assert line.startswith(b'root=/dev/sda2 note="a -- b" systemd.')
    assert line.endswith(HOOK + b" -- single\n") and line.count(HOOK) == 1
