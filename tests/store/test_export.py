import csv
import io
import json

import pytest
from msgspec.structs import replace
from PIL import Image

from ekbox.cli import main
from ekbox.export import to_csv
from ekbox.game.game import Game
from ekbox.game.table import Mode
from tests.store.stores import (
    FILE,
    UNPLAYED,
    decided,
    played,
    run,
    sample_in,
    store_of,
    table_of,
    whole_games,
)

NAMES = ["=1+1", "007", "Mar-3", "Zoë, Jr"]


@pytest.fixture
def state(tmp_path):
    game = Game(Mode.INDIVIDUAL, table_of(*NAMES), last_round=1)
    first = replace(game.next_turn(), correct=3, passed=1, misread=2, seconds=10)
    return store_of(tmp_path, [played(game.recorded(first), 1, 0, 1)])


def test_games_and_the_text_sheet(state):
    (line,) = run("games", "--state", state).stdout.splitlines()
    assert line.split()[0] == "1" and line.endswith("4 turns  won by =1+1")
    sheet = run("export", "--state", state).stdout
    assert "   1      1       10        3       1        2      +2  =1+1 (Zoë, Jr)" in sheet
    assert "   4     -1  Zoë, Jr" in sheet


def test_names_stay_text_in_a_spreadsheet(state):
    sheet = run("export", 1, "--state", state, "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(sheet.removeprefix("\ufeff"))))
    assert [row["answerer"] for row in rows] == ["'=1+1", "'007", "'Mar-3", "Zoë, Jr"]
    assert (rows[0]["points"], rows[0]["misread_paid_by"]) == ("2", "Zoë, Jr")


def test_json_has_the_names_as_they_are(state):
    text = run("export", "--state", state, "--format", "json").stdout
    assert json.loads(text)["totals"] == dict(zip(NAMES, (2, 1, 0, -1), strict=True))
    assert text.startswith('{\n  "game": 1,\n') and '"Zoë, Jr"' in text


def test_only_a_name_that_a_spreadsheet_would_change_is_marked():
    rows = [{"name": name} for name in ("A1", "Jo", "1A", "TRUE", "May 5", "May", "")]
    assert to_csv(["name"], rows).split() == [
        "name",
        "A1",
        "Jo",
        "'1A",
        "'TRUE",
        "'May",
        "5",
        "May",
        "'",
    ]


def test_a_casual_game_has_people_and_no_scores(tmp_path):
    casual = Game(Mode.CASUAL, table_of("Asha", "Ravi"), casual_cards=2, closed=True)
    store_of(tmp_path, [casual, replace(played(UNPLAYED, 1), closed=True), played(UNPLAYED, 1)])
    texts = [run("export", n, "--state", tmp_path).stdout.splitlines() for n in (1, 2, 3)]
    assert [lines[0].split("  ")[-1] for lines in texts] == ["no scores", "discarded", "unfinished"]
    assert texts[0][1:] == ["", "Asha, Ravi"]
    sheets = [run("export", n, "--format", "json", "--state", tmp_path).stdout for n in (1, 2, 3)]
    assert [(bool(each["totals"]), each["discarded"]) for each in map(json.loads, sheets)] == [
        (False, False),
        (True, True),
        (True, False),
    ]


def test_a_tie_break_is_shown_apart_from_the_totals(tmp_path):
    store_of(tmp_path, [played(decided(Asha=3, Ravi=3, Uma=1), 2, 5)])
    lines = run("export", "--state", tmp_path).stdout.splitlines()
    assert [line.split()[1] for line in lines[3:8]] == ["1", "1", "1", "extra", "extra"]
    assert lines[-3:] == [
        "   1      3  Ravi, tie-break 5",
        "   2      3  Asha, tie-break 2",
        "   3      1  Uma",
    ]


def test_no_games_is_said_plainly_and_makes_no_store(tmp_path):
    assert "No games yet" in run("games", "--state", tmp_path / "none").stdout
    result = run("export", 7, "--state", tmp_path / "none")
    assert (result.returncode, "no game 7" in result.stderr) == (2, True)
    assert not (tmp_path / "none").exists()


@pytest.fixture
def export(tmp_path):
    """Exports from the format-2 sample, and gives the file."""

    def export(game, form, *more):
        state = sample_in(tmp_path / "state", 2)
        file = tmp_path / "sheet"
        options = ["--format", form, "--output", str(file), "--state", str(state)]
        assert main(["export", str(game), *options, *more]) == 0
        return file

    return export


def test_the_text_sheet_shows_the_table_s_choices(export):
    sheet = export(1, "text").read_text(encoding="utf-8")
    assert " 90        5       0        3      +5  मीरा (Asha with 2 misread, then Imran)" in sheet
    assert sheet.splitlines()[-3:] == [
        "Chosen to start: मीरा",
        "Out, and not ranked: Asha",
        "The winners chose to share the trophy.",
    ]
    assert export(2, "text").read_text(encoding="utf-8").count("not counted") == 2


def test_new_columns_follow_the_released_ones(export):
    assert export(1, "csv").read_bytes().decode().split("\r\n")[:3] == [
        "\ufeffturn,round,tiebreak,side,answerer,reader,checker,correct,passed,misread,points,"
        "misread_paid_by,counted,seconds,earlier_misread,earlier_misread_paid_by",
        "1,1,no,मीरा,मीरा,Imran,Zoë,5,0,3,5,Imran,yes,90,2,Asha",
        "2,1,no,Zoë,Zoë,मीरा,Imran,5,0,0,5,मीरा,yes,45,0,",
    ]


def test_json_shows_the_table_s_choices(export):
    keys = ("first", "left", "trophy_shared", "turn_in_progress")
    sheets = [json.loads(export(game, "json").read_bytes()) for game in (1, 2, 4)]
    assert [[sheet[key] for key in keys] for sheet in sheets] == [
        ["मीरा", ["Asha"], True, None],
        [None, [], False, None],
        ["B", [], False, {"correct": 3, "passed": 0, "misread": 0, "open": 1}],
    ]


@pytest.mark.parametrize(("output", "status"), [(FILE, 2), ("missing/sheet.txt", 1), (".", 1)])
def test_an_output_that_will_not_do_is_named(tmp_path, capsys, output, status):
    options = ["--output", str(tmp_path / output), "--state", str(sample_in(tmp_path, 2))]
    assert main(["export", *options]) == status
    assert str(tmp_path / output) in capsys.readouterr().err
    assert len(whole_games(tmp_path)) == 4


@pytest.mark.parametrize("name", ["games.ekbox", "renamed.txt", "link.txt", "damaged.ekbox"])
def test_an_export_never_replaces_a_backup_or_a_store(tmp_path, name):
    state = sample_in(tmp_path / "state", 2)
    for backup in ("games.ekbox", "renamed.txt"):
        run("backup", tmp_path / backup, "--state", state)
    (tmp_path / "damaged.ekbox").write_text("junk")
    (tmp_path / "link.txt").symlink_to(state / FILE)
    before = (tmp_path / name).read_bytes()
    done = run("export", "--output", tmp_path / name, "--state", state)
    assert (done.returncode, (tmp_path / name).read_bytes()) == (2, before)


@pytest.mark.parametrize(
    ("more", "size"), [((), (1080, 1920)), (("--size", "800x600"), (800, 600))]
)
def test_a_picture(export, more, size):
    with Image.open(export(1, "png", *more)) as picture:
        assert (picture.format, picture.size) == ("PNG", size)


def test_a_picture_is_not_written_to_a_terminal(state, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert main(["export", "--format", "png", "--state", str(state)]) == 2
    assert "--output" in capsys.readouterr().err and main(["export", "--state", str(state)]) == 0


@pytest.mark.parametrize("options", [("--size", "800x600"), ("--format", "png", "--size", "9x9")])
def test_a_size_that_will_not_do_is_refused(tmp_path, options):
    assert run("export", *options, "--state", sample_in(tmp_path, 2)).returncode == 2


def test_a_picture_with_no_number_is_of_the_latest_decided_game(tmp_path):
    def picture(state, *number):
        options = ("--format", "png", "--size", "480x480", "--output", tmp_path / "game.png")
        assert run("export", *number, *options, "--state", state).returncode == 0
        return (tmp_path / "game.png").read_bytes()

    state = store_of(tmp_path / "a", [decided(Uma=1, Vik=2), decided(Asha=2, Ravi=1), UNPLAYED])
    assert picture(state) == picture(state, 2) != picture(state, 3)
    assert run("export", "--state", state).stdout.startswith("3 ")
    undecided = store_of(tmp_path / "b", [UNPLAYED])
    assert picture(undecided) == picture(undecided, 1)


@pytest.mark.parametrize("separator", [",", ";", "|", '"'])
def test_a_name_is_one_quoted_cell_whatever_it_holds(tmp_path, separator):
    name = f"Tom{separator}Ann"
    store_of(tmp_path, [decided(**{name: 2, "Ravi K": 1})])
    table = run("champions", "--format", "csv", "--state", tmp_path).stdout
    assert [row[0] for row in csv.reader(io.StringIO(table))] == ["name", name, "Ravi K"]
    assert '\r\n"Tom' in table and "\r\nRavi K," in table


def test_json_lists_the_awards(tmp_path):
    game = played(Game(Mode.INDIVIDUAL, table_of("Asha", "Ravi"), last_round=2), 8, 9, 8, 0)
    store_of(tmp_path, [game, UNPLAYED])
    sheets = [run("export", n, "--format", "json", "--state", tmp_path).stdout for n in (1, 2)]
    won, unplayed = (json.loads(sheet)["awards"] for sheet in sheets)
    assert (won[0], unplayed) == ({"title": "Best turn", "names": ["Ravi"]}, [])


@pytest.mark.parametrize(
    ("last_round", "sits_out", "left"),
    [(1, True, []), (1, False, ["Asha"]), (None, True, ["Asha"])],
)
def test_whoever_is_ranked_has_not_left(tmp_path, last_round, sits_out, left):
    game = replace(decided(Asha=9, Ravi=2, Uma=1), last_round=last_round)
    store_of(tmp_path, [game.with_table(game.table.without("P1", sits_out=sits_out))])
    sheet = json.loads(run("export", "--format", "json", "--state", tmp_path).stdout)
    assert (sheet["left"], sheet["people"]) == (left, list(sheet["totals"]))
