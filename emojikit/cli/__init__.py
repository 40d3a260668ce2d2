"""The command line: parse, call a step, show its result."""
