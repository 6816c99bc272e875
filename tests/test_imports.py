"""No command waits for another's libraries, which on a Pi Zero would take seconds."""

import subprocess
import sys

import pytest

PANEL = {"PIL", "luma"}
GAME = {"msgspec", "ekbox.ui.controller", "ekbox.daemon.assembly"}
LARGE = {"gpiozero", "yaml", "pygame", "uharfbuzz", "ekbox.scoreboard.scene", *PANEL, *GAME}


@pytest.mark.parametrize(
    ("module", "needed"),
    [
        ("cli", set()),
        ("commands.pi", {"gpiozero", "yaml"}),  # which silences a sounding buzzer
        ("commands.card", {"yaml"}),
        ("commands.check_config", {"yaml"}),
        ("commands.backup", {"msgspec"}),
        ("commands.history", {"msgspec"}),
        ("commands.tv", {"yaml", "msgspec", "PIL", "uharfbuzz", "ekbox.scoreboard.scene"}),
        ("commands.run", {"gpiozero", "yaml", *PANEL, *GAME}),
    ],
)
def test_a_command_loads_only_what_it_needs(module, needed):
    code = f"import sys, ekbox.cli, ekbox.{module}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded & LARGE <= needed
