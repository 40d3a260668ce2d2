"""How Sphinx builds the manual: run `make docs`."""

project = "emojikit"
copyright = "the emojikit contributors"
extensions = ["myst_parser"]
myst_heading_anchors = 3
html_theme = "furo"
html_title = "emojikit"
smartquotes = False  # it would turn the -- of an option into a dash
