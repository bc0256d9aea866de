"""While the evaluation runs, the tabs say what is to come, and it moves nothing in view."""

import threading

import pytest
from PySide6.QtCore import QPoint

from dtree_gui.controllers.evaluation import tab
from tests.controllers.findings.test_findings_tab import customers
from tests.window_driver import pause


@pytest.fixture
def finish(user, tmp_path, monkeypatch):
    """Builds a tree and holds its evaluation back. Gives the function that lets it finish."""
    gate, evaluate = threading.Event(), tab._evaluate
    monkeypatch.setattr(tab, "_evaluate", lambda *inputs: gate.wait() and evaluate(*inputs))
    (path := tmp_path / "customers.csv").write_text(customers())
    user.window.show()
    user.open(path)
    user.commands.build.trigger()
    user.wait(lambda: user.state.fit)

    def let_finish():
        gate.set()
        user.wait()
        pause(50)

    yield let_finish
    gate.set()


def top(widget, pane):
    return widget.mapTo(pane, QPoint()).y()


def test_no_button_is_in_view_for_the_figures_to_push_down(user, finish):
    pane = user.parts.evaluation_pane
    user.workspace.tabs.setCurrentWidget(pane)
    pause(50)
    assert pane.message.isVisible() and pane.message.text().startswith("Still to come")
    assert top(pane.comparison, pane) >= pane.height()
    plan = top(pane.test_on, pane)
    finish()
    assert pane.summary.isVisible() and not pane.message.isVisible()
    assert top(pane.test_on, pane) == plan


def test_the_list_of_findings_stays_where_it_is(user, finish):
    pane = user.parts.findings_pane
    user.wait(pane.waiting.isVisible)
    pause(50)
    tools = top(pane.class_filter, pane)
    finish()
    assert "better than guessing" in pane.sentences[2].text() and not pane.waiting.isVisible()
    assert top(pane.class_filter, pane) == tools
