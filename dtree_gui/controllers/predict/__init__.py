"""Controllers for predicting a row or a file."""
