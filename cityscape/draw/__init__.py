"""What every drawing is made with: the palette, SVG, pieces, charts and tables."""
