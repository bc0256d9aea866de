"""Fixtures for tests of the window, and the check that no test leaves a thread behind."""

import os
import sys
import threading

import pytest

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def no_thread_left():
    before = set(threading.enumerate())
    yield
    left = [t.name for t in threading.enumerate() if t not in before and not t.daemon]
    assert not left, f"threads left running: {left}"


@pytest.fixture
def prompts():
    from tests.scripted_prompts import ScriptedPrompts

    return ScriptedPrompts()


@pytest.fixture
def document(qapp):
    from dtree_gui.models.document import Document

    return Document()


@pytest.fixture
def jobs(qapp, prompts):
    """Errors that no `failed` takes go to `prompts.said`; an unexpected one fails the test."""
    from dtree_gui.controllers.jobs import Jobs
    from dtree_gui.core.base.errors import DTreeError

    def report(error):
        if not isinstance(error, DTreeError):
            raise error
        prompts.tell("", str(error))

    jobs = Jobs()
    jobs.error_raised.connect(report)
    yield jobs
    jobs.close()


@pytest.fixture
def context(document, jobs, prompts):
    from dtree_gui.controllers.context import Context

    document.replaced.connect(jobs.cancel_all_but_writes)
    return Context(document, jobs, prompts, prompts.said.append)


@pytest.fixture
def settle(qtbot, jobs):
    """Call it to wait until every job, and any that those start, has delivered."""
    return lambda: qtbot.waitUntil(lambda: jobs.is_idle, timeout=60_000)


@pytest.fixture
def open_table(document):
    """Call it with a path, or with a table as text, to put that in the document."""
    from dtree_gui.core.base.progress import no_progress
    from dtree_gui.formats.reading import ReadOptions
    from dtree_gui.models.source import TableSource

    def open_source(given):
        source = TableSource(None, given) if isinstance(given, str) else TableSource(given)
        document.open(source.first_state(source.read(ReadOptions(), no_progress)))

    return open_source


@pytest.fixture
def build(document):
    """Call it to build the document's tree at once, with any settings given changed first."""
    from dataclasses import replace

    from dtree_gui.core.learning.fit import fit

    def build_now(**settings):
        document.set_settings(replace(document.state.settings, **settings))
        document.set_fit(fit(document.state.recipe))
        return document.state.fit

    return build_now


@pytest.fixture
def user(qtbot, tmp_path, prompts):
    """The whole program. An unexpected error, in a slot or in a job, fails the test."""
    from tests.window_driver import User

    user = User(tmp_path, prompts)
    yield user
    user.leave()
    assert not user.log.exists(), user.log.read_text(encoding="utf-8")
