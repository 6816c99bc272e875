"""--root, --dry-run, --shared and --uninstall."""

import shutil

import pytest


def masked(card):
    links = (path for path in card.units.iterdir() if path.is_symlink())
    return {link.name for link in links if str(link.readlink()) == "/dev/null"}


def test_the_service_is_enabled_and_the_command_is_on_the_path(card):
    card.install()
    enabled = card.units / "multi-user.target.wants/ekbox.service"
    unit = (card.root / enabled.readlink().relative_to("/")).read_text()
    assert f"ExecStart={(card.root / 'usr/local/bin/ekbox').readlink()} run " in unit
    watched = (card.units / "ekbox-power-off.path").read_text().split("PathExists=")[1].strip()
    assert f"--power-off-file {watched} " in unit


def test_logs_swap_and_timers_are_kept_off_the_card(card):
    card.install()
    assert {"apt-daily.timer", "dphys-swapfile.service", "cron.service"} <= masked(card)
    journal = card.root / "etc/systemd/journald.conf.d/90-ekbox.conf"
    assert "Storage=volatile" in journal.read_text()


def test_a_shared_pi_keeps_them_through_upgrades(card):
    card.install("--shared")
    card.install()
    assert not masked(card)
    assert not (card.root / "etc/systemd/journald.conf.d").exists()


def test_shared_gives_them_back_later(card):
    card.install()
    card.install("--shared")
    assert not masked(card)
    assert not (card.root / "etc/rpi/swap.conf.d/90-ekbox.conf").exists()


def test_cloud_init_is_left_on_until_it_has_set_up_the_card(card):
    card.put("etc/cloud/cloud.cfg", "")
    card.install()
    assert not (card.root / "etc/cloud/cloud-init.disabled").exists()
    card.put("var/lib/cloud/instances/nocloud/sem/config_scripts_user", "")
    card.install()
    assert (card.root / "etc/cloud/cloud-init.disabled").exists()


@pytest.mark.parametrize("flags", [(), ("--shared",), ("--spi", "--amplifier")])
def test_uninstalling_puts_back_every_file(card, flags):
    card.put("etc/systemd/system/fstrim.timer", "[Timer]\nOnCalendar=daily\n")
    (card.units / "fstrim.timer").chmod(0o600)
    (card.units / "man-db.timer").symlink_to("/dev/null")
    card.put("usr/local/bin/ekbox", "an earlier try\n")
    card.config.chmod(0o755)
    before = card.snapshot()
    card.install(*flags)
    card.install()
    card.install("--uninstall")
    assert card.snapshot() == before


def test_an_empty_folder_is_staged_and_emptied(card):
    shutil.rmtree(card.root)
    card.root.mkdir()
    card.install()
    assert "dtparam=i2c_arm=on" in card.boot_lines()
    card.install("--uninstall")
    assert card.snapshot() == {}


def test_uninstalling_keeps_the_games_and_edited_settings(card):
    card.install()
    card.put("var/lib/ekbox/ekbox.sqlite3", "games")
    card.settings.write_text("turn_seconds: 45\n")
    card.install()
    assert "keep    /boot/firmware/ekbox.yaml" in card.install("--uninstall")
    assert (card.root / "var/lib/ekbox/ekbox.sqlite3").read_text() == "games"
    assert card.settings.read_text() == "turn_seconds: 45\n"


def test_the_plan_says_what_happens_to_each_file(card):
    def verbs(*flags):
        lines = (line.split() for line in card.install(*flags).splitlines())
        return {words[1].rpartition("/")[2]: words[0] for words in lines}

    files = ("ekbox.yaml", "config.txt", "ekbox")
    installed = verbs()
    assert card.settings.stat().st_mode & 0o777 == 0o644
    removed = verbs("--uninstall")
    assert [installed[file] for file in files] == ["create", "change", "link"]
    assert [removed[file] for file in files] == ["remove", "change", "remove"]


def test_a_flag_must_be_written_out(card):
    card.install()
    assert "--uninst" in card.refused("--uninst")


def test_uninstalling_what_is_not_installed_changes_nothing(card):
    before = card.snapshot()
    card.install("--uninstall")
    assert card.snapshot() == before


def test_an_install_that_stopped_half_way_can_be_undone(card):
    obstacle = card.root / "etc/udev/rules.d/.90-ekbox.rules.0a.partial"
    obstacle.mkdir(parents=True)
    before = card.snapshot()
    assert card.attempt().returncode == 1
    assert masked(card)
    assert not (card.units / "multi-user.target.wants").exists()
    card.install("--uninstall")
    assert card.snapshot() == before


@pytest.mark.parametrize("flags", [("--spi",), ("--uninstall",)])
def test_a_dry_run_names_every_file_and_changes_none(card, flags):
    if "--uninstall" in flags:
        card.install()
    before = card.snapshot()
    plan = card.install("--dry-run", *flags).split()
    assert card.snapshot() == before
    card.install(*flags)
    after = card.snapshot()
    changed = {path for path in before | after if before.get(path) != after.get(path)}
    files = {path for path in changed if (before | after)[path][1] is not False}
    assert {path for path in files if f"/{path}" not in plan} == {"opt/ekbox/changes.json"}


def test_a_link_out_of_the_folder_is_not_followed(card, tmp_path):
    (tmp_path / "outside").mkdir()
    (card.root / "etc/systemd").symlink_to(tmp_path / "outside")
    assert "leads out of" in card.refused()
    assert not list((tmp_path / "outside").iterdir())


def test_a_damaged_list_of_changes_is_named(card):
    card.install()
    card.put("opt/ekbox/changes.json", "{")
    assert "changes.json" in card.refused("--uninstall")


def test_a_mistyped_folder_is_refused(card):
    shutil.rmtree(card.root)
    assert "not a folder" in card.refused()


def test_flags_that_contradict_are_refused(card):
    assert "--uninstall" in card.refused("--uninstall", "--spi")
    assert "--uninstall" in card.refused("--uninstall", "--build", "case")


def test_the_script_runs_the_installer_and_passes_on_its_status(card):
    assert card.run_script("--spi").returncode == 0
    assert "dtparam=spi=on" in card.boot_lines()
    card.settings.write_text("turn_seconds: soon")
    result = card.run_script()
    assert (result.returncode, "turn_seconds" in result.stderr) == (1, True)


def test_a_link_that_the_installer_replaced_is_put_back(card):
    card.units.mkdir(parents=True)
    (card.units / "cron.service").symlink_to("/lib/systemd/system/cron.service")
    before = card.snapshot()
    card.install()
    assert str((card.units / "cron.service").readlink()) == "/dev/null"
    card.install("--uninstall")
    assert card.snapshot() == before


def test_a_settings_file_that_is_a_link_is_refused(card):
    card.settings.symlink_to("elsewhere.yaml")
    assert "ekbox.yaml is a link" in card.refused()
