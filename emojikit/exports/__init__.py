"""Posts and artifacts in the formats of other tools."""
