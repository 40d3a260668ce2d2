"""`liwc-project`: the emoji of one corpus, scored along the categories of a dictionary."""
