"""The .dtree file: a whole project, or a model without rows."""

from dtree_gui.formats.project.loading import load_project
from dtree_gui.formats.project.project import EXTENSION, Project
from dtree_gui.formats.project.saving import save_project

__all__ = ["EXTENSION", "Project", "load_project", "save_project"]
