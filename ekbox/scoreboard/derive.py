"""From what the box knows, or from a stored game, to the scoreboard's value."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil, inf

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.awards import awards_of
from ekbox.game.chase import milestones_of, stake_of
from ekbox.game.game import Game, Stage, points_by_round, rounds_played
from ekbox.game.history import Champion, History, PastGame
from ekbox.game.standings import fines_by_side
from ekbox.game.table import MAX_PEOPLE, Mode, Table
from ekbox.game.turn import Turn
from ekbox.scoreboard.value import (
    UNAVAILABLE,
    AwardCard,
    BestTurn,
    ChampionRow,
    ChampionsPage,
    Fault,
    LastGame,
    Lesson,
    Light,
    Lineup,
    Lots,
    Scoreboard,
    Side,
    Team,
    TurnInPlay,
    Who,
)
from ekbox.ui import flow
from ekbox.ui.checkup import Finding
from ekbox.ui.controller import Controller
from ekbox.ui.screens.base import Nested
from ekbox.ui.screens.history import CHAMPIONS_A_PAGE, Champions, GameScores
from ekbox.ui.screens.seating import SHOW_SECONDS, Draw, WhoIsPlaying
from ekbox.ui.screens.setup import NO_NAMES, SAME_PEOPLE, WhoList
from ekbox.ui.screens.teams import TeamList, may_choose_teams
from ekbox.ui.screens.turn import WARNING_AT, Countdown
from ekbox.ui.state import Screen, State
from ekbox.ui.views import NUDGE, Phase
from ekbox.wording import award_reason, open_cards_line, round_title

MOST_CHAMPIONS = 10  # beside the welcome, between games
# A page of the whole table. It holds a whole number of the host's pages, so that none is split.
CHAMPIONS_A_TV_PAGE = MAX_PEOPLE - MAX_PEOPLE % CHAMPIONS_A_PAGE
WAY_TO_TEAMS = "Other teams? Tap MISREAD, then Teams"
LIT_SECONDS = 60 * 60.0  # how long the TV stays lit in a game, after the last press


def who(table: Table, label: str) -> Who:
    if label in table.teams:
        return Who(label, table.title(label), team=label)
    team = table.side_of(label) if table.teams else None
    return Who(label, table.title(label), label not in table.people, team)


def sides_of(game: Game, before: Game, in_play: Turn | None = None) -> tuple[Side, ...]:
    """The rows of the standings, best first.

    `game` includes the latest turn, and `before` is the same game without it, which shows who has
    climbed. That turn is also given as `in_play` if the host has not recorded it yet.
    """
    table = game.table
    standings = game.standings
    everyone = table.rejoined(*table.leavers)
    points = points_by_round(game)
    played = rounds_played(game)
    ranks = _ranks(game)
    ranks_before = _ranks(before)
    fines = fines_by_side(table, in_play) if in_play else Counter()
    # Drawing level in the last turn is no tie-break until the turn is recorded.
    extra = standings.tiebreak if not in_play or before.standings.tiebreak else {}
    last_scored = {turn.side: index for index, turn in enumerate(game.turns) if turn.points}

    def sort_key(label: str) -> tuple[bool, int, int, int]:
        """Among equals, whoever got there first stays above until they are passed."""
        is_unranked = label not in standings.totals
        return is_unranked, ranks.get(label, 0), -extra.get(label, 0), last_scored.get(label, -1)

    def side(label: str) -> Side:
        was_ranked = label in ranks and label in ranks_before
        return Side(
            who(table, label),
            ranks.get(label),
            sum(points[label]),
            points[label],
            played[label],
            tuple(who(table, member) for member in everyone.members(label)),
            extra.get(label),
            owes_extra_turn=label in extra and label in standings.extra_turns_due,
            climbed=ranks_before[label] - ranks[label] if was_ranked else 0,
            fined=fines[label],
        )

    return tuple(map(side, sorted(points, key=sort_key)))


def _ranks(game: Game) -> dict[str, int]:
    return {label: rank for rank, label in game.standings.ranked()} if game.turns else {}


class Moment(Struct, frozen=True):
    """All that a scoreboard depends on.

    It is cheap to make and immutable, so the daemon's loop makes it, and another thread calls
    `scoreboard`, which is the slow part.
    """

    state: State
    seconds_left: int
    light: Light
    faults: tuple[Finding, ...]  # of the box's screen and buttons

    @classmethod
    def of(cls, controller: Controller, now: float, faults: tuple[Finding, ...] = ()) -> Moment:
        state = controller.state
        remaining = controller.screen.remaining(state, now) or 0.0
        light = Light.DIM if controller.is_dimmed else Light.LIT
        if state.in_game and now < controller.last_press + LIT_SECONDS:
            light = Light.LIT
        elif controller.is_dark:
            # Broken buttons could not wake the TV, so a fault stays on it for whoever comes later.
            light = Light.DIM if faults else Light.DARK
        return cls(state, max(0, ceil(remaining - NUDGE)), light, faults)

    def scoreboard(self) -> Scoreboard:
        faults = (Fault(each.part.value, each.problem, each.advice) for each in self.faults)
        return replace(self._board(), light=self.light, faults=tuple(faults))

    def _board(self) -> Scoreboard:
        state = self.state
        if board := _looking_back(state):
            return board
        if isinstance(state.screen, TeamList):
            return Scoreboard(Phase.READY, teams=_teams(state.game.table, state.screen))
        screen = _screen_seen(state)
        if isinstance(screen, WhoIsPlaying) and screen.ticked:
            seats = (Who(str(seat), name) for seat, name in enumerate(screen.ticked, start=1))
            return Scoreboard(Phase.HOW_TO_PLAY, ticked=tuple(seats))
        assert screen.phase is not None
        if screen.phase is Phase.HOW_TO_PLAY:
            mode = screen.mode_shown(state) or Mode.INDIVIDUAL
            return Scoreboard(screen.phase, lesson=Lesson(mode, _common_turn_length(state)))
        if not state.in_game:
            return _with_history(Scoreboard(Phase.HOME), state.history)
        if state.fix or state.live_turn:
            return self._in_play(screen, screen.phase)

        board = _of_game(state.game, screen.phase)
        if isinstance(screen, Draw):
            done = (screen.shown + 1) / len(SHOW_SECONDS)
            drawn = who(state.game.table, screen.showing(state)) if done == 1 else None
            return replace(board, lots=Lots(done, drawn))
        if screen.phase is Phase.CASUAL:
            board = _with_history(board, state.history)
        if screen.phase in (Phase.READY, Phase.CASUAL):
            turn = state.turn_due
            board = replace(board, title=_title(state.game, turn), lineup=_lineup(state, turn))
        is_drum_roll = state.is_drum_roll and bool(board.winners)
        offers_teams = screen.phase is Phase.READY and may_choose_teams(state)
        caption = WAY_TO_TEAMS if offers_teams else state.reopened_as
        return replace(board, deck=state.deck, is_drum_roll=is_drum_roll, caption=caption)

    def _in_play(self, screen: Screen, phase: Phase) -> Scoreboard:
        state = self.state
        game = state.game
        turn = state.fix.turn if state.fix else state.playing.turn
        after = game.with_turn_fixed(state.fix.position, turn) if state.fix else game.recorded(turn)
        play = TurnInPlay(self.seconds_left, turn.correct, turn.passed, turn.misread, turn.points)
        if not state.fix:
            live_turn = state.playing
            play = replace(
                play,
                is_urgent=self.seconds_left <= WARNING_AT,
                countdown=screen.count if isinstance(screen, Countdown) else 0,
                open_cards=open_cards_line(live_turn)
                if live_turn.open_cards and not live_turn.remaining
                else "",
                is_photo_finish=live_turn.is_photo_finish and phase is Phase.TIME_UP,
                milestones=milestones_of(game, turn, state.bests),
            )
        return Scoreboard(
            phase,
            title="Fixing a turn" if state.fix else _title(game, turn),
            sides=sides_of(after, before=game, in_play=turn),
            lineup=_lineup(state, turn),
            play=play,
        )


def _open_screens(state: State) -> Iterator[Screen]:
    """The host's screen, then the one that opened it, and so on."""
    screen = state.screen
    while screen:
        yield screen
        screen = screen.parent if isinstance(screen, Nested) else None


