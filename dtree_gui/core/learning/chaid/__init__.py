"""CHAID (Kass, 1980), as SPSS Statistics grows it.

`categories` sums up a node's rows by one column, `merging` joins the categories that
`statistics` cannot tell apart, and `search` offers the resulting splits to the grower.
"""
