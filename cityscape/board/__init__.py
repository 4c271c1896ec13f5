"""Hexes, layouts and dealt maps, as networkx graphs and flat tables."""
