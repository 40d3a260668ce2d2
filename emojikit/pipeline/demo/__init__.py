"""A seeded synthetic sample for both studies, with planted differences to find."""
