"""Replacing a file safely."""

import os

import pytest

from ekbox import files


def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path):
    file = tmp_path / "games [1]"
    (tmp_path / ".games [1].0a.partial").write_text("from a power cut")
    files.write(file, b"old")
    with pytest.raises(OSError, match="full"), files.replacing(file) as partial:
        partial.write_bytes(b"ne")
        raise OSError("The disk is full")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {file: b"old"}


def test_the_file_is_synced_before_and_after_it_takes_the_name(tmp_path, monkeypatch):
    file = tmp_path / "games"
    synced = []
    file.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda at: synced.append((os.fstat(at), file.read_bytes())))
    files.write(file, b"new")
    new = file.stat().st_ino
    folder = [(tmp_path.stat().st_ino, b"new")] * (os.name != "nt")
    assert [(at.st_ino, held) for at, held in synced] == [(new, b"old"), (new, b"new"), *folder]
