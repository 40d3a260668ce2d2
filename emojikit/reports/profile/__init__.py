"""An emoji's profile, in sentences and as a page."""
