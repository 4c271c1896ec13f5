"""The parts that panels are built from. None of them knows the game."""
