"""The controller of the Plot tab."""
