"""Shipped rulesets, faces, Cities, regions and layouts."""
