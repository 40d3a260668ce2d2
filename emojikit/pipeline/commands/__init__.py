"""The commands that run other commands, and so stand above them: `run` and `demo`."""
