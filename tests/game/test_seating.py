"""Seating people afresh: by name, as in an earlier game, by lot and by hand."""

import pytest

from ekbox.game import seating
from ekbox.game.seating import shuffled
from ekbox.game.table import Table
from tests.game.games import named


def table_of(plan):
    """One letter is a name, and a bar parts the teams: "pq|rs"."""
    groups = plan.split("|")
    empty = Table.of_teams([*map(len, groups)]) if "|" in plan else Table.of_players(len(plan))
    return named(empty, *(name.strip("-") for name in "".join(groups)))


def plan_of(table):
    """As for `table_of`, with a dash for no name and a capital for whoever sits out."""

    def letter(person):
        return (person.name or "-").upper() if person.sits_out else person.name or "-"

    people = seating.people_at(table).values()
    groups = ([each for each in people if each.team == team] for team in table.teams or [None])
    return "|".join("".join(map(letter, group)) for group in groups)


def lengths(table):
    return [table.seconds_of(person) for person in table.people]


def test_those_on_a_break_keep_a_seat_but_are_not_among_those_present():
    table = table_of("pq-st").without("P1").without("P4", sits_out=True)
    assert (plan_of(table), seating.names_at(table)) == ("q-St", ("q", "t"))


def test_it_takes_two_people_or_four_for_teams():
    assert [seating.fewest_for(table_of(plan)) for plan in ("---", "--|--|--")] == [2, 4]


@pytest.mark.parametrize(
    ("before", "names", "after"),
    [
        ("---", "qp", "qp"),
        ("pq", "rqsp", "rqsp"),
        ("--|----", "pqrstu", "pq|rstu"),
        ("--|----", "pqrst", "pqr|st"),
        ("--|---", "pqrstuv", "pqrs|tuv"),
        ("--|--|--", "pqrst", "pq|rs|t-"),
        ("--|--|--", "pqrs", "pq|rs|--"),
        ("--|--|--", "pqrstuvw", "pqr|stu|vw"),
    ],
)
def test_names_fill_one_team_after_another(before, names, after):
    assert plan_of(seating.with_people_named(table_of(before), names)) == after


def test_a_turn_length_follows_its_person_or_stays_with_an_unnamed_seat():
    table = table_of("p-r").with_seconds_for_all(45)
    table = table.with_seconds_for("P1", 90).with_seconds_for("P2", 30)
    assert lengths(seating.with_people_named(table, "stp")) == [45, 30, 90]
    assert lengths(seating.with_people_named(table, "pr")) == [90, 45]


def test_whoever_sits_out_keeps_their_seat_until_they_are_ticked():
    table = table_of("pq-st").without("P2", sits_out=True).without("P3", sits_out=True)
    after = seating.with_people_named(table, "tsp")
    assert (plan_of(after), after.people) == ("tQsp", ("P1", "P3", "P4"))
    assert plan_of(seating.with_people_named(table, "qp")) == "qp"


def test_another_spelling_brings_back_whoever_sits_out_with_their_turn_length():
    table = table_of("pqr").with_seconds_for("P1", 90).without("P1", sits_out=True)
    after = seating.with_people_named(table, "qPr")
    assert (seating.names_at(after), after.sitting_out) == (("q", "P", "r"), ())
    assert lengths(after) == [None, 90, None]


def test_a_team_keeps_its_name_unless_a_person_now_has_it():
    table = table_of("--|--").renamed("A", "p").renamed("B", "Tigers")
    after = seating.with_people_named(table, "pqrs")
    assert (plan_of(after), after.title("A"), after.title("B")) == ("pq|rs", "Team A", "Tigers")


@pytest.mark.parametrize(
    ("table", "earlier", "after"),
    [
        ("--", "pq-s", "pq-s"),
        ("--", "pq|rst", "pqrst"),
        ("--|--", "pqrst", "pqr|st"),
        ("--|--", "p-|rstu", "p-|rstu"),
        ("--|--", "pq|rs|tu", "pqr|stu"),
        ("--|--|--", "pq|rstu", "pq|rs|tu"),
    ],
)
def test_the_same_people_keep_their_teams_if_there_are_as_many(table, earlier, after):
    assert plan_of(seating.with_earlier_people(table_of(table), table_of(earlier))) == after


