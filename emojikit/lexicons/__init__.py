"""Word lists: their file formats, the built-in lexicon, and matching them to a vocabulary."""
