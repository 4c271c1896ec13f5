"""Dealing a new game, and setting up a position."""
