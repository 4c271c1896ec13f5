"""The right-hand column and its panes."""
