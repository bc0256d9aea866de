"""What docs/architecture.md promises of the source, beyond what import-linter checks."""

import re

from dtree_gui.core.evaluation.kinds import OUTCOMES
from dtree_gui.core.explanation.measures import MEASURES
from dtree_gui.core.explanation.pruning_text import MARKS, RULES
from dtree_gui.core.explanation.scorings import SCORINGS
from dtree_gui.core.learning.growth.scorers import SCORERS
from dtree_gui.core.learning.growth.sweep import SWEEPERS
from dtree_gui.core.learning.learner import PRUNERS
from dtree_gui.core.tree.schema import TARGETS
from dtree_gui.core.tree.scores import ClassImpurity
from dtree_gui.core.tree.settings import METHODS, PRUNINGS, SCORES, Method, Pruning, Score
from translations import PACKAGE


def test_only_core_and_the_project_format_read_a_nodes_sums():
    inner = (PACKAGE / "core", PACKAGE / "formats" / "project")
    outer = [p for p in PACKAGE.rglob("*.py") if not any(map(p.is_relative_to, inner))]
    raw = re.compile(r"\.(sums|scored_sums|class_weights)\b")
    assert [path for path in outer if raw.search(path.read_text(encoding="utf-8"))] == []


def test_every_choice_has_its_words():
    assert set(SCORINGS) == set(Score)
    assert set(MARKS) == set(Pruning)
    assert set(MARKS.values()) <= {None, *RULES}
    assert list(PRUNINGS) == list(Pruning)


def test_every_kind_of_label_has_its_outcomes():
    assert set(OUTCOMES) == set(TARGETS.values())


def test_every_choice_has_its_table_entry():
    assert (set(METHODS), set(SCORES), set(PRUNERS)) == (
        set(Method),
        set(Score),
        set(Pruning),
    )
    assert all(preset.settings.method is method for method, preset in METHODS.items())
    for _, impurity in SCORES.values():
        assert type(impurity) in SWEEPERS
        assert impurity in MEASURES
        assert impurity in SCORERS or not isinstance(impurity, ClassImpurity)
