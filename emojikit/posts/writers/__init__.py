"""Posts and tables on their way to other programs."""
