"""Which labels a model cannot tell apart, and what merging them gains."""
