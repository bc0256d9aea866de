"""From a table's rows to a tree: growing, pruning and editing."""
