"""Whether bot games resemble real ones, and the assumed values under which they do so best."""
