"""Charts, drawn by matplotlib as SVG whose text stays text."""
