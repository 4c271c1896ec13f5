"""Everything on the table, and the agenda. The effects and the turn both act on it."""
