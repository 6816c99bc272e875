"""Stores to test on, and ways to look into them that do not go through ekbox."""

import contextlib
import io
import json
import random
import shutil
import sqlite3
import sys
from pathlib import Path
from types import SimpleNamespace

from msgspec.structs import replace

from ekbox.cli import main
from ekbox.game.game import Game, Stage
from ekbox.game.history import Rename
from ekbox.game.table import Mode, Table
from ekbox.store import archive
from ekbox.store.store import Store
from ekbox.ui.progress import Preferences, Snapshot

SAMPLES = Path(__file__).parent / "samples"
FILE = "ekbox.sqlite3"
NAMES = ("Asha", "Imran", "Zoë", "मीरा", "Kofi")
UNPLAYED = Game(Mode.INDIVIDUAL, Table.of_players(2))


def run(*arguments):
    """The command line, without the cost of a process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    out, err = (stream.buffer.getvalue().decode() for stream in (out, err))
    return SimpleNamespace(returncode=status, stdout=out, stderr=err)


def files_in(folder):
    """What each file of a store or a backup holds, but for those that any reader may leave."""
    files = (
        file for file in folder.glob("*ekbox*") if file.suffix not in (".yaml", ".sqlite3-shm")
    )
    return {file.name: data for file in files if (data := file.read_bytes())}


def table_of(*names):
    table = Table.of_players(len(names))
    for label, name in zip(table.people, names, strict=True):
        table = table.renamed(label, name)
    return table


def played(game, *scores):
    for correct in scores:
        if game.stage is Stage.ROUND_OVER:
            game = game.with_next_round()
        game = game.recorded(replace(game.next_turn(), correct=correct))
    return game


def decided(**scores):
    return played(Game(Mode.INDIVIDUAL, table_of(*scores), last_round=1), *scores.values())


def many_games(count):
    """Decided games of nine turns, and a last one that is under way."""
    chance = random.Random(1)
    games = []
    for _ in range(count):
        game = Game(Mode.INDIVIDUAL, table_of(*chance.sample(NAMES, 3)), last_round=3)
        games.append(played(game, 40, *(chance.randrange(10) for _ in range(8))))
    return [*games[:-1], replace(games[-1], turns=games[-1].turns[:-1])]


@contextlib.contextmanager
def opened(folder, **options):
    store = Store(folder, **{"is_scratch": True, **options})
    try:
        yield store
    finally:
        store.unlock()


def remembering(*names, **fields):
    return Snapshot(preferences=Preferences(names=names), **fields)


def store_of(folder, games):
    """Plays the games after those that the store has. The last stays open."""
    with opened(folder) as store:
        preferences = replace(store.load().preferences, volume=3)
        for serial, game in enumerate(games, start=1):
            store.stage(Snapshot(game, serial, preferences=preferences))
        store.commit()
    return folder


def change(folder, to_game=lambda game: game, *corrections):
    """Starts a box, and makes corrections and a change to its open game as the controller would."""
    with opened(folder) as store:
        found = store.load()
        game = found.current_game
        for correction in corrections:
            if game and isinstance(correction, Rename):
                game = replace(game, table=correction.at(game.table))
        store.stage(replace(found, current_game=game and to_game(game), corrections=corrections))
        store.commit()
    return folder


def correct(folder, *corrections):
    return change(folder, lambda game: game, *corrections)


def fixed(position, correct):
    return lambda game: game.with_turn_fixed(
        position, replace(game.turns[position], correct=correct)
    )


def copy_of(folder, name):
    shutil.rmtree(folder.with_name(name), ignore_errors=True)
    return shutil.copytree(folder, folder.with_name(name))


def send(source, target, command="import"):
    """Imports one store into another, and returns the report's lines about the games."""
    done = run(command, source, "--state", target)
    assert (done.returncode, done.stderr) == (0, "")
    lines = done.stdout.splitlines()[1:]
    return [line for line in lines if not line.startswith(("The store as it was", "To go back"))]


def restore(source, target):
    return send(source, target, "restore")


def backed_up(folder, name="games.ekbox"):
    file = folder.with_name(name)
    assert run("backup", file, "--state", folder).returncode == 0
    return file


def sample_in(folder, name):
    if (sample := SAMPLES / f"format-{name}").is_dir():
        return shutil.copytree(sample, folder, dirs_exist_ok=True)
    folder.mkdir(exist_ok=True)
    shutil.copyfile(f"{sample}.sqlite3", folder / FILE)
    return folder


def whole_games(folder):
    found = archive.stored_games(folder)
    return {stored.id: stored for stored in found if isinstance(stored, archive.StoredGame)}


def champions(folder, season=None):
    """Each champion's wins and games."""
    options = ("--season", season) if season else ()
    rows = json.loads(run("champions", "--format", "json", "--state", folder, *options).stdout)
    return {row["name"]: (row["wins"], row["games"]) for row in rows}


def scores(folder):
    """The totals by name in each listed game, and in each deleted one, by number."""
    history = archive.history(folder)[0]
    return tuple(
        {game.id: {score.name: score.total for score in game.result.scores} for game in games}
        for games in (history.listed, history.deleted)
    )


def sql(folder, statement, *values):
    with contextlib.closing(sqlite3.connect(folder / FILE)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def spoil(folder, table, where="1"):
    sql(folder, f"UPDATE {table} SET checksum = checksum + 1 WHERE {where}")


def cuts_during(action, folder, scratch):
    """Each different state in which a kill could leave the folder, as a copy of it.

    It looks before each SQL statement and file change, and at the end.
    """
    steps = {"execute", "executemany", "close", "unlink", "replace", "mkdir", "fsync", "backup"}
    cuts = []
    seen = []

    def note():
        state = [files_in(each) for each in (folder, *folder.glob("*-[0-9]"))]
        if state not in seen:
            seen.append(state)
            cut = scratch / f"cut-{len(cuts)}"
            cuts.append(shutil.copytree(folder, cut, ignore=shutil.ignore_patterns("*-shm")))

    def copy(frame, event, function):
        is_text = isinstance(getattr(function, "__self__", None), str)
        if event == "c_call" and function.__name__ in steps and not is_text:
            note()

    sys.setprofile(copy)
    try:
        action()
    finally:
        sys.setprofile(None)
    note()
    return cuts
