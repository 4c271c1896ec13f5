"""The Maps tab: edit regions and layouts, and measure the maps that they deal."""
