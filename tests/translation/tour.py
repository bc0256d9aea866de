"""A walk through every pane, menu and dialog, over a table that holds no Latin letter."""

import random
from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from dtree_gui.core.tree.settings import Method, Pruning
from dtree_gui.core.tree.tree import ROOT

DISCARD = 1


def write_table(path, seed=0):
    """Fruit, with something for each kind of note: a title, an identifier, gaps and a stray."""
    chance = random.Random(seed)
    lines = ["水果记录", "", "编号,颜色,产地,重量,甜度,成熟"]
    for number in range(1, 121):
        colour, place = chance.choice(["青", "黄", "红"]), chance.choice("东南西北")
        weight, sweetness = chance.randint(100, 300), round(chance.uniform(5, 15), 1)
        ripe = (colour != "青" and sweetness > 8) != (chance.random() < 0.1)
        cells = [number, colour, place, weight, sweetness, "是" if ripe else "否"]
        if number % 15 == 0:
            cells[chance.choice([1, 4])] = "?"
        if number == 7:
            cells[3] = "很重"
        lines.append(",".join(map(str, cells)))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def switch_language(user, language):
    old = user.parts
    user.program.appearance.set_language(language)
    user.wait(lambda: user.parts is not old and user.jobs.is_idle)


def tour(user, folder):
    """Bring up each sight in turn, and yield its name and the window that shows it."""
    yield "welcome", user.window
    user.open(write_table(folder / "水果.csv"))
    yield "table", user.window
    user.data.reading_bar.notes_button.click()
    user.setup.settings.advanced_button.click()
    user.setup.settings.advanced.parts_button.click()
    yield from _nodes(user)
    user.setup.settings.advanced_button.click()
    yield from _tabs(user, folder)
    yield from _dialogs(user, folder)
    yield from _doubtful_file(user, folder)
    user.do(user.workspace.plot_command)
    yield "plot", user.window
    yield from _edits(user)
    yield from _amounts(user)
    yield from _table_edits(user)


def _nodes(user):
    for method in sorted(Method, key=lambda each: each is not Method.CHAID):  # it has no lessons
        user.document.set_method(method)
        tree = user.build()
        user.select_node(ROOT)
        yield f"root-{method}", user.window
    user.select_node(next(node for node in tree.preorder() if tree.is_leaf[node]))
    yield "leaf", user.window


def _tabs(user, folder):
    tabs, pane = user.workspace.tabs, user.parts.evaluation_pane
    tabs.setCurrentWidget(pane)
    user.wait()
    pane.comparison.start.click()
    user.wait()
    yield "evaluation", user.window
    user.prompts.files.append(write_table(folder / "测试.csv", seed=1))
    pane.test_on.file_requested.emit()
    user.wait()
    yield "test-file", user.window
    tabs.setCurrentWidget(user.parts.findings_pane)
    user.wait()
    yield "rules", user.window
    user.workspace.show_tab(0)


def _dialogs(user, folder):
    user.select_node(ROOT)
    user.select_row(14)
    commands = {
        "predict": user.commands.predict,
        "batch": user.parts.batch.predict_file,
        "reading": user.commands.change_reading,
        "split": user.parts.steering.split_action,
        "guide": user.commands.help,
        "about": user.commands.about,
    }
    for name, command in commands.items():
        user.do(command, file=folder / "测试.csv" if name == "batch" else None)
        (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
        yield name, dialog
        dialog.reject()
    user.setup.columns.values_requested.emit(user.state.choices.label)
    user.wait()
    (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
    yield "values", dialog
    dialog.reject()
    user.workspace.tree._open_menu(ROOT, QPoint(600, 200))
    menu = next(each for each in QApplication.allWidgets() if _is_open_menu(each))
    yield "node-menu", menu
    menu.close()


def _doubtful_file(user, folder):
    path = folder / "另一个.csv"
    path.write_text("色泽;数量;成熟\n青;950;熟\n红;2.400;生\n", encoding="utf-8")
    for name, command in {
        "reading-question": user.commands.open,
        "matching": user.parts.batch.predict_file,
    }.items():
        user.do(command, file=path)
        (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
        yield name, dialog
        dialog.reject()


def _is_open_menu(widget):
    return isinstance(widget, QMenu) and widget.isVisible()


def _edits(user):
    user.do(user.parts.inspector.next_action)
    yield "steps", user.window
    user.do(user.parts.inspector.practise_action)
    user.parts.node_pane.practice.choice.setCurrentIndex(0)
    user.parts.node_pane.practice.every_score.setChecked(True)
    yield "question", user.window
    user.parts.node_pane.practice.check.click()
    user.wait()
    yield "marking", user.window
    user.do(user.parts.inspector.whole_tree_action)
    yield "tally", user.window
    user.select_node(ROOT)
    user.do(user.parts.steering.prune_action)
    user.document.set_method(Method.ID3)
    user.wait()
    yield "edited", user.window


def _amounts(user):
    user.document.set_label("甜度")
    user.document.set_method(Method.CART)
    user.document.set_settings(replace(user.state.settings, pruning=Pruning.NONE, max_depth=2))
    user.build()
    user.select_node(ROOT)
    for index, command in enumerate(user.parts.navigation.tabs):
        user.do(command)
        yield f"amount-{index}", user.window
    user.do(user.commands.predict)
    yield "amount-predict", user.parts.predicting.dialog
    user.parts.predicting.dialog.reject()
    user.do(user.parts.presentation.present)
    yield "presentation", user.window
    user.do(user.parts.presentation.present)


def _table_edits(user):
    commands = user.data.commands
    user.select_node(None)
    for row, command in enumerate([commands.leave_out, commands.tick, commands.clear]):
        user.select_cells((row, 1))
        user.do(command)
    yield "edited-table", user.window
    user.do(commands.leave_out_where)
    (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
    yield "condition", dialog
    dialog.reject()
    user.do(commands.new_column)
    (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
    yield "new-column", dialog
    dialog.reject()
    user.do(commands.describe_columns)
    (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
    yield "columns", dialog
    dialog.reject()
    user.do(user.commands.new_table, answer=DISCARD)
    for column, name in enumerate(["天气", "出行"]):
        user.data.view.name_typed.emit(column, name)
    user.data.view.type_name(2)
    yield "new-table", user.window
