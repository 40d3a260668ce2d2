"""What students are stuck on: posts that need help, grouped by subject across threads."""
