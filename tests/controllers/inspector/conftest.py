import pytest
from PySide6.QtCore import Qt


@pytest.fixture
def pane(user):
    return user.parts.node_pane


@pytest.fixture
def click(user, qtbot):
    def click_on(widget, **where):
        assert widget.isVisible() and widget.isEnabled()
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, **where)
        user.wait()

    return click_on


@pytest.fixture
def choose(user, pane):
    def choose_candidate(name):
        model = pane.candidates.model
        index = model.match(model.index(0), Qt.ItemDataRole.DisplayRole, name)[0]
        pane.candidates.view.setCurrentIndex(index)
        user.wait()

    return choose_candidate


@pytest.fixture
def build_text(user, tmp_path):
    def build(text):
        path = tmp_path / "table.csv"
        path.write_text(text, encoding="utf-8")
        return user.build(path)

    return build
