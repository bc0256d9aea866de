"""Why a node is as it is, worked out when asked by the grower's own code."""
