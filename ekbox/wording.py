"""Wording that the host's screen, the scoreboard and the exports share."""

from ekbox.game.awards import Award, Feat
from ekbox.game.chase import Milestone, Stake
from ekbox.game.deck import Deck
from ekbox.game.turn import LiveTurn


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if abs(count) == 1 else f"{count} {noun}s"


def round_title(round_: int, last_round: int | None, turn_round: int, *, is_extra: bool) -> str:
    """Names the round of a turn. A latecomer's `turn_round` is behind the table's."""
    if is_extra:
        return "Tie-break"
    if turn_round < round_:
        return f"Catching up round {turn_round}"
    return f"Round {round_} of {last_round}" if last_round else f"Round {round_}"


def deck_notice(deck: Deck) -> str:
    """Says that the pile is running out or has run out. Returns "" while plenty is left."""
    if deck.is_used_up:
        return "The deck is spent"
    if not deck.is_running_low:
        return ""
    what = "Deck ends" if deck.is_turned_over else "Flip the deck"
    return f"{what} in about {plural(deck.left_in_pile, 'card')}"


def open_cards_line(live_turn: LiveTurn) -> str:
    if live_turn.is_photo_finish and live_turn.open_cards == 1:
        return "1 photo finish, no verdict"
    return f"{plural(live_turn.open_cards, 'card')} with no verdict"


def stake_line(stake: Stake | None, *, is_short: bool = False) -> str:
    """What a turn is playing for, in at most about 20 letters."""
    if stake is None:
        return "Set the score to beat"
    if stake.margin > 0:
        return f"{'Winning' if stake.decides else 'Leads'} by {stake.margin}"
    goal = "win" if stake.decides else "lead"
    return f"{stake.needed} {'' if is_short else 'more '}to {goal}"


def gap_line(stake: Stake) -> str:
    """Takes the stake line's place after the alarm, when there is no more to play for."""
    if stake.margin > 0:
        return stake_line(stake)
    return f"{-stake.margin} behind the lead" if stake.margin else "Level for the lead"


def milestone_title(milestone: Milestone) -> str:
    return {
        Milestone.PERSONAL_BEST: "Personal best!",
        Milestone.LEAD: "Takes the lead!",
        Milestone.RECORD: "New record!",
    }[milestone]


def award_reason(award: Award) -> str:
    points = plural(award.number, "point")
    return {
        Feat.BEST_TURN: f"{points} in one turn",
        Feat.COMEBACK: f"Climbed {plural(award.number, 'place')}",
        Feat.NEVER_PASSED: f"No passes in {plural(award.number, 'turn')}",
        Feat.CLEANEST_READER: f"{plural(award.number, 'card')}, no misreads",
        Feat.MOST_IMPROVED: f"Up by {points}",
        Feat.FLYING_START: f"{points} in round 1",
        Feat.STRONG_FINISH: f"{points} to finish",
    }[award.feat]
