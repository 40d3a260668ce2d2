"""The kinds of model. Each is one file, and one line of `registry.KINDS`."""
