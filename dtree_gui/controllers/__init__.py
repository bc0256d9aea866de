"""Turn intent into core calls. The only layer that starts jobs."""
