"""The Other games tab."""
