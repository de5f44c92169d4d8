import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from mostrador.cli import commands, main

CHAT = "User: Hi\nAssistant: Hello"
FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def mine(tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("role,content\nuser,Hi\nassistant,Hello\n")
    return file


def raising(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize("route", ["name", "symlink", "hard link", "document", "standard input"])
def test_an_output_that_is_an_input_is_refused(mine, capsys, monkeypatch, route):
    before, other = mine.read_bytes(), mine.with_name("other.csv")
    if route == "symlink":
        other.symlink_to(mine)
    elif route == "hard link":
        other.hardlink_to(mine)
    else:
        other.write_bytes(before)
    inputs = {"name": [mine], "document": [other, "--document", mine], "standard input": ["-"]}.get(route, [other])
    with mine.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert main(["export", *map(str, inputs), "-o", str(mine)]) == 2
    assert "is one of the inputs" in capsys.readouterr().err
    assert mine.read_bytes() == before


def test_an_export_follows_a_symlink_and_keeps_the_permissions(cli, mine):
    mine.chmod(0o660)
    link = mine.with_name("link.csv")
    link.symlink_to(mine)
    cli("export", CHAT, "-o", link)
    assert link.is_symlink()
    assert mine.read_bytes() == Path(cli("export", CHAT, "-o", mine.with_name("new.csv"))).read_bytes()
    assert stat.S_IMODE(mine.stat().st_mode) == 0o660


@pytest.mark.parametrize(("error", "status", "says"), [(FULL, 2, "No space"), (KeyboardInterrupt, 130, "Interrupted")])
def test_a_failed_write_keeps_the_old_file_and_leaves_no_fragment(cli, mine, monkeypatch, error, status, says):
    before = mine.read_bytes()
    monkeypatch.setattr(os, "fsync", raising(error))
    ended, line = cli("export", CHAT, "-o", mine)
    assert (ended, line.count("\n"), says in line) == (status, 1, True)
    assert mine.read_bytes() == before
    assert {file.name for file in mine.parent.iterdir()} == {"mine.csv", "input.txt"}


def test_a_folder_that_cannot_be_read_gives_one_line(cli, monkeypatch):
    monkeypatch.setattr(commands, "snapshot_from", raising(PermissionError(errno.EACCES, "Permission denied", "data")))
    status, line = cli("read", CHAT)
    assert (status, line.count("\n"), "'data'" in line) == (2, 1, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_standard_output_gives_one_line(mine):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "mostrador", "read", mine]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (ended.returncode, ended.stderr.count("\n"), "No space" in ended.stderr) == (2, 1, True)
