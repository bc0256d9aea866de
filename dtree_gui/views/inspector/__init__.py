"""The Node tab: why a node is as it is, and the controls that overrule it."""

from dtree_gui.views.inspector.pane import InspectorPane

__all__ = ["InspectorPane"]
