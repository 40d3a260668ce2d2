"""From raw posts to a corpus: the filter funnel, tokens and counts."""
