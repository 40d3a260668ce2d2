"""One module a command, whose `show` presents the result of the step with that name."""
