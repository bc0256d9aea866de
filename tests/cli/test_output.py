"""Only a failure to print is taken for a closed pipe."""

import errno
import os
import sys

import pytest

from dtree_gui.cli import BAD_INPUT, commands, main


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("sky,play\nsun,yes\nrain,no\n")
    return str(path)


def test_an_invalid_argument_from_a_file_is_reported(table, monkeypatch, capsys):
    def refuse(_):
        raise OSError(errno.EINVAL, "The volume does not contain a recognized file system")

    monkeypatch.setattr(commands, "chosen_table", refuse)
    assert main(["build", table]) == BAD_INPUT
    assert "recognized file system" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("code", "status"), [(errno.EPIPE, 141), (errno.EINVAL, 141), (errno.ENOSPC, BAD_INPUT)]
)
def test_a_failure_to_print(table, monkeypatch, code, status):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    with open(os.devnull, "w") as output, monkeypatch.context() as patch:  # noqa: PTH123
        patch.setattr(sys, "stdout", output)
        patch.setattr(output, "write", refuse)
        assert main(["build", table]) == status
