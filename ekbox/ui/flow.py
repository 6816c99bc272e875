"""The steps of a turn, the screen that a game calls for, and where the box goes on after a start.

A screen that is done does not name the next one. `screen_for` works that out from the game, so
the same rule serves after a choice, an Undo and a power cut. Set-up, the menus and the self-test
are not here, as each of their screens opens the next itself.
"""

from msgspec.structs import replace

from ekbox.game.game import Stage
from ekbox.ui.progress import Snapshot
from ekbox.ui.screens.ready import Casual, Ready
from ekbox.ui.screens.results import DeckSpent, RoundEnd, Scores, Tiebreak, Winner
from ekbox.ui.screens.setup import Home, resume_setup
from ekbox.ui.screens.turn import Countdown, Paused, Review, Running, TimeUp
from ekbox.ui.state import Defaults, Event, Screen, State

# The steps of a turn. When any screen is DONE, `screen_for` chooses the next.
FOLLOWS: dict[tuple[type[Screen], Event], type[Screen]] = {
    (Ready, Event.SCORES): Scores,
    (Ready, Event.START): Running,
    (Running, Event.PAUSE): Paused,
    (Paused, Event.RESUME): Countdown,
    (Countdown, Event.START): Running,
    (Running, Event.ALARM): TimeUp,
}
# A turn that is saved in its last instant comes back paused, and still ends with an alarm.
LEAST_REMAINING = 0.001


def screen_after(earlier: Screen, state: State, now: float) -> Screen:
    if state.ended_by is Event.DONE:
        return screen_for(state)
    return FOLLOWS[type(earlier), state.ended_by].opened(state, earlier, now)


def screen_for(state: State) -> Screen:
    """The screen that the game calls for while no clock runs."""
    if not state.in_game:
        return Home()
    if state.fix:
        return Review()
    if state.live_turn:
        return Paused() if state.live_turn.remaining else Review()
    tie_is_news = set(state.game.standings.tiebreak) != set(state.announced_tie)
    return {
        Stage.CASUAL: Casual(),
        Stage.TURN_DUE: Ready(),
        Stage.ROUND_OVER: DeckSpent() if state.deck.is_used_up else RoundEnd(),
        Stage.EXTRA_TURN_DUE: Tiebreak() if tie_is_news else Ready(),
        Stage.DECIDED: Winner(),
    }[state.game.stage]


def take_snapshot(state: State, screen: Screen, now: float) -> Snapshot:
    if isinstance(screen, Running):
        remaining = max(LEAST_REMAINING, screen.deadline - now)
        state = state.with_live_turn(replace(state.playing, remaining=remaining))
    return Snapshot(**state.progress(), bookmark=screen.bookmark())


def resume(saved: Snapshot, defaults: Defaults, now: float) -> State:
    state = State(**saved.progress(), defaults=defaults, arrived=now)
    if not state.in_game:
        return resume_setup(state, saved.bookmark)
    # Only a game in progress hands its deck on. Otherwise this is a new evening, with a fresh one.
    if not (state.winners or state.is_reopened):
        state = replace(state, deck_used=None)
    if saved.bookmark.screen == "scores":
        return state.go(Scores(*saved.bookmark.values))
    if saved.bookmark.screen == "time_up":
        return state.go(TimeUp(now))
    return state.go(screen_for(state))
