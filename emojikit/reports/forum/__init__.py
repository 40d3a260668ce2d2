"""The instructor's dashboard, and what `alerts` shares with it."""
