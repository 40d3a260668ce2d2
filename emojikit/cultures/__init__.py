"""Emoji across cultures: projection on a lexicon, comparison of corpora, and its uncertainty."""
