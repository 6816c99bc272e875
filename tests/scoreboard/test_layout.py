"""What the picture shows, what it leaves out, and the picture that is exported."""

from io import BytesIO
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import Image

from ekbox.game.table import Table
from ekbox.geometry import Area
from ekbox.scoreboard.derive import final_scoreboard
from ekbox.scoreboard.marks import Text
from ekbox.scoreboard.palette import TEAMS
from ekbox.scoreboard.picture import PHONE_SIZE, parse_result_size, parse_size, picture, result_png
from ekbox.scoreboard.poster import poster
from ekbox.scoreboard.scene import scene
from ekbox.scoreboard.value import Light, Scoreboard
from ekbox.ui.views import Phase
from tests.scoreboard.tables import SHORT_NAMES, TABLES, board_of, boards, levelled, named, played
from tests.scoreboard.test_legibility import assert_contrast, frames, texts

SIZE = (1920, 1080)


def words(board, size=SIZE):
    return [mark.text for mark in texts(scene(board, size))]


def test_a_team_and_its_people_are_never_in_another_team_s_colour():
    table = TABLES["teams"]
    team_of = {table.title(team): team for team in table.teams}
    team_of |= {table.name(person): table.side_of(person) for person in table.people}
    seen = {
        (team_of[mark.whole_name], mark.colour)
        for _, _, marks in frames("teams", SIZE)
        for mark in texts(marks)
        if mark.whole_name in team_of and mark.colour in TEAMS.values()
    }
    assert seen == set(TEAMS.items())


@pytest.mark.parametrize("table", ["two", "eight", "teams"])
def test_before_the_first_turn_there_are_names_and_no_scores_and_no_deck(table):
    said = words(boards(table)["first"])
    assert not {"0", "1", "R1", "Total", "yet to play"} & set(said)
    assert not any("deck" in text for text in said)


def test_the_deck_is_shown_once_it_runs_low():
    board = boards("two")["ready"]
    low = replace(board, deck=replace(board.deck, used=board.deck.cards - 7))
    assert "Flip the deck in about 7 cards" in words(low)


@pytest.mark.parametrize(("rounds", "times_named"), [(1, 1), (2, 2)])
def test_a_race_is_drawn_from_the_second_round(host, rounds, times_named):
    host.individual().turns(3, 2, 1)
    if rounds == 2:
        host.tap("next")
        host.turns(3, 2, 1)
    said = words(board_of(host))
    assert (said.count("P3"), "R1" in said) == (times_named, rounds == 2)


def test_each_champion_s_wins_and_games_stand_under_their_own_headings(make_host):
    host = make_host("names: [Asha, Bo]")
    host.choose("Individual", "Choose names", "Asha", "Bo", "Done")
    for winner in ("Asha", "Bo", "Asha"):
        for _ in range(2):
            host.turn(2 if host["answerer"] == winner else 1)
        host.choose("Finish game")
        host.wait(4)
        host.choose("Play again")
    host.more("End game", "Discard game", "Yes")
    marks = texts(scene(host.scoreboard(), SIZE))
    headings = {mark.text: mark.area for mark in marks}

    def cell(name, heading):
        row = [mark.area for mark in marks if mark.whole_name == name][-1]
        place = headings[heading]._replace(top=row.top, bottom=row.bottom)
        return [mark.text for mark in marks if mark.area.meets(place)]

    assert (cell("Asha", "Wins"), cell("Asha", "Games")) == (["2"], ["3"])
    assert (cell("Bo", "Wins"), cell("Bo", "Games")) == (["1"], ["3"])


def test_names_get_their_room_before_old_rounds_do():
    def shown(longest):
        game = played(named(Table.of_players(8), (*SHORT_NAMES[:7], longest)), 8 * 5 + 1)
        marks = texts(scene(final_scoreboard(game, ""), SIZE))
        beside = [mark.text for mark in marks if mark.area.left > 0.45 * SIZE[0]]
        assert longest in beside
        return [text for text in beside if text.startswith("R")]

    assert shown("Noor") == ["R1", "R2", "R3", "R4", "R5", "R6"]
    assert shown("Venkataraman Iyer") == ["R1–4", "R5", "R6"]


