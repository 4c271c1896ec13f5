"""Bytes to text, TOML, sheets, and writing that loses nothing."""
