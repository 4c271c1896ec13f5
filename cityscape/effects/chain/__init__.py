"""Effects on the City die and on its chain."""
