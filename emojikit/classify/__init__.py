"""Classifiers of posts: their data, their models, their scores and groups of labels."""
