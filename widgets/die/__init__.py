"""The Die tab: edit a die and read its exact odds."""
