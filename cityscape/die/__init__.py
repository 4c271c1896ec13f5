"""The City die and its exact odds."""
