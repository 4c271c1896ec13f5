"""The board, a dealt map and the whole table as SVG."""
