"""The controller of the Findings tab."""
