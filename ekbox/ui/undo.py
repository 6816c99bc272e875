"""Undo goes back to the game as it was before the host's last step. The clock stays as it is."""

from msgspec.structs import replace

from ekbox.ui.progress import Fix
from ekbox.ui.state import State, Step

START_SECONDS = 10  # for this long, a turn with no press in it can be taken back


def last_step(state: State, remaining: float | None) -> Step | None:
    """What Undo would take back, with `remaining` seconds on the clock."""
    step = state.steps[-1] if state.steps else _step_before_power_cut(state)
    if step and state.live_turn and not step.live_turn:
        is_early = remaining and state.live_turn.seconds - remaining <= START_SECONDS
        return step if is_early else None
    return step


def taken_back(state: State, step: Step) -> State:
    live_turn = step.live_turn
    if live_turn and state.live_turn:
        live_turn = replace(
            live_turn, remaining=state.live_turn.remaining, is_warned=state.live_turn.is_warned
        )
    return replace(
        state,
        current_game=step.game,
        live_turn=live_turn,
        fix=step.fix,
        offer=step.offer,
        chosen_reader=step.chosen_reader,
        announced_tie=step.announced_tie,
        steps=state.steps[:-1],
    )


def _step_before_power_cut(state: State) -> Step | None:
    """Steps are not saved, but the game itself shows a start, and which turn was the last."""
    game = state.game
    if state.live_turn:
        if any(state.live_turn.counts.values()):
            return None
        offer = game.offer_of(state.live_turn.turn.answerer)
        return replace(state.step("start"), live_turn=None, offer=offer)
    if not game.counted_positions:
        return None
    return replace(state.step("record"), fix=Fix.of(game, game.counted_positions[-1]))
