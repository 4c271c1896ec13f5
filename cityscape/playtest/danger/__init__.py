"""The exact chance that a City is hurt before its next turn."""
