"""The forum study: labels, splits, classifiers, scores and groups of labels."""
