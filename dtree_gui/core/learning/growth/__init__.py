"""The one grower. It splits a whole level of nodes at a time, so Python never loops over rows.

`grower` runs the levels and `search` finds the best split of each feature in each node, through
`continuous` and `discrete`. `candidates` picks the winners, and `descent` moves the rows down.
"""
