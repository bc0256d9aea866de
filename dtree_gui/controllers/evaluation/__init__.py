"""Controllers for the Evaluation tab."""
