"""All that a host may do. Each action makes its presses, and the same change to the model."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, replace

from tests.evenings.model import DECK_CARDS, NAMES, Game, Person, champions, in_teams

ENDINGS = ("round_end", "deck_spent", "tiebreak", "winner")
IN_A_GAME = ("ready", "paused", "review", "casual", *ENDINGS)
ACTIONS = []

# Low and like scores, so that ties are common.
PRESSES = [
    *["correct"] * 5,
    "correct next",
    "correct next next",
    "correct correct pass",
    "correct misread",
    "correct next misread correct next",
    "next correct",
    "both correct",
    "correct pass undo",
    "misread both undo undo correct",
    "undo correct",
    "",
]


def action(*screens, when=lambda game: True, weight=1):
    def register(method):
        method.screens = screens
        method.when = when
        method.weight = weight
        ACTIONS.append(method)
        return method

    return register


def is_fresh(game):
    return game.is_fresh


def is_team_play(game):
    return game.mode == "team"


def is_fresh_team_play(game):
    return is_fresh(game) and is_team_play(game)


def is_simple_to_seat(game):
    """What becomes of named teams and of their choices is tested by examples, in tests/ui."""
    has_chosen = game.has_names or game.swapped_to or game.chosen_reader
    return is_fresh(game) and not (game.teams and has_chosen)


def is_undecided(game):
    return not game.winners


def can_change_rounds(game):
    return is_team_play(game) and is_undecided(game) and not (game.live and game.is_played_out)


def title(side):
    return f"Team {side}" if isinstance(side, str) else str(side)


def names_in(game):
    return [person.name for person in game.seats]


def those_that_apply(*items):
    return [label for label, applies in items if applies]


@dataclass
class Step:
    """How things stood before something that Undo can take back."""

    game: Game | None
    past: tuple | None = None  # the earlier games and the deck, if the step reaches beyond its game
    is_fix: bool = False


class Evening:
    """`done` counts the actions of all evenings. `pick` chooses one of a sequence."""

    def __init__(self, hands, done):
        self.hands = hands
        self.game = None
        self.earlier = []
        self.done = done
        self.pick = None
        self.steps = []
        self.deck = 0  # the prompts from which the next game goes on, unless this one has the deck

    @property
    def screen(self):
        return self.game.screen if self.game else "home"

    def act(self, pick):
        """What has not been done yet is likelier, so that every choice is met."""
        self.pick = pick
        screen = self.screen
        possible = [each for each in ACTIONS if screen in each.screens and each.when(self.game)]
        weights = {each: each.weight + 30 * (not self.done[each]) for each in possible}
        chosen = pick([each for each, weight in weights.items() for _ in range(weight)])
        self.done[chosen] += 1
        self.hands.do(f"# {chosen.__name__}")
        chosen(self)
        if self.game:
            self.game.swap_to(self.game.swapped_to)
        return chosen

    def more(self, *labels):
        can_hold = self.screen != "home"
        can_tap = self.screen not in ("casual", "review")
        self.hands.open_more(by_holding=self.pick([True] * can_hold + [False] * can_tap))
        self.hands.choose(*labels)

    def step(self):
        self.steps.append(Step(deepcopy(self.game)))

    def step_beyond_the_game(self):
        self.steps.append(Step(deepcopy(self.game), (deepcopy(self.earlier), self.deck)))

    def play_begins(self):
        """Undo no longer reaches beyond this game, which is now the one at the table."""
        beyond = [place for place, step in enumerate(self.steps, start=1) if step.past]
        del self.steps[: max(beyond, default=0)]
        self.game.is_reopened = False
        self.game.has_the_deck = True

    def choose(self, *labels):
        """Makes a choice under More that Undo can take back."""
        self.step()
        self.more(*labels)

    def maybe_unplug(self):
        if self.pick([False, False, True]):
            self.unplug()

    def leave_the_game(self, *, keeps_it=True):
        if last := self.game:
            if last.has_the_deck:
                self.deck = last.prompts + (last.live.cards if last.live else 0)
            self.earlier = self.games if keeps_it else self.earlier
        self.game = None

    def begin(self, game):
        self.step_beyond_the_game()
        self.leave_the_game()
        self.deck *= self.deck < 2 * DECK_CARDS
        self.game = game
        if game:
            game.number = len(self.hands.script)
            game.prompts = self.deck

    def take_up(self, game):
        """Goes on with a stored game from where it stopped."""
        self.leave_the_game()
        self.earlier.remove(game)
        self.game = game
        game.is_discarded = False
        game.announced = []
        game.forget_the_teams_choices()

    @property
    def last_group(self):
        kept = (game for game in self.earlier[::-1] if not game.is_deleted)
        return next((game for game in kept if game.has_names), None)

    # From one turn to the next

    @action("home", weight=12)
    def set_up(self):
        mode = self.pick(["individual", "team", "individual", "team", "casual"])
        is_teams = mode == "team"
        hands = self.hands
        earlier = self.last_group
        sizes = self.pick([(2, 2), (3, 2), (2, 3, 2)] if is_teams else [(4,), (3,), (2,), (5,)])
        rounds = self.pick([1, 1, 2]) if is_teams else None
        staying = [p for p in earlier.staying if not p.is_forgotten] if earlier else []
        earlier_group = [replace(p, is_away=False, sits_out=False) for p in staying]
        hands.choose("Team Play" if is_teams else mode)
        routes = ["Same people"] * (len(earlier_group) >= 2 + 2 * is_teams) + [
            "Choose names",
            "No names",
        ]
        assert hands.labels() == routes
        # Which teams chosen names are kept in is tested by examples, in tests/game.
        keeps_teams = is_teams and earlier and is_team_play(earlier)
        route = self.pick([each for each in routes if not (keeps_teams and each == "Choose names")])
        hands.choose(route)
        people = (
            earlier_group if route == "Same people" else [Person("") for _ in range(sum(sizes))]
        )
        if route == "Choose names":
            names = NAMES[self.pick([0, 1]) :][: sum(sizes)]
            hands.choose(*names)
            self.maybe_unplug()
            hands.choose("Done")
            known = {person.name: person for person in earlier_group}
            people = [known.get(name) or Person("", name=name) for name in names]
        teams = min(len(sizes), len(people) // 2) * is_teams
        hands.choose(*[teams] * is_teams, *sizes * (route == "No names"), *[rounds] * is_teams)
        members = Counter(person.team for person in people)
        if not (is_teams and set(members) == set("ABC"[:teams]) and min(members.values()) >= 2):
            people = in_teams(people, teams, sizes * (is_teams and route == "No names"))
        is_same_group = route != "No names" and all(each in earlier_group for each in people)
        seconds = earlier.seconds if is_same_group else None
        self.begin(Game(mode, [], agreed_rounds=rounds, seconds=seconds))
        self.game.seat(people)

    @action("ready", weight=36)
    def start_a_turn(self):
        self.step()
        game = self.game
        game.live = game.next_turn()
        game.swapped_to = None
        game.live.answerer.is_away = game.live.answerer.sits_out = False
        self.hands.tap("next")
        assert round(self.hands["remaining"]) == game.live.seconds - 1
        self.run_the_clock()

    @action("paused", weight=12)
    def resume(self):
        self.hands.do("tap next", "wait 3")
        self.run_the_clock()

    def run_the_clock(self):
        """Mostly the turn is recorded at once."""
        hands = self.hands
        self.play_begins()
        self.game.live.is_paused = True
        self.press_in_a_turn(self.pick(PRESSES).split())
        if hands["screen"] != "running":
            return
        ending = self.pick(["record"] * 7 + ["alarm", "photo finish", "pause", "pause", "plug"])
        if ending == "plug":
            self.unplug()
        elif ending == "pause" and hands["remaining"] > 1:
            hands.do("hold next")
        else:
            self.let_the_alarm_sound(ending)

    def press_in_a_turn(self, presses):
        hands = self.hands
        scored_at = -99
        for press in presses:
            shown = hands.box.show()
            turn = self.game.live
            if shown["screen"] != "running" or shown["remaining"] < 4:
                return
            if press == "undo":
                self.undo()
                scored_at = -99
            elif press == "next" and shown["time"] - scored_at < 2.999:
                hands.tap("next")
                scored_at = -99
            else:
                self.step()
                self.count(turn, press)
                scored_at = scored_at if press in ("next", "misread") else shown["time"]

    def count(self, turn, press):
        if press == "both":
            self.hands.do("down correct", "wait 0.05", "tap pass", "up correct", "wait 0.1")
        else:
            self.hands.tap(press)
        turn.correct += press == "correct"
        turn.passed += press == "pass"
        turn.open += press in ("next", "both")
        turn.misread_by += [turn.reader] * (press == "misread")

    def let_the_alarm_sound(self, ending):
        hands = self.hands
        turn = self.game.live
        hands.do(f"wait {hands['remaining'] + 0.1}")
        turn.is_paused = False
        if ending == "photo finish":
            self.step()
            hands.tap("correct")
            turn.open = turn.open + 1
            turn.for_no_point = 0
        if ending != "record" and self.pick([False, True]):
            self.undo()
        hands.do("wait 3")
        if ending == "record":
            self.record()

    @action("review", weight=4)
    def fix_the_counts(self):
        before = deepcopy(self.game)
        counts = self.game.live.counts
        self.fix(self.game.live)
        self.steps += [Step(before)] * (self.game.live.counts != counts)

    def fix(self, turn):
        button = self.pick(["correct", "pass", "misread"])
        if self.pick([True, False]) or not self.game.prompts:
            self.count(turn, button)
            turn.open = max(0, turn.open - (button != "misread"))
            return
        if button != "misread":
            self.hands.do(f"hold {button}")
        elif turn.misread_by:
            self.hands.do("hold next", "choose One fewer misread")
        turn.correct = max(0, turn.correct - (button == "correct"))
        turn.passed = max(0, turn.passed - (button == "pass"))
        if button == "misread":
            turn.misread_by = turn.misread_by[:-1]

    @action("review", weight=16)
    def record(self):
        self.step()
        self.hands.tap("next")
        game = self.game
        turn = self.game.live
        turn.for_no_point = turn.for_no_point + turn.open
        turn.open = 0
        game.turns.append(turn)
        game.end_the_turn()
        game.forget_the_teams_choices()

    @action("round_end", "deck_spent", weight=6)
    def next_round(self):
        self.step()
        self.hands.choose("Play on" if self.screen == "deck_spent" else "Next round")
        self.game.round += 1

    @action("round_end", when=lambda game: not is_team_play(game), weight=4)
    def last_round(self):
        self.step()
        self.hands.choose("Last round")
        self.game.round = self.game.last_round = self.game.round + 1

    @action("round_end", "deck_spent", when=lambda game: not is_team_play(game), weight=14)
    def finish(self):
        self.step()
        self.hands.choose("Finish game", *["Yes"] * self.game.has_leader_out)
        self.game.last_round = self.game.round

    @action("tiebreak", weight=16)
    def play_the_tie_break(self):
        self.hands.tap("next")
        self.game.announced = self.game.tied

    @action("winner", weight=4)
    def play_again(self):
        self.hands.choose("Play again")
        game = self.game
        seats = [replace(person, is_forgotten=False) for person in game.staying]
        self.begin(Game(game.mode, seats, game.agreed_rounds, seconds=game.seconds))

    @action("winner", weight=12)
    def new_game(self):
        self.hands.choose("New game")
        self.begin(None)

    @action("casual", weight=6)
    def play_a_card(self):
        game = self.game
        buttons = self.pick(["correct", "pass", "next", "misread", "correct next"]).split()
        self.hands.do(*(f"tap {button}" for button in buttons), "wait 2")
        if buttons != ["misread"]:
            self.step()
            self.play_begins()
            game.casual_up = game.right_of(game.offered()[0])[0]
            game.prompts = game.prompts + 1
            game.casual_cards = game.casual_cards + 1

    @action("ready", when=is_team_play)
    def decline(self):
        self.step()
        self.hands.tap("correct")
        offered = self.game.offered()
        place = offered.index(self.game.next_turn().answerer)
        self.game.swap_to(offered[(place + 1) % len(offered)])
        self.game.chosen_reader = None

    @action("home", *IN_A_GAME, weight=2)
    def unplug(self, before_a_fix=None):
        """The box holds a fix apart from its game, where the model has made it in the game."""
        self.steps = []
        self.deck = 0
        if game := before_a_fix or self.game:
            is_over = game.is_reopened or (game.winners and not game.live)
            game.has_the_deck = self.game.has_the_deck = not is_over
        self.hands.do("unplug", "wait 1")

    # Undo

    @action("home", *IN_A_GAME, weight=7)
    def undo(self):
        game = self.game
        turn = game and game.live
        is_early = turn and turn.is_paused and turn.seconds - self.hands["remaining"] <= 10
        self.hands.do("hold misread")
        step = self.steps[-1] if self.steps else None
        if step and (not turn or step.past or step.game.live or is_early):
            self.go_back(self.steps.pop())
        elif is_early and not any(turn.counts.values()):
            game.live = None
            game.swap_to(turn.answerer)
        elif game and not turn and game.counted_turns:
            self.fix_the_reopened(game.counted_turns[-1])

    def go_back(self, step):
        turn = self.game and self.game.live
        self.game = step.game
        if turn and self.game and self.game.live:
            self.game.live.is_paused = turn.is_paused
        if step.past:
            self.earlier, self.deck = step.past
        if step.is_fix:  # its screen is back, where one more Undo and "Cancel" leave it
            assert self.hands["screen"] == "review"
            self.hands.do("hold misread", "tap next")

    # More

    @action("home", *IN_A_GAME)
    def read_more(self):
        self.more()
        assert self.hands.labels() == self.items_of_more()
        self.hands.back_to(self.screen)

    def items_of_more(self):
        game = self.game
        screen = self.screen
        if not game:
            return ["Champions", "Past games", "People", "New season", "Sound"]
        return those_that_apply(
            ("One fewer misread", screen == "review" and game.live.misread_by),
            ("Teams", is_fresh_team_play(game)),
            ("Fix counts", screen == "paused"),
            ("Replay turn", game.live),
            ("Reader", screen == "ready" and game.teams),
            ("Start over", game.is_fresh),
            ("All scores", screen in ("round_end", "deck_spent", "winner")),
            ("Share the trophy", screen == "tiebreak"),
            ("One more round", screen in ("tiebreak", "winner")),
            *((label, screen == "winner") for label in ("Champions", "Past games")),
            ("Players", True),
            ("Fix a turn", game.counted_turns),
            *((label, is_undecided(game)) for label in ("This game", "End game")),
            *((label, True) for label in ("Sound", "Power off")),
        )

    @action("paused", weight=2)
    def fix_counts(self):
        self.more("Fix counts")
        self.fix_the_counts()
        self.unplug() if self.pick([False, True]) else self.hands.tap("next")

    @action("paused", "review")
    def replay(self):
        self.choose("Replay turn")
        answerer = self.game.live.answerer
        self.game.end_the_turn()
        self.game.swap_to(answerer)

    @action("ready", when=is_team_play)
    def choose_a_reader(self):
        teammates = self.game.right_of(self.game.next_turn().answerer)
        self.choose("Reader")
        assert sorted(self.hands.labels()) == sorted(map(str, teammates))
        self.game.chosen_reader = self.pick(teammates)
        self.hands.choose(self.game.chosen_reader)

    @action("ready", "casual", when=is_fresh)
    def start_over(self):
        self.step_beyond_the_game()
        self.more("Start over")
        self.leave_the_game(keeps_it=False)

    @action("round_end", "deck_spent", "winner")
    def all_scores(self):
        self.more("All scores")
        self.hands.tap("correct")
        assert self.hands["screen"] == "scores"
        self.hands.tap("next")

    @action("tiebreak", weight=2)
    def share_the_trophy(self):
        self.choose("Share the trophy")
        self.game.forget_extra_turns()
        self.game.sharing = self.game.leaders

    @action("tiebreak", "winner")
    def one_more_round(self):
        self.choose("One more round")
        self.take_the_finish_back()

    def take_the_finish_back(self):
        game = self.game
        game.forget_extra_turns()
        game.round = game.round + 1
        game.sharing = []
        game.announced = []
        game.last_round = game.round if is_team_play(game) else None

    @action(*IN_A_GAME, when=lambda game: game.counted_turns, weight=2)
    def fix_a_turn(self):
        latest_first = self.game.counted_turns[::-1]
        turn = self.pick(latest_first[:5])
        self.more("Fix a turn")
        self.hands.tap("correct", latest_first.index(turn))
        self.hands.tap("next")
        self.fix_the_reopened(turn)

    def fix_the_reopened(self, turn):
        game = self.game
        before = deepcopy(game)
        counts = turn.counts
        cards = turn.cards
        was_wanted = game.live and game.is_wanted(game.live)
        self.fix(turn)
        if self.pick([False, False, True]):
            self.unplug(before)
        assert (self.hands["answerer"], self.hands["turn"]) == (str(turn.answerer), turn.counts)
        self.hands.tap("next")
        self.steps += [Step(before, is_fix=True)] * (turn.counts != counts)
        game.prompts += turn.cards - cards
        if was_wanted and not game.is_wanted(game.live):
            game.end_the_turn()

    @action("ready", "paused", "review", when=lambda game: game.is_turn_due)
    def finish_the_round(self):
        self.choose("End game", "Finish the round")
        self.game.last_round = self.game.round

    @action(*IN_A_GAME, when=lambda game: game.full_rounds and not game.is_played_out)
    def score_full_rounds(self):
        game = self.game
        full = self.game.full_rounds
        self.choose("End game", "Score full rounds")
        game.turns = [turn for turn in game.turns if turn.round <= full]
        game.round = game.last_round = full
        if game.live:
            game.end_the_turn()
        self.hands.choose(*["Yes"] * game.has_leader_out)

    @action("casual", "tiebreak", "paused", "review", when=is_undecided)
    def put_the_game_away(self):
        self.more("End game", *["Discard game", "Yes"] * (self.screen != "casual"))
        self.step_beyond_the_game()
        self.game.is_discarded = True
        self.leave_the_game()

    # This game

    @action(*IN_A_GAME, when=can_change_rounds)
    def change_the_rounds(self):
        game = self.game
        rounds = self.game.round + self.pick([0, 1])
        self.choose("This game", "Rounds", rounds)
        if game.is_played_out and rounds > game.round:
            self.take_the_finish_back()
        game.agreed_rounds = game.last_round = rounds

    @action("ready", "paused", when=is_undecided)
    def change_everyones_turn_length(self):
        seconds = self.pick([30, 15, 45])
        self.choose("This game", "Turn length", seconds)
        self.game.seconds = seconds
        for person in self.game.seats:
            person.seconds = None

    @action(*IN_A_GAME, when=is_undecided)
    def correct_the_deck(self):
        label, prompts = self.pick([("Spent", 2 * DECK_CARDS), ("Fresh", 0), (10, 10), (30, 30)])
        self.choose("This game", "Deck", label)
        self.game.prompts = prompts

    # Players

    @action(*IN_A_GAME)
    def read_players(self):
        game = self.game
        person = self.pick(self.game.seats)
        self.more("Players")
        assert self.hands.labels() == those_that_apply(
            ("Add player", not game.is_played_out),
            *((title(each), True) for each in (*game.seats, *game.teams)),
            *((label, game.is_fresh) for label in ("Who starts", "Who is playing")),
            ("Shuffle teams", is_fresh_team_play(game)),
        )
        self.hands.choose(person)
        is_spare = person in game.spare and is_undecided(game)
        assert self.hands.labels() == those_that_apply(
            ("Back in", person in game.may_return),
            ("Sit out", is_spare),
            ("Rename", True),
            ("Turn length", not person.is_away and game.mode != "casual"),
            *((label, not person.is_away) for label in ("Does not read", "Move")),
            ("Remove player", is_spare or (person.sits_out and is_undecided(game))),
        )
        self.hands.back_to(self.screen)

    @action(*IN_A_GAME, when=lambda game: len(game.people) < 7 and not game.is_played_out)
    def add_a_player(self):
        game = self.game
        if is_team_play(game):
            after = game.team_of(self.pick(game.people))[-1]
            place = f"Team {after.team}"
        else:
            after = self.pick([*game.people, None])
            place = f"After {after}" if after else f"Before {game.people[0]}"
        name = self.pick([None, *game.free_names]) if game.has_names else None
        self.choose("Players", "Add player", *[name or "No name"] * game.has_names, place)
        game.join(after, name)

    @action(*IN_A_GAME, when=lambda game: game.spare and is_undecided(game), weight=2)
    def sit_out(self):
        self.leave(self.game.spare, sits_out=True)

    @action(*IN_A_GAME, when=lambda game: game.spare and is_undecided(game))
    def remove_a_player(self):
        self.leave(self.game.spare + [p for p in self.game.seats if p.sits_out], sits_out=False)

    def leave(self, people, *, sits_out):
        game = self.game
        live = self.game.live
        was_played_out = self.game.is_played_out
        busy = [p for p in people if live and p in (live.answerer, live.reader)]
        person = self.pick(busy * 3 + people)
        self.choose("Players", person, "Sit out" if sits_out else "Remove player")
        game.leave(person, sits_out)
        if game.screen == "winner" or game.is_played_out != was_played_out:
            self.hands.choose("Yes")

    @action(*IN_A_GAME, when=lambda game: game.may_return, weight=2)
    def back_in(self):
        person = self.pick(self.game.may_return)
        self.choose("Players", person, "Back in")
        self.game.come_back(person)

    @action(*IN_A_GAME, when=lambda game: game.free_names)
    def rename(self):
        person = self.pick(self.game.people)
        name = self.pick(self.game.free_names)
        self.more("Players", person, "Rename", name)
        kept = (game for game in self.earlier if not game.is_in_the_bin)
        has_played = person.name and any(person.name in names_in(game) for game in kept)
        has_played = has_played and not self.game.is_reopened
        if has_played and self.pick([False, True]):
            self.hands.choose("A correction")
            self.rename_everywhere(person.name, name)
        else:
            self.hands.choose(*["Another person"] * bool(has_played))
            self.step()
            person.name = name
            person.is_forgotten = False
        self.hands.back_to(self.screen)

    @action("ready", "paused")
    def change_a_turn_length(self):
        person = self.pick(self.game.people)
        seconds = self.pick([30, 15, 45])
        self.choose("Players", person, "Turn length", seconds)
        person.seconds = seconds

    @action(*IN_A_GAME)
    def toggle_reading(self):
        person = self.pick(self.game.people)
        self.choose("Players", person, "Does not read")
        self.game.toggle_reading(person)

    @action(*IN_A_GAME)
    def move_to_another_seat(self):
        people = self.game.people
        person = self.pick(people)
        others = [each for each in people if each is not person]
        places = [None, *others]
        del places[people.index(person)]
        after = self.pick(places)
        self.choose("Players", person, "Move", f"After {after}" if after else f"Before {others[0]}")
        self.game.move(person, after)

    @action("ready", when=is_fresh_team_play, weight=2)
    def move_to_another_team(self):
        game = self.game
        person = self.pick(self.game.people)
        rival = self.pick([each for each in game.people if each.team != person.team])
        if person in game.spare and self.pick([False, True]):
            self.choose("Players", person, "Move", title(rival.team))
            person.team = rival.team
        else:
            self.choose("Players", person, "Move", f"Swap with {rival}")
            person.team, rival.team = rival.team, person.team
        game.seat(game.staying)

    @action("ready", when=lambda game: is_fresh_team_play(game) and game.spare, weight=2)
    def move_in_the_list_of_teams(self):
        game = self.game
        person = self.pick(game.spare)
        self.choose("Teams", person, "Done")
        person.team = game.teams[(game.teams.index(person.team) + 1) % len(game.teams)]
        game.seat(game.staying)

    @action("ready", when=is_fresh_team_play, weight=2)
    def shuffle_teams(self):
        game = self.game
        hands = self.hands
        self.choose("Players", "Shuffle teams")
        self.more("Players")
        marks = dict(zip(game.staying, hands.marks()[1:], strict=False))
        before = [person.team for person in game.people]
        for person in game.people:
            person.team = marks[person][-1]
        assert sorted(person.team for person in game.people) == sorted(before)
        game.seat(game.staying)
        assert hands.labels()[1:][: len(game.seats)] == list(map(str, game.seats))
        hands.back_to("ready")

    @action("ready", "casual", when=is_fresh)
    def who_starts(self):
        game = self.game
        self.choose("Players", "Who starts")
        assert self.hands.labels() == ["Draw lots", *map(title, game.sides)]
        if game.first_is(self.pick([None, None, *game.sides])):
            self.hands.choose(title(game.first))
            return
        self.hands.choose("Draw lots")
        self.maybe_unplug()
        self.hands.do("wait 5")
        game.first_is(game.called(self.hands["answerer"]).side)

    @action("ready", "casual", when=is_simple_to_seat, weight=2)
    def who_is_playing(self):
        game = self.game
        self.choose("Players", "Who is playing")
        names = [person.name for person in game.people if person.name]
        wanted = self.pick([0, 1]) + (4 if game.teams else 2)
        if len(names) >= wanted:  # whoever is ticked last sits last
            self.hands.choose(names[0], names[0])
            names.append(names.pop(0))
        while len(names) < wanted:
            names.append(self.pick([name for name in NAMES if name not in names]))
            self.hands.choose(names[-1])
        self.hands.choose("Done")
        known = {person.name: person for person in game.staying}
        unnamed = {place: person for place, person in enumerate(game.people) if not person.name}
        people = [
            replace(known.get(name) or unnamed.get(place) or Person(""), name=name)
            for place, name in enumerate(names)
        ]
        for person in people:
            person.is_away = person.sits_out = False
        sizes = [sum(person.team == team for person in game.people) for team in game.teams]
        people = in_teams(people, len(sizes), sizes)
        for place, person in enumerate(game.staying):
            if person.sits_out and person.name and person.name not in names:
                people.insert(place, person)
        game.seat(people)

    # The history

    @action("home", "winner")
    def read_the_champions(self):
        self.more("Champions")
        if table := self.champions():
            most = max(row["wins"] for row in table.values())
            assert any(row["wins"] == most and self.sees(name) for name, row in table.items())
        self.hands.back_to(self.screen)

    def open_one_of(self, games):
        """Goes from a list of past games to one game's scores."""
        game = self.pick(games)
        self.hands.tap("correct", games[::-1].index(game))
        if game.winners and not game.is_discarded:
            listed = self.hands["selected"].partition(": ")[2].split(", ")
            assert listed == list(map(title, game.winners))
        self.hands.tap("next")
        return game

    @action("home", "winner", weight=2)
    def delete_a_game(self):
        self.more("Past games")
        if games := [game for game in self.games if not game.is_in_the_bin]:
            game = self.open_one_of(games)
            self.hands.choose("Delete", "Yes")
            self.step_beyond_the_game()
            game.is_deleted = True
            if game is self.game:
                self.leave_the_game()
            self.leave_the_history()
        self.hands.back_to(self.screen)

    @action("home", "winner", weight=3)
    def restore_a_game(self):
        self.more("Past games")
        if games := [game for game in self.games if game.is_in_the_bin]:
            self.hands.choose("Deleted games")
            game = self.open_one_of(games)
            self.hands.choose("Restore")
            self.step_beyond_the_game()
            game.is_deleted = False
            is_ended = game.is_discarded if game.mode == "casual" else game.winners
            if not is_ended or (game.is_discarded and game.mode != "casual"):
                self.take_up(game)
                game.is_reopened = False
                game.has_the_deck = True
            self.leave_the_history()
        self.hands.back_to(self.screen)

    @action("home", "winner", weight=4)
    def open_a_past_game(self):
        self.more("Past games")
        if games := [game for game in self.games if not game.is_in_the_bin]:
            game = self.open_one_of(games)
            self.hands.choose("Open")
            if game is not self.game:
                self.take_up(game)
                self.steps = []
                game.is_reopened = True
                game.has_the_deck = False
        self.hands.back_to(self.screen)

    def leave_the_history(self):
        """Half of the corrections are taken back at once, as few would be met by chance."""
        self.maybe_unplug()
        self.hands.back_to(self.screen)
        if self.pick([False, True]):
            self.undo()

    @action("home", weight=3)
    def correct_a_person(self):
        kept = (game for game in self.games if not game.is_in_the_bin)
        old = self.pick([name for game in kept for name in names_in(game) if name] or NAMES)
        if new := self.pick([None, *(name for name in NAMES if name != old)]):
            self.more("People", old, "Rename everywhere", new)
        else:
            self.more("People", old, "Forget")
        self.rename_everywhere(old, new)
        self.leave_the_history()

    def rename_everywhere(self, old, new):
        with_both = [game for game in self.games if new and {old, new} <= set(names_in(game))]
        if not all(game.is_in_the_bin for game in with_both):
            self.hands.choose("OK")
            return
        self.hands.choose("Yes")
        self.step_beyond_the_game()
        if not new:
            self.steps = []
        for game in self.games:
            for person in game.seats * (not any(game is each for each in with_both)):
                if person.name == old:
                    person.name = new
                    person.is_forgotten = not new

    @action("home")
    def new_season(self):
        self.more("New season", "Yes")
        self.step_beyond_the_game()
        for game in self.games:
            game.is_of_a_past_season |= bool(game.winners)
        self.leave_the_history()

    def sees(self, words):
        return any(words in line for line in self.hands["text"])

    @property
    def games(self):
        return sorted(filter(None, (*self.earlier, self.game)), key=lambda game: game.number)

    def champions(self):
        return champions(game for game in self.games if not game.is_of_a_past_season)
