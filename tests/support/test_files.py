import os
import stat
from pathlib import Path

import pytest

from dicekit import FiveDice, Game
from dicekit.support import files


def test_a_read_only_file_stays(tmp_path):
    path = tmp_path / "game.json"
    path.write_text("precious")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        Game(FiveDice()).save(path)
    assert path.read_text() == "precious"


@pytest.mark.skipif(os.name != "posix", reason="only there can a folder be flushed")
def test_the_folder_is_flushed_after_the_rename(tmp_path, monkeypatch):
    path, flushed = tmp_path / "game.json", []

    def note(handle):
        flushed.append((stat.S_ISDIR(os.fstat(handle).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", note)
    Game(FiveDice()).save(path)
    assert flushed == [(False, False), (True, True)]


@pytest.mark.parametrize(("blocked", "saved"), [(2, True), (3, False)])
def test_a_blocked_rename_is_tried_again(blocked, saved, tmp_path, monkeypatch):
    refusals, replace = iter(range(blocked)), Path.replace

    def as_on_windows(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files, "_RETRY_WAITS", (0, 0))
    if saved:
        files.write_atomically(tmp_path / "a", b"new")
    else:
        with pytest.raises(PermissionError):
            files.write_atomically(tmp_path / "a", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"] * saved
