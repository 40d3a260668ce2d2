"""The steps of this package."""
