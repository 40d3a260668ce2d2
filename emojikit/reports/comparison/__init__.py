"""The page about a comparison of corpora."""