def _screen_seen(state: State) -> Screen:
    """The screen that the TV follows. Menus are for the host, so it is the one behind them."""
    for screen in _open_screens(state):
        if isinstance(screen, WhoIsPlaying) and screen.ticked:
            return screen
        if screen.phase is Phase.HOW_TO_PLAY or (screen.phase and screen is state.screen):
            return screen
    return flow.screen_for(state)


def _looking_back(state: State) -> Scoreboard | None:
    """The champions or the past game that the host is looking at, if any."""
    if not (history := state.history):
        return None
    for screen in _open_screens(state):
        if isinstance(screen, Champions):
            return Scoreboard(
                Phase.HOME, champions_page=_champions_page(history, screen.first_row(state))
            )
        if isinstance(screen, GameScores):
            return _past_game(history, screen.game)
    return None


def _champions_page(history: History, host_row: int) -> ChampionsPage:
    """The TV's page that has the rows on the host's screen."""
    champions = history.champions
    start = host_row - host_row % CHAMPIONS_A_TV_PAGE
    rows = map(_champion_row, champions[start : start + CHAMPIONS_A_TV_PAGE])
    return ChampionsPage(history.season, tuple(rows), start + 1, len(champions))


def _champion_row(champion: Champion) -> ChampionRow:
    return ChampionRow(Who("", champion.name), champion.wins, champion.games, champion.best_turn)


def _past_game(history: History, past: PastGame) -> Scoreboard:
    if not (whole := history.whole_game(past.id)):  # damage to the store has cost it its turns
        return UNAVAILABLE
    name = f"Game {past.id} · {past.date}" if past.date else f"Game {past.id}"
    board = final_scoreboard(whole.game, caption=name)
    if not board.winners:
        return board
    return replace(board, is_past_game=True, title=name, caption="", awards=())


