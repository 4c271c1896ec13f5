"""The files of scenarios and saved games."""
