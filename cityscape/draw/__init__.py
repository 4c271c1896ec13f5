"""Pure functions from a board, a die or a chart to SVG."""
