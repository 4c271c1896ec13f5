"""A game on the table: stepping through it, forwards and back."""
