"""Effects on hexes, and on what lies there."""
