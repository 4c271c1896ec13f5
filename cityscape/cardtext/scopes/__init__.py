"""What holds other effects: conditions, counts, limits, statuses and sets of targets."""
