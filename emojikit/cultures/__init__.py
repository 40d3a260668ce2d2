"""The cultures study: projection on word categories, and comparison of corpora."""
