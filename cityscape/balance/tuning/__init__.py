"""The search for the fewest and gentlest changes that meet a designer's goals."""
