"""One module for each effect that a card can have."""