def test_a_fine_and_a_tie_s_points_stand_on_their_own_rows():
    board = boards("eight")["extra_review"]
    marks = [mark for mark in texts(scene(board, SIZE)) if mark.area.left > 0.45 * SIZE[0]]

    def row_of(who):
        name = next(mark.area for mark in marks if mark.whole_name == who.name)
        row = Area(0, name.top, SIZE[0], name.bottom)
        return {mark.text for mark in marks if mark.area.meets(row)}

    assert {"Tie", "+5"} <= row_of(board.lineup.answerer)
    assert {"Tie", "+2", "−1"} <= row_of(board.lineup.reader)


@pytest.mark.parametrize("size", [PHONE_SIZE, (1080, 1080), SIZE, (480, 1200), (4096, 1640)])
@pytest.mark.parametrize("table", ["two", "fifteen", "teams"])
def test_the_exported_picture_has_the_game_s_name_everyone_the_awards_and_the_race(table, size):
    board = replace(boards(table)["winner"], caption="Game 3")
    written = texts(poster(board, size))
    said = {mark.text for mark in written}
    people = [mark.whole_name for mark in written]
    assert board.awards and {"Ek Second", "Game 3", "0"} <= said  # the foot of the race's scale
    assert {who.name for who in board.everyone} <= set(people)
    for award in board.awards:
        assert {award.feat, award.reason} <= said
        assert all(people.count(who.name) > 1 for who in award.people)
    for mark in written:
        assert mark.area.within(Area(0, 0, *size)) == mark.area
    assert not any(one.area.meets(other.area) for one, other in combinations(written, 2))


@pytest.mark.parametrize("phase", ["winner", "shared", "unfinished", "unplayed", "casual_result"])
def test_any_game_can_be_exported_and_read(phase):
    marks = poster(boards("teams")[phase], size := (540, 960))
    assert_contrast(marks, size, phase)
    is_unfinished = any("Unfinished" in mark.text for mark in texts(marks))
    assert is_unfinished == phase.startswith("un")


def test_an_award_that_seven_share_names_them_all_in_the_export():
    game = played(TABLES["fifteen"], 15, rounds=1)
    turns = (replace(turn, passed=1 - index % 2) for index, turn in enumerate(game.turns))
    board = final_scoreboard(levelled(replace(game, turns=tuple(turns)), 1), "")
    assert max(len(award.people) for award in board.awards) == 7
    assert not any(mark.text.endswith("more") for mark in texts(poster(board, PHONE_SIZE)))
    on_tv = [mark for mark in scene(board, SIZE) if isinstance(mark, Text)]
    assert not any(one.area.meets(other.area) for one, other in combinations(on_tv, 2))


def test_the_export_is_upright_unless_a_size_is_given():
    game = played(TABLES["two"], 2, rounds=1)
    upright = Image.open(BytesIO(result_png(game, "")))
    assert upright.size == (1080, 1920)
    assert Image.open(BytesIO(result_png(game, "", parse_result_size("800x600")))).size == (
        800,
        600,
    )


@pytest.mark.parametrize("size", [(480, 1200), (4096, 1639), (480, 480)])
def test_an_export_may_have_any_size_within_the_limits(size):
    assert parse_result_size("{}x{}".format(*size)) == size


@pytest.mark.parametrize(
    ("size", "is_least"), [((1024, 768), True), ((1280, 720), True), ((4096, 2160), False)]
)
def test_a_tv_picture_may_have_these_sizes_and_not_a_pixel_beyond(size, is_least):
    (width, height) = size
    step = -1 if is_least else 1
    assert parse_size(f"{width}×{height}") == size
    for text in (f"{width + step}x{height}", f"{width}X{height + step}"):
        with pytest.raises(ValueError, match=f"{text} is out of range"):
            parse_size(text)


def test_a_tv_picture_is_full_hd_unless_a_size_is_given_and_may_be_quite_black():
    dark = picture(Scoreboard(Phase.HOME, Light.DARK))
    assert (dark.size, dark.getbbox()) == ((1920, 1080), None)


@pytest.mark.parametrize("text", ["479x600", "4097x2000", "480x1201", "big", "800x"])
def test_other_sizes_are_refused(text):
    with pytest.raises(ValueError, match=text):
        parse_result_size(text)
