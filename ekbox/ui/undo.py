"""Undo goes back to how things stood before the host's last step.

Whatever changes a game first calls `State.undoable`, which puts the `Progress` of that moment on a
stack. Going back is then the same for every action, so none needs an inverse. Three things are
never put back: a turn's clock, the settings for sound, and the list of corrections, which the
store reads as a log and which therefore only grows.

The stack reaches through `home` into the game before, until a card of the next game is played.
It is not saved. Where it is empty, the game itself still shows one step that can be taken back.
"""

from msgspec.structs import replace

from ekbox.game.history import Correction, OpenGame, Rename, TakeBack
from ekbox.game.names import identity
from ekbox.ui.progress import Fix, Progress
from ekbox.ui.state import State, Step
from ekbox.ui.views import Phase

START_SECONDS = 10  # for this long, a turn's start can be taken back


def last_step(state: State, now: float) -> Step | None:
    """What Undo would take back."""
    assert state.screen is not None
    if state.screen.phase is Phase.COUNTDOWN:
        return state.step("resume")  # resuming changed only the screen, so it left no step
    step = state.steps[-1] if state.steps else _step_shown_by_game(state)
    is_in_this_game = step and step.before.game_serial == state.game_serial
    if step and is_in_this_game and state.live_turn and not step.before.live_turn:
        # Later than this, the turn was played in earnest, and "Replay turn" is the way back.
        remaining = state.screen.remaining(state, now)
        is_early = remaining and state.live_turn.seconds - remaining <= START_SECONDS
        return step if is_early else None
    return step


def taken_back(state: State, step: Step) -> State:
    before = step.before
    live_turn = before.live_turn
    if live_turn and (clock := state.live_turn):
        live_turn = replace(live_turn, remaining=clock.remaining, is_warned=clock.is_warned)
    if _reaches_the_history(state, step):
        state = _with_history_as_it_was(state, before)
    return replace(
        state,
        current_game=before.current_game,
        live_turn=live_turn,
        fix=before.fix,
        declined=before.declined,
        chosen_reader=before.chosen_reader,
        announced_tie=before.announced_tie,
        reopened_as=before.reopened_as,
        deck_used=step.deck_used,
        steps=tuple(each for each in state.steps if each is not step),
    )


def within_this_game(state: State) -> State:
    """Drops the steps that would go back to another game, or take back a correction."""
    steps = tuple(step for step in state.steps if not _reaches_the_history(state, step))
    return replace(state, steps=steps)


def _reaches_the_history(state: State, step: Step) -> bool:
    """Whether taking the step back would change more in the store than the open game."""
    is_other_game = step.before.game_serial != state.game_serial
    return is_other_game or not state.in_game or bool(_corrections_since(state, step.before))


def _corrections_since(state: State, before: Progress) -> list[Correction]:
    """The corrections that were made since, and have not been taken back."""
    standing: list[Correction] = []
    for correction in state.corrections[len(before.corrections) :]:
        if isinstance(correction, TakeBack):
            standing.pop()
        elif not isinstance(correction, OpenGame):  # going back to the game before undoes that
            standing.append(correction)
    return standing


def _with_history_as_it_was(state: State, before: Progress) -> State:
    """Has the store take back its corrections, and return to the game that was open."""
    corrections = _corrections_since(state, before)
    preferences = state.preferences
    if new_names := [each.new for each in corrections if isinstance(each, Rename) and each.new]:
        # The remembered names go back too, but any others that were added meanwhile stay.
        known = set(map(identity, (*before.preferences.names, *new_names)))
        added = (name for name in preferences.names if identity(name) not in known)
        preferences = replace(preferences, names=(*added, *before.preferences.names))
    return replace(
        state,
        corrections=(*state.corrections, *(TakeBack() for _ in corrections)),
        preferences=preferences,
        earlier_group=before.earlier_group,
        game_serial=before.game_serial,
        history=None,
    )


def _step_shown_by_game(state: State) -> Step | None:
    """The last step as far as it can be told after a power cut, or in a past game."""
    if not state.in_game:
        return None
    game = state.game
    if state.fix:
        untouched = Fix.of(game, state.fix.position)
        return None if state.fix == untouched else replace(state, fix=untouched).step("changes")
    if state.live_turn:
        if any(state.live_turn.counts.values()):
            return None
        declined = game.declines_before(state.live_turn.turn.answerer)
        return replace(state, live_turn=None, declined=declined).step("start")
    if not game.counted_positions:
        return None
    return replace(state, fix=Fix.of(game, game.counted_positions[-1])).step("record")
