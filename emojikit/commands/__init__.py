"""A file a command: its options, its call and its summary. This is the Python API."""
