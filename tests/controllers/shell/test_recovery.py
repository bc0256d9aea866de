"""The recovery copy: kept while work is unsaved, offered after a kill, and gone otherwise."""

import os
import stat
import subprocess
import sys
import time

import pytest
from PySide6.QtGui import QGuiApplication

from dtree_gui.controllers.shell import recovery
from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.learning.fit import fit
from dtree_gui.formats.project import load_project, save_project
from dtree_gui.models.recovery import RecoveryCopy
from tests.scripted_prompts import ScriptedPrompts
from tests.window_driver import User

RECOVER, DISCARD = 0, 1
ROWS = "sky,wind,go\nsun,low,yes\nsun,high,no\nrain,low,no\nrain,high,no\n"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "logs" / "recovery"


@pytest.fixture
def killed(qtbot, tmp_path, folder, monkeypatch):
    """Call it with what a user does in a window, which is then killed."""
    monkeypatch.setattr(recovery, "DELAY_MS", 1)

    def work_and_be_killed(work):
        first = User(tmp_path, ScriptedPrompts())
        work(first)
        first.wait(lambda: any(folder.glob("*/*.dtree")) and first.jobs.is_idle, seconds=20)
        first.program.recovery.write()
        first.wait()
        first.leave()

    return work_and_be_killed


def paste(user):
    QGuiApplication.clipboard().setText(ROWS)
    user.do(user.commands.paste)


def offer(user, answer):
    user.prompts.answers[:] = [answer]
    user.program.recovery.offer()
    user.wait()
    return user.prompts.said.pop() if user.prompts.said else None


def test_a_pasted_table_and_its_edits_come_back_unsaved(user, killed, folder):
    def work(first):
        paste(first)
        first.data.model.cell_typed.emit(0, 0, "fog")

    killed(work)
    assert "“Pasted table”" in offer(user, None) and user.state.is_empty
    offer(user, RECOVER)
    assert user.shown_column("sky") == ["fog", "sun", "rain", "rain"]
    assert user.document.has_unsaved_work and user.state.project_path is None
    assert offer(user, DISCARD) is None, "this window holds the copy now"
    user.do(user.commands.quit, answer=DISCARD)
    assert list(folder.iterdir()) == []


def test_the_windows_tree_is_recovered_and_undo_has_the_edited_one_it_replaced(
    user, killed, tmp_path
):
    def work(first):
        first.build(table)
        first.do(first.parts.steering.prune_action)
        first.document.set_fit(fit(first.state.recipe))

    (table := tmp_path / "days.csv").write_text(ROWS)
    killed(work)
    offer(user, RECOVER)
    assert (user.state.tree.leaf_count, user.state.source_path) == (3, table)
    user.do(user.commands.undo)
    assert user.state.tree.leaf_count == 1 and not user.state.out_of_date


@pytest.mark.parametrize("is_write", [False, True])
def test_the_copy_is_kept_while_a_build_or_an_export_runs(user, folder, monkeypatch, is_write):
    def endless(progress):
        while True:
            progress(0)
            time.sleep(0.001)

    monkeypatch.setattr(recovery, "DELAY_MS", 1)
    paste(user)
    user.jobs.write(folder, "…", endless, print) if is_write else user.jobs.run(
        "", "…", endless, print
    )
    user.document.set_label("sky")
    try:
        user.wait(lambda: any(folder.glob("*/work.dtree")), seconds=20)
        user.wait(lambda: user.program.recovery.copy.read(no_progress).choices.label == "sky", 20)
    finally:
        user.do(user.commands.cancel)


@pytest.mark.parametrize(
    "origin",
    [
        "{",
        "[1]",
        '{"project": "p"}',
        '{"name": 1, "source": 2, "project": "p", "stamp": 3}',
        '{"source": "\\u0000"}',
    ],
)
def test_work_is_recovered_though_its_origin_is_damaged(user, killed, folder, origin):
    killed(paste)
    next(folder.glob("*/origin.json")).write_text(origin)
    assert "“Recovered work”" in offer(user, RECOVER)
    assert user.state.table.row_count == 4 and user.state.source_path is None


def test_recovered_work_is_not_saved_over_a_project_that_has_changed(user, killed, tmp_path):
    def work(first):
        paste(first)
        first.do(first.commands.save, file=project)
        first.document.set_label("sky")

    project = tmp_path / "work.dtree"
    killed(work)
    save_project(project, load_project(project))
    offer(user, RECOVER)
    user.do(user.commands.save)
    assert "changed by another window" in user.prompts.said[0]


def test_a_discarded_copy_is_gone_and_a_damaged_one_says_so(user, killed, folder):
    killed(paste)
    next(folder.glob("*/*.dtree")).write_bytes(b"half")
    assert "is damaged" in offer(user, RECOVER) and user.state.is_empty
    offer(user, DISCARD)
    assert list(folder.iterdir()) == []


def test_saving_or_undoing_removes_the_copy_which_is_private(user, folder, tmp_path):
    paste(user)
    for end in ("save", "undo"):
        user.program.recovery.write()
        user.wait()
        (copy,) = folder.glob("*/*.dtree")
        assert os.name != "posix" or stat.S_IMODE(copy.parent.stat().st_mode) == 0o700
        user.do(getattr(user.commands, end), file=tmp_path / "work.dtree")
        assert list(folder.iterdir()) == []
        user.document.set_label("sky")


def test_a_copy_is_another_programs_until_that_is_killed(folder):
    program = (
        "import pathlib, sys\n"
        "from dtree_gui.models.recovery import RecoveryCopy\n"
        "copy = RecoveryCopy.new(root := pathlib.Path(sys.argv[1]))\n"
        "(next(root.glob('*/')) / 'work.dtree').touch(); print(flush=True); input()\n"
    )
    command = [sys.executable, "-c", program, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert list(RecoveryCopy.abandoned(folder)) == []
        other.kill()
    assert len(list(RecoveryCopy.abandoned(folder))) == 1
