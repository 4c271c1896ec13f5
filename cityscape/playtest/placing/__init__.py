"""Putting a position on the table, and changing one by hand."""
