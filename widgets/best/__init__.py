"""The Best die tab."""
