"""What any game shares: the protocol, random streams, the game loop and the timeline."""
