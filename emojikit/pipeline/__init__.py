"""Whole studies, and the demo's synthetic sample."""
