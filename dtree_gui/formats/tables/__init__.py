"""Predictions and rules, out as tables."""
