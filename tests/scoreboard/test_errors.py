"""Nothing that goes wrong in a scoreboard ends the feed, the window or `ekbox tv`."""

import pytest
from msgspec.structs import replace

from ekbox.daemon.scoreboard import safe_scoreboard
from ekbox.scoreboard.derive import Moment
from ekbox.scoreboard.marks import Text
from ekbox.scoreboard.picture import picture
from ekbox.scoreboard.value import UNAVAILABLE
from tests.scoreboard.tables import board_of, boards, lay_out
from tests.scoreboard.test_motion import SIZE, Viewer


@pytest.mark.parametrize("leaver", ["P1", "P2", "P3"])
@pytest.mark.parametrize("is_tiebreak", [False, True])
def test_anyone_may_be_removed_on_review(host, leaver, is_tiebreak):
    host.individual()
    if is_tiebreak:
        host.turns(2, 2, 1)
        host.choose("Finish game")
        host.tap("next")
    host.turn(3)
    host.to_review(4, 0, 1)
    host.more("Players", leaver, "Remove player")
    if host["screen"] == "confirm":  # it ends the tie-break
        host.choose("Yes")
    assert "4" in {mark.text for mark in lay_out(host) if isinstance(mark, Text)}
    assert [side.who.label for side in board_of(host).sides if side.who.is_out] == [leaver]


def test_a_scoreboard_that_cannot_be_made_becomes_a_notice(host, caplog):
    host.individual()
    moment = Moment.of(host.daemon.controller, host.clock.now())
    game = moment.state.game.started_by("nobody")
    broken = replace(moment, state=replace(moment.state, current_game=game))
    assert safe_scoreboard(broken) == UNAVAILABLE
    assert "could not be made" in caplog.text
    caplog.clear()
    assert safe_scoreboard(moment) == board_of(host)


def test_one_that_cannot_be_drawn_becomes_a_notice_until_the_next(caplog):
    viewer = Viewer()
    good = boards("two")["running"]
    for now, (board, seen) in enumerate(((replace(good, lineup=None), UNAVAILABLE), (good, good))):
        viewer.screen.show(board, now)
        viewer.look(now)
        assert viewer.image == picture(seen, SIZE)
    assert caplog.text.count("could not be drawn") == 1
