"""Writes a ZIP to standard output: a backup, the champions, and pictures of the latest results.

It runs as the game's user. The arguments are the folder of the games, and the card's backups with
the latest last. The ZIP also lists those that the new backup makes needless, and has a cleaned copy
of each one from before a Forget. It is empty if there is nothing new for the card.
"""

import contextlib
import sys
import tempfile
import zipfile
from pathlib import Path

from ekbox import cli
from ekbox.store import archive
from ekbox.store.backup import covers
from ekbox.store.errors import StoreError
from ekbox.store.forgetting import predates_a_forget, write_without_forgotten

PICTURES = 5


def has_games(state: Path) -> bool:
    try:
        return any(archive.stored_games(state))
    except StoreError:
        return True  # a backup saves what is whole


def gather(state: Path, earlier: list[Path], folder: Path) -> bool:
    """Fill the folder, and say whether everything is there."""

    def ekbox(*arguments: object) -> bool:
        return cli.main([*map(str, arguments), "--state", str(state)]) == 0

    to_clean = [file for file in earlier if predates_a_forget(file, state)]
    if not to_clean and (not has_games(state) or (earlier and covers(earlier[-1], state))):
        return True
    backup = folder / "backup.ekbox"
    if not ekbox("backup", backup):
        return False
    needless = (file.name for file in earlier if covers(backup, file))
    (folder / "needless.txt").write_text("\n".join(needless))
    for file in to_clean:
        write_without_forgotten(file, state, folder / f"cleaned-{file.name}")
    with (folder / "champions.txt").open("w") as table, contextlib.redirect_stdout(table):
        done = [ekbox("champions")]
    for game in archive.history(state)[0].games[:PICTURES]:
        picture = folder / f"game-{game.id}.png"
        done.append(ekbox("export", game.id, "--format", "png", "--output", picture))
    return all(done)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(sys.stdout.buffer, "w") as output,
        contextlib.redirect_stdout(sys.stderr),
    ):
        try:
            state, *earlier = map(Path, sys.argv[1:])
            sys.exit(0 if gather(state, earlier, Path(scratch)) else 1)
        finally:  # a picture that cannot be drawn must not cost the backup
            for file in Path(scratch).iterdir():
                output.write(file, file.name)
