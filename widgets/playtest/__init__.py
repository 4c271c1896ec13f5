"""The Playtest tab."""
