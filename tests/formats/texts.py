"""The whole text of each format that is written a line at a time."""

from dtree_gui.formats.code.pmml import pmml_lines
from dtree_gui.formats.code.sql import sql_lines, typed_sql_lines
from dtree_gui.formats.documents.writers.html import html_lines
from dtree_gui.formats.documents.writers.markdown import markdown_lines
from dtree_gui.formats.tables.rule_files import rules_lines


def joined(lines):
    return "".join(f"{line}\n" for line in lines)


def _whole(write):
    return lambda *arguments, **named: joined(write(*arguments, **named))


html_text, markdown_text = _whole(html_lines), _whole(markdown_lines)
pmml_text, rules_text = _whole(pmml_lines), _whole(rules_lines)
sql_text, typed_sql_text = _whole(sql_lines), _whole(typed_sql_lines)
