"""What every step stands on: options, errors, files, artifacts, workers and progress."""
