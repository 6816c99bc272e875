"""One short game for two, played on the virtual Pi and compared with the laptop's pictures."""

from pathlib import Path

import laptop
from box import Box, counts

TURN_SECONDS = 20
_SCRIPT = """
snap home
choose Individual
choose No names
choose 2
tap next
tap correct 2
tap pass
tap misread
tap correct
wait 60
snap review
tap next
tap next
tap correct
wait 62
tap next
wait 5
snap round_end
"""


class WholeGame:
    """It is played in steps, so that a test can look at the box in the middle of a turn."""

    def __init__(self, box: Box, build: str, panel: str) -> None:
        self._box = box
        self._panel = panel
        settings = Path(box.pi.folder, "laptop.yaml")
        settings.write_text(f"build: {build}\n")
        self._pictures = laptop.pictures(_SCRIPT, box.pi.folder, "--config", settings)

    def wait_for_picture(self, name: str) -> None:
        self._box.wait_for_panel(self._pictures[name], self._panel)

    def begin(self) -> float:
        """Make the first turn's presses, and return the machine's time at which it will end."""
        box = self._box
        pins = box.pins
        box.new_game_for_two()
        deadline = box.start_turn() + TURN_SECONDS
        box.tap(pins.correct, pins.correct, pins.pass_, pins.misread, pins.correct)
        return deadline

    def finish(self) -> None:
        box = self._box
        self.wait_for_picture("review")
        box.record_turn()
        box.start_turn()
        box.tap(box.pins.correct)
        box.record_turn()
        self.wait_for_picture("round_end")
        box.finish_game()

    def assert_result(self) -> None:
        game = self._box.exported_game()
        assert [counts(turn) for turn in game["turns"]] == [(3, 1, 1), (1, 0, 0)]
        assert game["totals"] == {"P1": 2, "P2": 0}
        assert game["winners"] == ["P1"]
        assert self._box.service("NRestarts") == "0"
