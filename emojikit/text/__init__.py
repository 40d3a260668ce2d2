"""Emoji, languages, markup and tokenisers."""
