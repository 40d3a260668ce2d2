"""Labelling posts by hand: what to ask next, the file of answers, and what they have gained."""
