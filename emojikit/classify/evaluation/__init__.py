"""Held-out predictions, and the scores that are computed from them."""
