"""How well a tree does on rows that it has not seen."""
