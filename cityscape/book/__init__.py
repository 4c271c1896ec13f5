"""The design book: notebooks whose claims are tested by bot games each time that they run."""
