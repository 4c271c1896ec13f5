"""Saving, opening and recovering games."""
