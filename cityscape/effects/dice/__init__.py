"""Effects on the resource dice in a Generator."""