@pytest.mark.parametrize(
    ("earlier", "names", "after"),
    [
        ("pq|rs", "srqp", "qp|sr"),
        ("pqr|st", "xpqrst", "pqr|xst"),
        ("pq|rs", "rspqx", "pqx|rs"),
        ("pq|rs", "rsxp", "xp|rs"),
        ("pqr|stu", "stupq", "pq|stu"),
        ("pq|rstu", "rstuqp", "qp|rstu"),
        ("pq|rstuv", "rstuvqp", "qp|rstuv"),
        ("pqr|stuvw", "stuvpq", "pq|stuv"),
    ],
)
def test_earlier_group_keep_their_teams_and_newcomers_join_the_smallest(earlier, names, after):
    assert (
        plan_of(seating.with_earlier_people(table_of("--|--"), table_of(earlier), names)) == after
    )


@pytest.mark.parametrize(
    ("earlier", "names", "after"),
    [
        ("pqrs|tuvw", "pqrstu", "pqr|stu"),
        ("pqr|stuvw", "pqstuvw", "pqst|uvw"),
        ("pq|rstuv", "prst", "pr|st"),
        ("pq|rs|tu", "rstup", "rs|tu|p-"),
        ("pqr|stu|vwxy", "pqstuvwxy", "pqs|tuv|wxy"),
        ("pq|rstu|vwxy", "pqrsvwxy", "pq|rs|vwxy"),
    ],
)
def test_teams_are_dealt_again_only_if_too_small_or_less_even(earlier, names, after):
    earlier = table_of(earlier)
    table = Table.of_teams([2] * len(earlier.teams))
    assert plan_of(seating.with_earlier_people(table, earlier, names)) == after


def test_teams_are_dealt_again_when_one_has_lost_all_but_one():
    earlier = table_of("pqr|st").without("B2")  # as when somebody is forgotten
    assert plan_of(seating.with_earlier_people(table_of("--|--"), earlier)) == "pq|rs"


def test_a_regular_keeps_their_team_and_turn_length_under_another_spelling():
    earlier = table_of("pq|rs").with_seconds_for_all(45).with_seconds_for("B1", 90)
    after = seating.with_earlier_people(table_of("--|--"), earlier, "Rspq")
    assert (plan_of(after), lengths(after)) == ("pq|Rs", [90, 45, 45, 45])


def test_teams_that_are_kept_keep_their_names_and_their_turn_length():
    earlier = table_of("pq|rs").renamed("B", "Owls").with_seconds_for_all(45)
    after = seating.with_earlier_people(table_of("--|--"), earlier)
    assert (after.title("A"), after.title("B"), after.options.seconds) == ("Team A", "Owls", 45)


def test_teams_that_are_dealt_again_do_not_inherit_a_name():
    earlier = table_of("pq|rstu").renamed("A", "Lions")
    assert seating.with_earlier_people(table_of("--|--"), earlier, "prst").title("A") == "Team A"


def shuffled_table(table, moment):
    return seating.with_teams_changed(table, seating.shuffled_teams(table, moment))


def test_a_shuffle_gives_every_other_pairing_and_never_the_same_one():
    plans = (plan_of(shuffled_table(table_of("pq|rs"), at)) for at in range(30))
    pairs = {"".join(sorted(team)) for plan in plans for team in plan.split("|")}
    assert pairs == {"pr", "ps", "qr", "qs"}


def test_a_shuffle_keeps_the_sizes_the_circle_and_the_team_of_whoever_sits_out():
    after = shuffled_table(table_of("pqr|stu").without("A2", sits_out=True), 1.5)
    first, second = plan_of(after).split("|")
    assert (len(first), len(second), "Q" in first) == (3, 3, True)
    assert [after.name(seat.label) for seat in after.seats] == list("pqrstu")


def test_a_player_moves_to_another_team_with_their_turn_length():
    table = table_of("pq|rst|uv").with_seconds_for("B2", 90)
    after = seating.with_teams_changed(table, {"B2": "A"})
    assert (plan_of(after), after.seconds_of("A3")) == ("pqs|rt|uv", 90)


def test_a_swap_takes_the_right_people_beside_a_leaver_and_someone_on_a_break():
    table = table_of("pqrs|tuv|wx").without("A1").without("A2", sits_out=True)
    assert plan_of(seating.with_teams_changed(table, {"A3": "B", "B3": "A"})) == "Qsv|rtu|wx"
    assert plan_of(seating.with_teams_changed(table, {"C1": "B", "B2": "C"})) == "Qrs|tvw|ux"


def test_the_same_moment_draws_the_same_lots_and_any_order_can_come_up():
    draws = ["".join(shuffled("abc", moment / 1000)) for moment in range(60)]
    assert draws == ["".join(shuffled("abc", moment / 1000)) for moment in range(60)]
    assert set(draws) == {"abc", "acb", "bac", "bca", "cab", "cba"}
