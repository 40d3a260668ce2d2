"""Bring a course's posts from its platform's API into a file, night after night."""