def _teams(table: Table, screen: TeamList) -> tuple[Team, ...]:
    """The teams as the host's list has them, which may be ahead of the game's own table."""
    teams = []
    for team, labels in screen.arrangement().items():
        members = {label: Who(label, screen.draft.name(label), team=team) for label in labels}
        selected = members.get(screen.selected_person() or "")
        teams.append(Team(who(table, team), tuple(members.values()), selected))
    return tuple(teams)


def _common_turn_length(state: State) -> int | None:
    """The length of every turn in the game that is open or about to be, if that is certain."""
    default = state.defaults.turn_seconds
    group = state.last_group
    route = next((s.selected(state) for s in _open_screens(state) if isinstance(s, WhoList)), None)
    if state.in_game:
        lengths = set(map(state.seconds_of, state.game.table.people))
    elif group and route != NO_NAMES:
        lengths = {group.options.seconds or default, *(s.seconds for s in group.seats if s.seconds)}
        if route != SAME_PEOPLE:  # someone new may be chosen, and then the default applies
            lengths.add(default)
    else:
        lengths = {default}
    return lengths.pop() if len(lengths) == 1 else None


def next_change(controller: Controller, now: float) -> float:
    """When the moment will differ, if nothing is pressed."""
    lit_until = controller.last_press + LIT_SECONDS
    return min(controller.next_redraw, lit_until if lit_until > now else inf)


def scoreboard_of(
    controller: Controller, now: float, faults: tuple[Finding, ...] = ()
) -> Scoreboard:
    return Moment.of(controller, now, faults).scoreboard()


def final_scoreboard(game: Game, caption: str) -> Scoreboard:
    """How a stored game ended, or how far it came."""
    if game.mode is Mode.CASUAL:
        return Scoreboard(Phase.CASUAL, caption=caption)
    if game.winners and not game.closed:
        return replace(_of_game(game, Phase.WINNER), caption=caption)
    return replace(_of_game(game, Phase.UNFINISHED), caption=caption)


def _of_game(game: Game, phase: Phase) -> Scoreboard:
    if game.mode is Mode.CASUAL:
        return Scoreboard(phase)
    table = game.table
    best = game.best_turns
    is_won = phase is Phase.WINNER

    def named(labels: Iterable[str]) -> tuple[Who, ...]:
        return tuple(who(table, label) for label in labels)

    return Scoreboard(
        phase,
        title=round_title(game.round, game.last_round, game.round, is_extra=False),
        sides=sides_of(game, before=replace(game, turns=game.turns[:-1])),
        winners=named(game.winners) if is_won else (),
        best_turn=BestTurn(named(t.answerer for t in best), best[0].points) if best else None,
        has_fines=not table.teams and any(turn.misread for turn in game.counted_turns),
        awards=tuple(
            AwardCard(award.feat, named(award.people), award_reason(award))
            for award in (awards_of(game) if is_won else ())
        ),
    )


def _with_history(board: Scoreboard, history: History | None) -> Scoreboard:
    """Adds the last result and the leading champions, which the room sees between games."""
    if not history or not history.games:
        return board
    scores = history.games[0].result.scores
    first = [score for score in scores if score.rank == 1]
    by_tiebreak = len({score.extra for score in scores} - {None}) > 1
    champions = (each for each in history.champions[:MOST_CHAMPIONS] if each.wins)
    return replace(
        board,
        champions=tuple(map(_champion_row, champions)),
        last_game=LastGame(
            tuple(Who("", score.name) for score in first), first[0].total, by_tiebreak
        ),
    )


def _title(game: Game, turn: Turn) -> str:
    if game.mode is Mode.CASUAL:
        return game.mode.label
    return round_title(game.round, game.last_round, turn.round, is_extra=turn.tiebreak)


def _lineup(state: State, turn: Turn) -> Lineup:
    game = state.game
    table = game.table
    following = None if state.fix else _following(game, turn)
    ranked = game.standings.tiebreak if turn.tiebreak else game.standings.totals
    is_chasing = not state.fix and game.mode is not Mode.CASUAL and turn.side in ranked
    stake = stake_of(game, turn) if is_chasing else None
    return Lineup(
        turn.side,
        who(table, turn.answerer),
        who(table, turn.reader),
        who(table, turn.checker) if turn.checker else None,
        who(table, following) if following else None,
        tuple(who(table, each) for each in table.people),
        turn.seconds or state.seconds_of(turn.answerer),
        stake,
        sets_target=is_chasing and not stake,
    )


def _following(game: Game, turn: Turn) -> str | None:
    """Who answers after this turn, if that is known."""
    if game.mode is Mode.CASUAL:
        return game.table.right_of(turn.answerer)
    after = game.recorded(turn)
    if after.stage is Stage.ROUND_OVER:
        after = after.with_next_round()
    # Whether there will be a tie-break cannot be known before the last turn is played.
    is_known = after.stage is (Stage.EXTRA_TURN_DUE if turn.tiebreak else Stage.TURN_DUE)
    return after.next_turn().answerer if is_known else None
