"""From posts to labelled examples: labels, their groups, duplicates and splits."""
